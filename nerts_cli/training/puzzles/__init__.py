"""The puzzles that ship with the game. `training.mining` makes them.

- `kinds`: `Combination` and `Judgement`
- `lines`: a puzzle as one line of text, and `CatalogueEntry`, which is such a line not yet parsed
- `catalogue`: a folder of those lines; `shipped()` is ours
- `schedule`: the puzzles of each day
- `proofs`, `study`, `breaks`: what a combination needs, how its steps link, the rules it breaks
- `crux` and `explanations`: its one idea, and that in words
- `pitfalls`, `grading`: what can go wrong in a judgement, and whether it did
- `verdicts`, `refutations`: the right line and a wrong one, with the coach's reasons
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
