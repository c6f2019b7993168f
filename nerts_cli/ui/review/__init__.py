"""`nerts review`, and the summary that follows each round.

- `game`: a game's reviews, fetched or worked out, with a bar for the wait
- `pages`: the words, which `report` prints and `browser` shows beside the board
- `script`: the same as JSON
- `summary`: three lines for the score sheet
- `launch`: choosing among these, and playing on from a moment
"""
