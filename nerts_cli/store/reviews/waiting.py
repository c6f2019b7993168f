"""Which of the player's mistakes wait to be practised. It needs no coach, so it is quick."""

from collections.abc import Container
from datetime import datetime
from typing import NamedTuple

from nerts_cli.store.database import Store
from nerts_cli.store.progress import due_dates, due_puzzles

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


def next_return(store: Store, now: datetime) -> datetime | None:
    """When the first of the mistakes that have been served comes back."""
    dates = due_dates(store, now)
    return next((dates[name] for name in _still_found(store, list(dates))), None)


def _still_found(store: Store, names: list[str]) -> list[str]:
    """The mistakes among them. A round that was changed and reviewed again may have lost one."""
    query = "SELECT 1 FROM findings WHERE puzzle = ?"
    return store.read(
        lambda db: [n for n in names if db.execute(query, (n,)).fetchone()], list[str]()
    )
