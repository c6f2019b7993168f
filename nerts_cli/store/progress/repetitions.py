"""When each missed puzzle comes back. Any id will do, not only the catalogue's."""

import math
import sqlite3
from datetime import datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.rows import fetch_rows, moment, read_rows
from nerts_cli.store.schema import stamp
from nerts_cli.training.attempts import Grade
from nerts_cli.training.repetition import Memory, reviewed


def due_dates(store: Store) -> dict[str, datetime]:
    """Soonest first."""
    query = "SELECT puzzle, due FROM repetitions ORDER BY due"
    return dict(read_rows(store, lambda row: (str(row[0]), moment(row[1])), query))


def due_puzzles(store: Store, now: datetime) -> list[str]:
    """Those that have waited longest first. A puzzle is due for the whole of its local day."""
    dates = due_dates(store).items()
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


def decode_memory(row: sqlite3.Row) -> Memory:
    stability, difficulty = float(row["stability"]), float(row["difficulty"])
    if not (0 < stability < math.inf and 0 < difficulty < math.inf):
        raise ValueError("not a memory")
    return Memory(stability, difficulty, moment(row["reviewed"]), moment(row["due"]))
