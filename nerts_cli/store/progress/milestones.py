"""Saves and loads the days of the streak, the place in each lesson, and the scores of rushes."""

import sqlite3
from datetime import date, datetime
from typing import NamedTuple

from nerts_cli.store.database import Store, read_rows
from nerts_cli.store.schema import stamp


def save_day(store: Store, opened: datetime) -> None:
    """Counts the local day of `opened` for the streak."""
    values = (opened.date().isoformat(), opened.isoformat(timespec="seconds"))
    store.write(lambda db: db.execute("INSERT OR IGNORE INTO days VALUES (?, ?)", values))


def streak_days(store: Store) -> list[date]:
    """Returns the days on which the dailies, workout or lessons were finished, oldest first."""
    return read_rows(
        store, lambda row: date.fromisoformat(row[0]), "SELECT day FROM days ORDER BY 1"
    )


class Bookmark(NamedTuple):
    """The player's place in a lesson."""

    exercise: int = 0  # the one to go on with
    finished: bool = False  # at any time


def bookmarks(store: Store) -> dict[str, Bookmark]:
    """Returns the bookmark of each lesson. The one saved last comes last."""

    def decode(row: sqlite3.Row) -> tuple[str, Bookmark]:
        return str(row["lesson"]), Bookmark(int(row["exercise"]), bool(row["finished"]))

    return dict(read_rows(store, decode, "SELECT * FROM lessons ORDER BY rowid"))


def save_bookmark(store: Store, lesson: str, bookmark: Bookmark) -> None:
    query = "INSERT OR REPLACE INTO lessons (lesson, exercise, finished) VALUES (?, ?, ?)"
    store.write(lambda db: db.execute(query, (lesson, *bookmark)))


def save_rush(store: Store, started: datetime, solved: int) -> None:
    """Saves a rush's score. Call it as that rises, so that a rush cut short keeps what it had."""
    query = (
        "INSERT INTO rushes (started, solved) VALUES (?, ?)"
        " ON CONFLICT (started) DO UPDATE SET solved = max(solved, excluded.solved)"
    )
    store.write(lambda db: db.execute(query, (stamp(started), solved)))


def rush_best(store: Store) -> int:
    """Returns the best score in a rush, or 0 before the first."""
    return max(read_rows(store, lambda row: int(row[0]), "SELECT solved FROM rushes"), default=0)
