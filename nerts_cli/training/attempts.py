"""One go at one puzzle, and how it went."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from nerts_cli.training.puzzles import Puzzle


class Grade(StrEnum):
    """Whichever came first: the answer, a hint, or a mistake. The names are stored."""

    SOLVED = "solved"
    HINTED = "hinted"
    MISSED = "missed"


class Outcome(NamedTuple):
    grade: Grade
    finished: bool  # the player has reached the answer, or been shown it


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    mode: str  # the command that served it
    started: datetime  # with its time zone
    outcome: Outcome
    rated: bool = True  # whether it may move the rating, if it is a first and unaided one
    day: date | None = None  # whose daily puzzle it is
