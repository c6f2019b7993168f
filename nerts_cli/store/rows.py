"""Whole rows of any table."""

import sqlite3
from collections.abc import Mapping
from typing import Any

Row = dict[str, Any]


def select(db: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    return [dict(row) for row in db.execute(query, values)]


def insert(
    db: sqlite3.Connection, table: str, row: Mapping[str, object], on_conflict: str = "ABORT"
) -> int:
    """How many rows went in."""
    marks = ", ".join("?" * len(row))
    statement = f"INSERT OR {on_conflict} INTO {table} ({', '.join(row)}) VALUES ({marks})"
    return db.execute(statement, tuple(row.values())).rowcount


def connect(name: str, wait_s: float = 0) -> sqlite3.Connection:
    """`name` is a URI, or empty for a scratch database that is gone once it is closed."""
    db = sqlite3.connect(
        name, timeout=wait_s, isolation_level=None, check_same_thread=False, uri=True
    )
    db.row_factory = sqlite3.Row
    # A bad byte is for whatever decodes its row to find, and must not fail the whole query.
    db.text_factory = lambda data: data.decode(errors="backslashreplace")
    return db
