"""Findings as puzzles, on the schedule of repetitions."""

import sqlite3
from contextlib import suppress
from datetime import datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.repetitions import reschedule
from nerts_cli.store.reviews.rows import NONSENSE, decode_finding
from nerts_cli.training.attempts import Grade
from nerts_cli.training.mistakes import Mistake, as_puzzle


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
