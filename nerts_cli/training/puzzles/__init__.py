"""The puzzles that ship with the game, which `training.mining` makes. There are two kinds.

A combination has an exact answer, as a chess problem has: play a stated number of Nerts cards
without turning the stock. The rivals stand still, and every card that is needed is shown.

A judgement is a moment from a round, with the face-down cards unknown: the Nerts card has no place,
and the player decides whether and when to empty a work pile for it. The answer is the line (a
sequence of moves) that did best on average when the round was played out many times.

- `kinds`: the classes `Combination` and `Judgement`
- `combinations`: checks a player's moves in a combination, and explains its solution
- `judgements`: grades a player's moves in a judgement, and explains the verdict
- `wrong_moves`: the ways in which a move in a judgement can be wrong
- `lines`: writes and parses a puzzle as one line of text
- `catalogue`: a folder of such lines; `shipped()` returns the one that comes with the game
- `schedule`: which puzzles each day has
- `export`: a puzzle and its answer as JSON
"""

from nerts_cli.training.puzzles.catalogue import Catalogue, coming, daily, shipped
from nerts_cli.training.puzzles.kinds import (
    Choice,
    Combination,
    Judgement,
    Puzzle,
    PuzzleKind,
    RightPlay,
)
from nerts_cli.training.puzzles.lines import CatalogueEntry
from nerts_cli.training.puzzles.schedule import Day

__all__ = [
    "Catalogue",
    "CatalogueEntry",
    "Choice",
    "Combination",
    "Day",
    "Judgement",
    "Puzzle",
    "PuzzleKind",
    "RightPlay",
    "coming",
    "daily",
    "shipped",
]
