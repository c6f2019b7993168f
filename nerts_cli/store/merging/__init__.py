"""Adding one history to another, for import, restore and recovery alike.

A source is copied into a scratch database, what makes no sense is taken out, and the rest is added.

- `sources`: an export or a database, as scratch tables
- `checks`: which rows make sense
- `games`, `training`, `sheets`: what to do where both histories have something
"""

import sqlite3
from collections import Counter
from collections.abc import Callable

from nerts_cli.store.merging import games, sheets, training

Progress = Callable[[str, int, int], None]  # of some work, how much is done, and its size

# Every table with a history in it has a line here. Any other is passed over.
MERGERS: dict[tuple[str, ...], Callable[..., Counter[str]]] = {
    ("games", "rounds", "events", "reviews", "findings"): games.merge,
    ("attempts",): training.merge_attempts,
    ("repetitions",): training.merge_repetitions,
    ("days",): training.merge_days,
    ("lessons",): training.merge_lessons,
    ("workouts",): training.merge_workouts,
    ("rushes",): training.merge_rushes,
    ("sightings",): training.merge_sightings,
    ("sheets", "sheet_rounds"): sheets.merge,
}
MERGED = [table for tables in MERGERS for table in tables]


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Adds `theirs` to `ours`, and counts what is new, by table. A second merge adds nothing."""
    return sum((merger(ours, theirs) for merger in MERGERS.values()), Counter[str]())
