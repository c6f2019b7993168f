"""Which puzzles each day has."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

# Once the pinned days have all been used, drills still avoid this many days' puzzles ahead.
_DAYS_AHEAD = 28


class Day(NamedTuple):
    """The ids of one day's puzzles."""

    easy: str
    hard: str
    judgement: str


@dataclass(frozen=True)
class Schedule:
    """The puzzles fixed ("pinned") for each day from `first` on. Later dates repeat the list."""

    first: date
    days: tuple[Day, ...]
    used_once: int = 0  # this many of the first days do not come round again

    def on(self, day: date) -> Day:
        return self._numbered((day - self.first).days)

    def coming(self, day: date) -> frozenset[str]:
        """The ids of every pinned day from `day` on, and of the next four weeks in any case."""
        start = (day - self.first).days
        numbers = {*range(max(start, 0), len(self.days)), *range(start, start + _DAYS_AHEAD)}
        return frozenset(name for number in numbers for name in self._numbered(number))

    def lines(self) -> list[str]:
        """The lines of the schedule's file."""
        return [
            " ".join([str(self.first + timedelta(number)), *day])
            for number, day in enumerate(self.days)
        ]

    def _numbered(self, number: int) -> Day:
        skipped = self.used_once if number >= len(self.days) else 0
        return self.days[skipped + (number - skipped) % (len(self.days) - skipped)]


def parse_day(line: str) -> tuple[date, Day]:
    """Parses a line of the schedule. Raises `ValueError` unless it is a date and three ids."""
    when, easy, hard, judgement = line.split()
    return date.fromisoformat(when), Day(easy, hard, judgement)
