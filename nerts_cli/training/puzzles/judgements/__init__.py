"""Grades and explains judgements, the puzzles that ask whether and when to empty a work pile.

- `grading`: whether the player's moves are right, wrong or not yet decided
- `right_words`: the best line and the reason for it, in words
- `wrong_words`: why the player's line is wrong, in words
"""
