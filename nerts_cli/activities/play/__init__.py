"""`nerts play`, whether it is run live, line by line or as JSON.

The screen is three classes, each built on the one before:

- `seat_screen`: one person's seat at any table, which makes moves of what they type
- `coached_screen`: a seat among virtual rivals, with hints (`coach`), undo and pause
- `activity`: the whole game, from the `welcome` to the last score sheet

The rest serve them:

- `setup` and `pacing`: what to deal, and how fast the rivals play
- `solo`: finds, deals and saves the game
- `frames`: what each state of the screen shows
- `quick_keys` and `lost_races`: two steps on the way from typing to a move
- `sheet_review` and `play_on`: the way from a score sheet into a review, and back to a game
"""
