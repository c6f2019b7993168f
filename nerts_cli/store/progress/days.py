"""How each day's puzzles went, and the days that count for the streak."""

import sqlite3
from datetime import date, datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.rows import moment, read_rows
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.streak import Streak, streak


def day_outcomes(store: Store, day: date) -> dict[str, Outcome]:
    return outcomes_where(store, "day = ?", day.isoformat())


def outcomes_where(store: Store, condition: str, *values: object) -> dict[str, Outcome]:
    """By puzzle id: all such attempts as one, up to the first that was finished."""

    def decode(row: sqlite3.Row) -> tuple[str, Grade, bool]:
        return str(row["puzzle"]), Grade(row["grade"]), bool(row["finished"])

    outcomes: dict[str, Outcome] = {}
    query = f"SELECT puzzle, grade, finished FROM attempts WHERE {condition} ORDER BY id"
    for puzzle, grade, finished in read_rows(store, decode, query, *values):
        outcome = Outcome(grade, finished)
        outcomes[puzzle] = outcomes.get(puzzle, outcome).followed_by(outcome)
    return outcomes


def save_day(store: Store, opened: datetime) -> None:
    """Counts the local day of `opened` as solved."""
    values = (opened.date().isoformat(), opened.isoformat(timespec="seconds"))
    store.write(lambda db: db.execute("INSERT OR IGNORE INTO days VALUES (?, ?)", values))


def days_solved(store: Store) -> list[date]:
    """The days whose puzzles were all finished on the day, oldest first."""
    return [opened.date() for opened in _opened(store)]


def current_streak(store: Store, now: datetime) -> Streak:
    return streak(_opened(store), now)


def _opened(store: Store) -> list[datetime]:
    return read_rows(store, lambda row: moment(row[0]), "SELECT opened FROM days ORDER BY day")
