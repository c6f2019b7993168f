"""The dates of daily puzzles as a player types them, and the streak of days trained."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from nerts_cli.errors import InputError
from nerts_cli.notation.words import plain, quote

_DAY = timedelta(days=1)
_LONGEST_STEP = 2 * _DAY  # a streak ends only after two dates in a row with none


def parse_date(text: str, today: date) -> date:
    written = re.fullmatch(r"([0-9]{4})[-/.]?([0-9]{1,2})[-/.]?([0-9]{1,2})", plain(text).strip())
    if not written:
        raise InputError(f"{quote(text)} is not a date. Write it as YYYY-MM-DD: today is {today}.")
    year, month, day = map(int, written.groups())
    near = date(max(year, 1), min(max(month, 1), 12), 1)
    near = near.replace(day=min(max(day, 1), monthrange(near.year, near.month)[1]))
    if (near.year, near.month, near.day) != (year, month, day):
        raise InputError(f"There is no date {quote(text)}. The nearest is {near}.")
    return near


def daily_date(text: str, today: date) -> date:
    """Parses a date that has daily puzzles. Today always has, even on a clock set too early."""
    from nerts_cli.training.puzzles import shipped  # too slow for the home screen's streak

    day, schedule = parse_date(text, today), shipped().schedule
    first = min(schedule.first, today) if schedule else today
    if day < first:
        raise InputError(f"There were no daily puzzles on {day}. The first are those of {first}.")
    return day


def playable_day(text: str | None, today: date) -> date:
    """Parses the date of the dailies to play, which is today if not given and never later."""
    day = today if text is None else daily_date(text, today)
    if day > today:
        raise InputError(f"The puzzles of {day} are not out yet. The latest are today's, {today}.")
    return day


class Streak(NamedTuple):
    """The number of days trained in the current run, and in the longest."""

    current: int
    longest: int


def streak(days: Iterable[date], today: date) -> Streak:
    """Counts the streak from the local dates on which the player trained.

    One missed day is forgiven.
    """
    runs: list[list[date]] = []
    # A flight west can put the last date a day ahead. Any further is the work of a wrong clock.
    for day in sorted(day for day in days if day - today <= _DAY):
        if not runs or day - runs[-1][-1] > _LONGEST_STEP:
            runs.append([])
        runs[-1].append(day)
    is_alive = runs and today - runs[-1][-1] <= _LONGEST_STEP
    return Streak(len(runs[-1]) if is_alive else 0, max(map(len, runs), default=0))
