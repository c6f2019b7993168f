"""Helpers for SQLite: connecting, copying a database, and reading and inserting rows."""

import sqlite3
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from nerts_cli.store.damage import decoding

T = TypeVar("T")
Row = dict[str, Any]

_PAGES_AT_A_TIME = 256  # between these, another connection may write
_BUSY_TRIES = 40


def select(db: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    return [dict(row) for row in db.execute(query, values)]


def insert(
    db: sqlite3.Connection, table: str, row: Mapping[str, object], on_conflict: str = "ABORT"
) -> int:
    """Inserts a row, and returns how many went in."""
    marks = ", ".join("?" * len(row))
    statement = f"INSERT OR {on_conflict} INTO {table} ({', '.join(row)}) VALUES ({marks})"
    return db.execute(statement, tuple(row.values())).rowcount


def connect(name: str, wait_s: float = 0) -> sqlite3.Connection:
    """Opens the database at a URI. An empty `name` gives a scratch one, gone once it is closed."""
    db = sqlite3.connect(
        name, timeout=wait_s, isolation_level=None, check_same_thread=False, uri=True
    )
    db.row_factory = sqlite3.Row
    # A bad byte is for whatever decodes its row to find, and must not fail the whole query.
    db.text_factory = lambda data: data.decode(errors="backslashreplace")
    return db


def connect_frozen(path: Path) -> sqlite3.Connection:
    """Opens a file that nothing writes to. It takes no lock, and makes nothing beside it."""
    return connect(f"{path.as_uri()}?mode=ro&immutable=1")


def copy_database(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copies a database. SQLite's backup call alone would wait for ever on a locked file."""
    tries = count(1)

    def go_on(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY and next(tries) == _BUSY_TRIES:
            raise TimeoutError("another program is holding it")

    source.backup(target, pages=_PAGES_AT_A_TIME, progress=go_on, sleep=0.01)


def fetch_rows(
    db: sqlite3.Connection, decode: Callable[[sqlite3.Row], T], query: str, *values: object
) -> list[T]:
    """Runs a query and decodes each row. Raises `Damaged` if one makes no sense."""
    rows = db.execute(query, values).fetchall()
    with decoding():
        return [decode(row) for row in rows]
