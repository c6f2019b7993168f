"""The streak: local dates on which the dailies, the workout or the lessons were finished."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

_DAY = timedelta(days=1)
_LONGEST_STEP = 2 * _DAY  # it ends only after two dates in a row with none


class Streak(NamedTuple):
    current: int
    longest: int


def streak(days: Iterable[date], today: date) -> Streak:
    runs: list[list[date]] = []
    # A flight west can put the last date a day ahead. Any further is the work of a wrong clock.
    for day in sorted(day for day in days if day - today <= _DAY):
        if not runs or day - runs[-1][-1] > _LONGEST_STEP:
            runs.append([])
        runs[-1].append(day)
    is_alive = runs and today - runs[-1][-1] <= _LONGEST_STEP
    return Streak(len(runs[-1]) if is_alive else 0, max(map(len, runs), default=0))
