"""`nerts score`: the score pad for a game with real cards.

- `activity`: the pad, which saves each typed line and then shows the sheet
- `draft`: a round that waits for the answers that its bonuses need
- `remarks`: what the pad says between games
- `page`: the sheet, drawn and as JSON
- `stored`: finds, replaces and deletes sheets in the history
- `from_file`: adds a sheet from a CSV file
"""
