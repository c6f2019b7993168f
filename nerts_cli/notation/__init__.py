"""Cards, commands, rules and positions as text, each parsed and written in one place.

- `cards`: one card, such as `7H`
- `paces`: the seconds that a move takes
- `rules`: the names of presets, and the values of switches
- `commands`: what a player types in a game, such as `n2` or `undo`
- `positions`: a whole table, written out in lines
- `words`: helpers for typed text and for sentences
"""
