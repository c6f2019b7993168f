"""Puzzles on the game's own screen.

- `practice`: what every kind of training does with a typed line; `desk`: where it is run
- `solving`: one puzzle, which is a `combination` or a `judgement`
- `series`: puzzles in a row, with each attempt saved; `daily`, `drill` and `show` are series
- `rush` and `spot` run against the clock: see `timed`
"""
