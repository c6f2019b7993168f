"""An attempt at a puzzle, its grade, and when a missed puzzle comes back."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the home screen reads grades, and the catalogue is slow to import
    from nerts_cli.training.puzzles import Puzzle

DAILIES = 3  # puzzles for each date
OWN_PREFIX = "mine-"  # begins the id of a mistake from the player's own round
LAST_CHANCE = 2  # misses, after which a puzzle comes back for the last time
_DAYS_KEPT = 5  # so that nothing piles up while the player is away


class Grade(StrEnum):
    """How an attempt went, by the worst thing in it: nothing, a hint or a mistake.

    The names are stored.
    """

    SOLVED = "solved"
    HINTED = "hinted"
    MISSED = "missed"

    def or_worse(self, other: "Grade") -> "Grade":
        return max(self, other, key=list(Grade).index)


class Outcome(NamedTuple):
    """The grade of an attempt so far, and whether the attempt is over."""

    grade: Grade
    finished: bool  # the player has reached the answer, or been shown it

    def followed_by(self, later: "Outcome") -> "Outcome":
        """Combines this with a later outcome.

        The worse grade stays, and a finished one is final.
        """
        return self if self.finished else later._replace(grade=self.grade.or_worse(later.grade))


@dataclass(frozen=True)
class Attempt:
    """One attempt at one puzzle, as it is saved."""

    puzzle: "Puzzle"
    mode: str  # the command that served it
    started: datetime  # with its time zone
    outcome: Outcome
    rated: bool = True  # whether it may move the rating, if it is a first and unaided one
    day: date | None = None  # whose daily puzzle it is


def misses_if_due(name: str, goes: Iterable[tuple[date, Grade]], today: date) -> int:
    """How often a puzzle that comes back today has been missed, or 0 if it does not come.

    `goes` are its attempts, in order. A hint counts as a miss, and so does the round of a mistake.
    """
    missed: dict[date, bool] = {}
    for day, grade in goes:
        missed[day] = missed.pop(day, False) or grade is not Grade.SOLVED
    misses = len(missed) + name.startswith(OWN_PREFIX)
    # A date yet to come comes from a wrong clock, and does not hold the puzzle back.
    is_due = missed[day] and day != today and (today - day).days <= _DAYS_KEPT
    return misses if is_due and misses <= LAST_CHANCE else 0
