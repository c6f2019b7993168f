"""Saves and loads attempts at puzzles. They are ordered by row, since a clock can be set back."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from nerts_cli.store.database import Store, read_rows
from nerts_cli.store.encoding.training import decode_outcome, decode_rated, decode_rating
from nerts_cli.store.encoding.values import moment
from nerts_cli.store.rows import fetch_rows
from nerts_cli.store.schema import stamp
from nerts_cli.training.attempts import Attempt, Grade, Outcome, misses_if_due
from nerts_cli.training.rating import FIRST_RATING, Rated, rating_after

_RATED = "FROM attempts WHERE rating_after NOT NULL"
_LATEST_RATING = f"SELECT rating_after {_RATED} ORDER BY id DESC LIMIT 1"
_THIS = "puzzle = ? AND started = ? AND mode = ?"
_RECENT_ATTEMPTS = 300


def save_attempt(store: Store, attempt: Attempt) -> Rated | None:
    """Saves an attempt, and returns how it moved the rating, if it did.

    Saving it again updates only its outcome: a hint has by then kept it off the rating, and has
    brought the puzzle back as a miss does.
    """
    key = (attempt.puzzle.id, stamp(attempt.started), attempt.mode)

    def save(db: sqlite3.Connection) -> None:
        if known := fetch_rows(db, decode_outcome, f"SELECT * FROM attempts WHERE {_THIS}", *key):
            grade, finished = known[0].followed_by(attempt.outcome)
            update = f"UPDATE attempts SET grade = ?, finished = ? WHERE {_THIS}"
            db.execute(update, (grade.value, finished, *key))
        else:
            _insert(db, attempt, key)

    if not store.write(save):
        return None
    return next(iter(read_rows(store, decode_rated, f"SELECT * {_RATED} AND {_THIS}", *key)), None)


def current_rating(store: Store) -> int:
    return next(iter(read_rows(store, _rating, _LATEST_RATING)), FIRST_RATING)


def rating_history(store: Store, limit: int = -1) -> list[Rated]:
    """The attempts that moved the rating, or the last `limit` of them; oldest first."""
    query = f"SELECT * {_RATED} ORDER BY id DESC LIMIT ?"
    return read_rows(store, decode_rated, query, limit)[::-1]


def seen_puzzles(store: Store) -> set[str]:
    return set(read_rows(store, lambda row: str(row[0]), "SELECT DISTINCT puzzle FROM attempts"))


def missed_puzzles(store: Store, now: datetime) -> dict[str, int]:
    """Returns the puzzles that come back today, the latest first, with their numbers of misses."""

    def decode(row: sqlite3.Row) -> tuple[str, date, Grade]:
        day = moment(row["started"]).astimezone(now.tzinfo).date()
        return str(row["puzzle"]), day, Grade(row["grade"])

    recent = "SELECT puzzle FROM attempts ORDER BY id DESC LIMIT ?"
    query = f"SELECT puzzle, started, grade FROM attempts WHERE puzzle IN ({recent}) ORDER BY id"
    goes: dict[str, list[tuple[date, Grade]]] = {}
    for name, day, grade in read_rows(store, decode, query, _RECENT_ATTEMPTS):
        goes[name] = [*goes.pop(name, ()), (day, grade)]
    found = {name: misses_if_due(name, goes[name], now.date()) for name in reversed(goes)}
    return {name: misses for name, misses in found.items() if misses}


def waiting_puzzle(store: Store, mode: str) -> str:
    """Returns the id of the puzzle that `mode` has asked and had no answer to, if any."""
    query = "SELECT puzzle FROM waiting WHERE mode = ? AND puzzle NOT NULL"
    return "".join(read_rows(store, lambda row: str(row[0]), query, mode))


def save_waiting(store: Store, mode: str, puzzle: str | None) -> None:
    store.write(lambda db: db.execute("REPLACE INTO waiting VALUES (?, ?)", (mode, puzzle)))


def _insert(db: sqlite3.Connection, attempt: Attempt, key: tuple[str, str, str]) -> None:
    puzzle, (grade, finished) = attempt.puzzle, attempt.outcome
    before = after = None
    seen = db.execute("SELECT 1 FROM attempts WHERE puzzle = ?", (puzzle.id,)).fetchone()
    if attempt.rated and not seen and grade is not Grade.HINTED:
        before = next(iter(fetch_rows(db, _rating, _LATEST_RATING)), FIRST_RATING)
        (earlier,) = db.execute(f"SELECT count(*) {_RATED}").fetchone()
        after = rating_after(before, earlier, puzzle.rating, grade is Grade.SOLVED)
    day = attempt.day and attempt.day.isoformat()
    db.execute(
        "INSERT INTO attempts (puzzle, started, mode, day, themes, puzzle_rating, grade, finished,"
        " rating_before, rating_after) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*key, day, json.dumps(puzzle.themes), puzzle.rating, grade.value, finished, before, after),
    )


def _rating(row: sqlite3.Row) -> int:
    return decode_rating(row[0])


def day_outcomes(store: Store, day: date) -> dict[str, Outcome]:
    """Returns how each of a day's daily puzzles went, by puzzle id."""
    return _outcomes_where(store, "day = ?", day.isoformat())


def _outcomes_where(store: Store, condition: str, *values: object) -> dict[str, Outcome]:
    """Returns one outcome for each puzzle, from its attempts up to the first finished one."""

    def decode(row: sqlite3.Row) -> tuple[str, Outcome]:
        return str(row["puzzle"]), decode_outcome(row)

    outcomes: dict[str, Outcome] = {}
    query = f"SELECT puzzle, grade, finished FROM attempts WHERE {condition} ORDER BY id"
    for puzzle, outcome in read_rows(store, decode, query, *values):
        outcomes[puzzle] = outcomes.get(puzzle, outcome).followed_by(outcome)
    return outcomes


def outcomes_since(store: Store, names: Sequence[str], since: datetime) -> dict[str, Outcome]:
    """Returns how those puzzles went that were tried since then, in the workout or outside it."""
    condition = "puzzle IN (SELECT value FROM json_each(?)) AND started BETWEEN ? AND ?"
    until = since + timedelta(days=1)  # any later was dated by a wrong clock
    return _outcomes_where(store, condition, json.dumps(list(names)), stamp(since), stamp(until))
