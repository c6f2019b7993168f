"""Stored reviews. They can all be worked out again, so a row that makes no sense is passed over.

- `rows`: reviews and findings as they are stored
- `games`: the rounds of a game to review, and the review kept for each
- `mistakes`: findings as puzzles, and which of them wait to be practised
- `stats`: a window on the latest rounds and puzzles
"""
