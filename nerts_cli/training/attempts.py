"""One go at one puzzle, and how it went."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the home screen reads grades, and has no time for the catalogue
    from nerts_cli.training.puzzles import Puzzle

DAILIES = 3  # puzzles for each date


class Grade(StrEnum):
    """The worst that came before the answer: nothing, a hint or a mistake. The names are stored."""

    SOLVED = "solved"
    HINTED = "hinted"
    MISSED = "missed"

    def or_worse(self, other: "Grade") -> "Grade":
        return max(self, other, key=list(Grade).index)


class Outcome(NamedTuple):
    grade: Grade
    finished: bool  # the player has reached the answer, or been shown it

    def followed_by(self, later: "Outcome") -> "Outcome":
        """Nothing that follows a hint or a mistake can hide it, and the end is final."""
        return self if self.finished else later._replace(grade=self.grade.or_worse(later.grade))


@dataclass(frozen=True)
class Attempt:
    puzzle: "Puzzle"
    mode: str  # the command that served it
    started: datetime  # with its time zone
    outcome: Outcome
    rated: bool = True  # whether it may move the rating, if it is a first and unaided one
    day: date | None = None  # whose daily puzzle it is
