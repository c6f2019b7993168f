"""Stored reviews. They can all be worked out again, so a row that makes no sense is passed over.

- `games`: the rounds of a game to review, and the review kept for each
- `mistakes`: findings as puzzles, and which of them wait to be practised
- `stats`: the latest finished rounds, each with its review
"""
