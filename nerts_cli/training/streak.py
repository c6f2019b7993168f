"""Runs of days on which the daily puzzles were finished.

A day is given as the moment when its puzzles were opened, in the time zone of that moment.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple


class Streak(NamedTuple):
    current: int
    longest: int


def streak(days: Iterable[datetime], now: datetime) -> Streak:
    runs: list[list[datetime]] = []
    for day in sorted(days, key=datetime.date):
        if not runs or not _in_time(runs[-1][-1], day):
            runs.append([])
        runs[-1].append(day)
    # A run that lies ahead is alive too: the clock has been set back.
    alive = next((run for run in runs if _in_time(run[-1], now)), [])
    return Streak(len(alive), max(map(len, runs), default=0))


def _in_time(last: datetime, then: datetime) -> bool:
    """Whether no day was left out, by either moment's calendar: flying east can skip a date."""
    return any(
        (then.astimezone(zone).date() - last.astimezone(zone).date()).days <= 1
        for zone in (last.tzinfo, then.tzinfo)
    )
