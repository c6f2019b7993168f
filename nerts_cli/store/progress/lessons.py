"""Where the player stopped in each lesson."""

import sqlite3
from typing import NamedTuple

from nerts_cli.store.database import Store
from nerts_cli.store.progress.rows import read_rows


class Bookmark(NamedTuple):
    exercise: int = 0  # the one to go on with
    finished: bool = False  # at any time


def bookmarks(store: Store) -> dict[str, Bookmark]:
    """The one saved last comes last."""

    def decode(row: sqlite3.Row) -> tuple[str, Bookmark]:
        return str(row["lesson"]), Bookmark(int(row["exercise"]), bool(row["finished"]))

    return dict(read_rows(store, decode, "SELECT * FROM lessons ORDER BY rowid"))


def save_bookmark(store: Store, lesson: str, bookmark: Bookmark) -> None:
    query = "INSERT OR REPLACE INTO lessons (lesson, exercise, finished) VALUES (?, ?, ?)"
    store.write(lambda db: db.execute(query, (lesson, *bookmark)))
