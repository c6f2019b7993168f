"""`nerts score`: the score pad for a game with real cards.

- `activity`: each typed line, saved and then shown
- `draft`: a round that waits for the answers that its bonuses need
- `remarks`: what it says between games
- `page`: the sheet, drawn and as JSON
- `stored`: a sheet of the history, to resume, replace or delete
- `from_file`: one that was kept elsewhere
"""
