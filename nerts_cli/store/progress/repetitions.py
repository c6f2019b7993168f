"""When each missed puzzle comes back. Any id will do, not only the catalogue's."""

import sqlite3
from datetime import datetime

from nerts_cli.store.database import Store
from nerts_cli.store.decoding.training import decode_memory
from nerts_cli.store.progress.rows import fetch_rows, read_rows
from nerts_cli.store.schema import stamp
from nerts_cli.training.attempts import Grade
from nerts_cli.training.repetition import reviewed


def due_dates(store: Store, now: datetime) -> dict[str, datetime]:
    """Soonest first."""
    query = "SELECT * FROM repetitions"
    known = read_rows(store, lambda row: (decode_memory(row).next_time(now), str(row[0])), query)
    return {name: due for due, name in sorted(known)}


def due_puzzles(store: Store, now: datetime) -> list[str]:
    """Those that have waited longest first. A puzzle is due for the whole of its local day."""
    dates = due_dates(store, now).items()
    return [name for name, due in dates if due.astimezone(now.tzinfo).date() <= now.date()]


def reschedule(db: sqlite3.Connection, puzzle: str, grade: Grade, now: datetime) -> None:
    """A puzzle that has always been solved unaided need not come back."""
    known = fetch_rows(db, decode_memory, "SELECT * FROM repetitions WHERE puzzle = ?", puzzle)
    if known or grade is not Grade.SOLVED:
        memory = reviewed(known[0] if known else None, grade, now)
        db.execute(
            "INSERT OR REPLACE INTO repetitions (puzzle, stability, difficulty, reviewed, due)"
            " VALUES (?, ?, ?, ?, ?)",
            (puzzle, memory.stability, memory.difficulty, stamp(now), stamp(memory.due)),
        )
