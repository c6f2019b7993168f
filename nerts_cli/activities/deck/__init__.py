"""`nerts deck`: the player has real cards, and the screen is the rest of the table.

- `activity`: takes each round from laying the cards out to the score
- `game`: seats the rivals, sets their pace, and saves each round on a score sheet
- `keys`: reads a card from two key presses, ignoring stray ones
- `frames`, `json_output`: what is shown, and the same as JSON
"""
