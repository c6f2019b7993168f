"""Adding one history to another, for `nerts import` and for salvage alike.

A source is copied into a scratch database, what makes no sense is taken out, and the rest is added.

- `sources`: an export or a database, as scratch tables
- `pages`: the rows of a file that SQLite will not read
- `headless`: games that have lost only their first row
- `sense`: which rows make sense
- `games`, `training`: what to do where both histories have something
"""

import sqlite3
from collections import Counter
from collections.abc import Callable
from functools import partial

from nerts_cli.notation.words import counted, listed
from nerts_cli.store.merging import games, training

# Every table with a history in it has a line here. Any other is passed over.
MERGERS: dict[tuple[str, ...], Callable[..., Counter[str]]] = {
    ("games", "rounds", "events", "reviews", "findings"): games.merge,
    ("attempts",): training.merge_attempts,
    ("repetitions",): training.merge_repetitions,
    ("days",): training.merge_days,
    ("lessons",): training.merge_lessons,
    ("workouts",): training.merge_workouts,
    ("rushes",): training.merge_rushes,
    ("spots",): partial(training.merge_answers, table="spots"),
    ("sightings",): partial(training.merge_answers, table="sightings"),
}
MERGED = [table for tables in MERGERS for table in tables]
# What a row of each table is to the player.
_NOUNS = {
    "games": "game",
    "reviews": "round review",
    "attempts": "puzzle attempt",
    "repetitions": "puzzle repeat",
    "days": "streak day",
    "lessons": "lesson",
    "workouts": "workout",
    "rushes": "rush score",
    "spots": "spot answer",
    "sightings": "drill answer",
}


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Counts what was added or brought forward, by table. A second time, that is nothing."""
    return sum((merger(ours, theirs) for merger in MERGERS.values()), Counter[str]())


def describe(counts: Counter[str]) -> str:
    """`2 games and 1 streak day`, or nothing."""
    parts = [counted(counts[table], noun) for table, noun in _NOUNS.items() if counts[table]]
    if counts[games.CONTINUED]:
        parts.append(f"further play in {counted(counts[games.CONTINUED], 'game')}")
    return listed(parts)
