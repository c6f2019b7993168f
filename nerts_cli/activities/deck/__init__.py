"""`nerts deck`: the player has real cards, and the screen is the rest of the table.

- `game`: who is seated, at what pace, and the score sheet that keeps each round
- `activity`: from laying the cards out to the score
- `keys`: a card in two keys, among any stray ones
- `frames`, `script`: what is shown, and the same as JSON
"""
