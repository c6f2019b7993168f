"""Stored reviews. They can all be worked out again, so a row that makes no sense is passed over.

- `rows`: reviews and findings as they are stored
- `games`: the rounds of a game to review, and the review kept for each
- `mistakes`: findings as puzzles, on the schedule of repetitions
- `waiting`: which of those are new or due
- `stats`: a window on the latest rounds and puzzles
"""
