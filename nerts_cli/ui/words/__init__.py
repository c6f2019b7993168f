"""The sentences and pages that several activities share, with a file for each subject.

- `news`: what has just happened at the table, and warnings such as that a rival is nearly out
- `moves`: what to type, what a line would do, and what a move did
- `table`: the cards in sentences, for a screen reader
- `stuck`: whether the player is really out of plays
- `score_sheet`, `ladder`, `rules`: the pages after a round, and before a match or a game
- `notices`: trouble with the saved history, and the way back from a change to it
"""
