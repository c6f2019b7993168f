"""Reading rows as objects."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store

T = TypeVar("T")


def read_rows(
    store: Store, decode: Callable[[sqlite3.Row], T], query: str, *values: object
) -> list[T]:
    """None, if the store cannot be read."""
    return store.read(lambda db: fetch_rows(db, decode, query, *values), list[T]())


def fetch_rows(
    db: sqlite3.Connection, decode: Callable[[sqlite3.Row], T], query: str, *values: object
) -> list[T]:
    rows = db.execute(query, values).fetchall()
    with decoding():
        return [decode(row) for row in rows]
