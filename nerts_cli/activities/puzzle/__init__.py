"""Puzzles on the game's own table.

`series` is the activity that asks puzzles in a row: `daily`, `drill`, `mistakes` and `show` say
which. Each puzzle is put by a `question`, which is a `combination` or a `judgement`. `rush` is an
activity of its own, against a clock.
"""
