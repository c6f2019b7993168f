"""How each day's puzzles went, and the days that count for the streak."""

import sqlite3
from datetime import date, datetime

from nerts_cli.store.database import Store
from nerts_cli.store.decoding.training import decode_outcome
from nerts_cli.store.progress.rows import read_rows
from nerts_cli.training.attempts import Outcome


def day_outcomes(store: Store, day: date) -> dict[str, Outcome]:
    return outcomes_where(store, "day = ?", day.isoformat())


def outcomes_where(store: Store, condition: str, *values: object) -> dict[str, Outcome]:
    """By puzzle id: all such attempts as one, up to the first that was finished."""

    def decode(row: sqlite3.Row) -> tuple[str, Outcome]:
        return str(row["puzzle"]), decode_outcome(row)

    outcomes: dict[str, Outcome] = {}
    query = f"SELECT puzzle, grade, finished FROM attempts WHERE {condition} ORDER BY id"
    for puzzle, outcome in read_rows(store, decode, query, *values):
        outcomes[puzzle] = outcomes.get(puzzle, outcome).followed_by(outcome)
    return outcomes


def save_day(store: Store, opened: datetime) -> None:
    """Counts the local day of `opened` for the streak."""
    values = (opened.date().isoformat(), opened.isoformat(timespec="seconds"))
    store.write(lambda db: db.execute("INSERT OR IGNORE INTO days VALUES (?, ?)", values))


def streak_days(store: Store) -> list[date]:
    """Those on which the dailies, the workout or the lessons were finished, oldest first."""
    return read_rows(
        store, lambda row: date.fromisoformat(row[0]), "SELECT day FROM days ORDER BY 1"
    )
