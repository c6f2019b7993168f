"""`nerts score`: the score pad for a game with real cards.

- `activity`: each typed line, saved and then shown
- `draft`: a round that waits for the answers that its bonuses need
- `page`: the sheet, drawn and as JSON
- `starting`: a sheet to resume, or one that was kept elsewhere
"""
