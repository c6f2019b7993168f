"""Rows as objects. Each function refuses what no release wrote, so they are the checks too.

- `records`: a game, replayed move by move
- `summaries`: a finished round, without replaying it
- `training`: attempts, workouts and answers in the drills
"""

from datetime import MAXYEAR, MINYEAR, datetime

_LONGEST_MS = 10**12  # thirty years


def moment(text: str) -> datetime:
    parsed = datetime.fromisoformat(text)
    if parsed.tzinfo is None or not MINYEAR < parsed.year < MAXYEAR:
        raise ValueError("not a time that can be told in every zone")
    return parsed


def within(value: int, least: int, most: int) -> int:
    if not least <= int(value) <= most:
        raise ValueError("out of range")
    return int(value)


def milliseconds(value: int, least: int = 0) -> int:
    return within(value, least, _LONGEST_MS)
