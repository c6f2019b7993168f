"""Which rows make sense: those that the code that reads them can decode."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from nerts_cli.store import schema
from nerts_cli.store.damage import BadRow, decoding
from nerts_cli.store.history import summarise_game
from nerts_cli.store.progress.attempts import decode_rated
from nerts_cli.store.progress.repetitions import decode_memory
from nerts_cli.store.progress.rows import moment
from nerts_cli.store.progress.workouts import decode_workout
from nerts_cli.store.records import read_record
from nerts_cli.store.rows import Row, select
from nerts_cli.store.summaries import decode_summary
from nerts_cli.training.attempts import Grade

_Check = Callable[[sqlite3.Row], object]

_PARTS_OF_A_GAME = ("rounds", "events", "reviews", "findings")


class Nonsense(NamedTuple):
    rows: list[tuple[str, Row]]  # each with its table
    counts: Counter[str]  # by table, with all the parts of a game as one of `games`


def take_out_nonsense(db: sqlite3.Connection) -> Nonsense:
    """Deletes each row that makes no sense, and with any part of a game the rest of that game."""
    taken: list[tuple[str, Row]] = []

    def take(table: str, condition: str, *values: object) -> None:
        rows = select(db, f"SELECT * FROM {table} WHERE {condition}", *values)
        taken.extend((table, row) for row in rows)
        db.execute(f"DELETE FROM {table} WHERE {condition}", values)

    checks: dict[str, _Check] = {"games": partial(_check_game, db), **_CHECKS}
    for table, check in checks.items():
        for row in db.execute(f"SELECT *, rowid AS place FROM {table}").fetchall():
            try:
                with decoding(table):
                    _check_types(table, row)
                    check(row)
            except BadRow:
                take(table, "rowid = ?", row["place"])
    counts = Counter(table for table, _ in taken)
    for table in _PARTS_OF_A_GAME:
        take(table, "game NOT IN (SELECT id FROM games)")
    games = {row["id" if t == "games" else "game"] for t, row in taken if t not in _CHECKS}
    counts["games"] = len(games)
    return Nonsense(taken, +counts)


def _check_types(table: str, row: sqlite3.Row) -> None:
    if not all(column.takes(row[name]) for name, column in schema.columns(table).items()):
        raise TypeError("a value of the wrong type")


def _check_game(db: sqlite3.Connection, game: sqlite3.Row) -> None:
    """Reviews are not checked: one that makes no sense is worked out again."""
    record, totals = read_record(db, game), summarise_game(db, game).totals
    rows = db.execute("SELECT * FROM rounds WHERE game = ? ORDER BY round", (game["id"],))
    sheet = []
    for row, played in zip(rows.fetchall(), record.rounds, strict=True):
        _check_types("rounds", row)
        if row["ended"] is not None:
            scores = decode_summary(row).scores
            if scores != tuple(played.latest_table().scores()):
                raise ValueError("the last moves of a round are missing")
            sheet += [] if played.retried else [scores]
    if totals != tuple(sum(scores[seat] for scores in sheet) for seat in range(record.players)):
        raise ValueError("the last rounds are missing")


def _check_attempt(row: sqlite3.Row) -> object:
    if row["rating_after"] is not None:
        return decode_rated(row)
    return moment(row["started"]), Grade(row["grade"]), json.loads(row["themes"])


_CHECKS: dict[str, _Check] = {
    "attempts": _check_attempt,
    "repetitions": decode_memory,
    "days": lambda row: (date.fromisoformat(row["day"]), moment(row["opened"])),
    "workouts": decode_workout,
    "rushes": lambda row: moment(row["started"]),
    "spots": lambda row: moment(row["answered"]),
    "sightings": lambda row: moment(row["answered"]),
    "lessons": lambda row: None,  # its types say it all
}
