"""Findings as puzzles, on the schedule of repetitions."""

import sqlite3
from collections.abc import Container
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from nerts_cli.store.database import Store
from nerts_cli.store.progress import due_dates, due_puzzles
from nerts_cli.store.progress.repetitions import reschedule
from nerts_cli.store.reviews.rows import NONSENSE, decode_finding
from nerts_cli.training.attempts import Grade
from nerts_cli.training.mistakes import ID_PREFIX, Mistake, as_puzzle

_LATEST_MISTAKES = 300  # older ones that were never served are left alone


class Waiting(NamedTuple):
    """Puzzle ids."""

    due: list[str]  # the longest overdue first
    new: list[str]  # the latest game's first, and its costliest first

    def next_after(self, served: Container[str], was_due: bool) -> str | None:
        """Old and new take turns."""
        order = (*self.new, *self.due) if was_due else (*self.due, *self.new)
        return next((name for name in order if name not in served), None)


def waiting_mistakes(store: Store, now: datetime) -> Waiting:
    query = """SELECT puzzle FROM (
            SELECT game, loss, puzzle FROM findings WHERE puzzle NOT NULL
            ORDER BY game DESC, round DESC LIMIT ?
        ) AS latest WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = latest.puzzle)
        ORDER BY game DESC, loss DESC"""
    new = store.read(lambda db: db.execute(query, (_LATEST_MISTAKES,)).fetchall(), ())
    due = _still_found(store, due_puzzles(store, now))
    return Waiting(due, list(dict.fromkeys(str(row[0]) for row in new)))


def next_return(store: Store) -> datetime | None:
    """When the first of the mistakes that have been served comes back."""
    dates = due_dates(store)
    return next((dates[name] for name in _still_found(store, list(dates))), None)


def load_mistake(store: Store, name: str) -> Mistake | None:
    query = "SELECT * FROM findings WHERE puzzle = ?"
    if row := store.read(lambda db: db.execute(query, (name,)).fetchone(), None):
        with suppress(*NONSENSE):
            return as_puzzle(name, decode_finding(row))
    return None


def count_first_miss(store: Store, name: str, now: datetime) -> None:
    """The game was the first miss, so even a mistake that is put right at once comes back."""

    def schedule(db: sqlite3.Connection) -> None:
        if not db.execute("SELECT 1 FROM repetitions WHERE puzzle = ?", (name,)).fetchone():
            reschedule(db, name, Grade.MISSED, now)

    store.write(schedule)


def _still_found(store: Store, names: list[str]) -> list[str]:
    """A round that was changed and reviewed again may have lost a finding."""
    query = "SELECT 1 FROM findings WHERE puzzle = ?"
    mine = [name for name in names if name.startswith(ID_PREFIX)]
    return store.read(
        lambda db: [n for n in mine if db.execute(query, (n,)).fetchone()], list[str]()
    )
