"""`nerts play`, whether it is run live, line by line or as JSON.

`seat` is one person's screen at any table. `races` and `quick` turn its typing into moves, and
`frames`, `news` and `sheet` are what it shows of that seat's view. `coached` sets it among virtual
rivals, where `coach` advises.

`activity` puts that screen in the user's own game. `setup` and `pacing` say what to deal, `solo`
finds, deals and saves it, `welcome` and `ladder` introduce it, and `script` answers a program.
"""
