"""`nerts puzzle`: solving puzzles on the game's own table.

- `series`: the activity that asks puzzles one after another, and saves each attempt
- `daily`, `drill`, `mistakes`, `show`: the series of each command, which choose the puzzles
- `question`: what a series needs from one puzzle that is being answered
- `combination`, `judgement`: the question for each kind of puzzle
- `played_question`: what a judgement shares with a puzzle from the player's own mistakes
- `rush`: combinations against a clock, which is an activity of its own
"""
