"""Checks which rows make sense, by trying to decode them."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress
from datetime import date

from nerts_cli.match.viewer import turned
from nerts_cli.store import schema
from nerts_cli.store.damage import NONSENSE, Damaged
from nerts_cli.store.encoding.records import read_record
from nerts_cli.store.encoding.sheets import decode_round, decode_sheet
from nerts_cli.store.encoding.summaries import decode_summary
from nerts_cli.store.encoding.training import (
    decode_outcome,
    decode_rated,
    decode_rating,
    decode_workout,
)
from nerts_cli.store.encoding.values import milliseconds, moment, within
from nerts_cli.store.merging import Progress
from nerts_cli.store.merging.games import version

_PARTS_OF_A_GAME = ("rounds", "events", "reviews", "findings")
_MOST = 10**12  # of anything that is counted


def known_games(db: sqlite3.Connection) -> set[object]:
    """Returns the version of each game. A merge takes nothing of these, so none is replayed."""
    known: set[object] = set()
    for game in db.execute("SELECT started, seed, played FROM games"):
        with suppress(*NONSENSE):
            known.add(version(game))
    return known


def take_out_nonsense(
    db: sqlite3.Connection, known: Container[object] = (), report: Progress = lambda *_: None
) -> Counter[str]:
    """Deletes each row that makes no sense, and with any part of a game the rest of that game.

    Counts them by table, with all the parts of a game as one of `games`.
    """
    taken = Counter[str]()
    games = db.execute("SELECT * FROM games").fetchall()
    lost = set()
    for done, game in enumerate(games, start=1):
        if not _passes(lambda game: _check_game(db, game, known), "games", game):
            db.execute("DELETE FROM games WHERE id = ?", (game["id"],))
            lost.add(game["id"])
        report("Checking the games", done, len(games))
    for table in _PARTS_OF_A_GAME:
        orphans = f"FROM {table} WHERE game NOT IN (SELECT id FROM games)"
        lost.update(game for (game,) in db.execute(f"SELECT DISTINCT game {orphans}"))
        db.execute(f"DELETE {orphans}")
    for table, check in _CHECKS.items():
        for row in db.execute(f"SELECT *, rowid AS place FROM {table}").fetchall():
            if not _passes(check, table, row):
                db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row["place"],))
                taken[table] += 1
    loose = "DELETE FROM sheet_rounds WHERE sheet NOT IN (SELECT started FROM sheets)"
    taken["sheet_rounds"] += db.execute(loose).rowcount
    return taken + Counter(games=len(lost))


def _passes(check: Callable[[sqlite3.Row], object], table: str, row: sqlite3.Row) -> bool:
    with suppress(Damaged, *NONSENSE):
        _check_columns(table, row)
        check(row)
        return True
    return False


def _check_columns(table: str, row: sqlite3.Row) -> None:
    for name, column in schema.columns(table).items():
        if not column.takes(value := row[name]):
            raise TypeError("a value of the wrong type")
        if column.is_time and value is not None:
            moment(value)
        if name in ("id", "sequence", "solved", "exercise"):
            within(value, 0, _MOST)


def _check_game(db: sqlite3.Connection, game: sqlite3.Row, known: Container[object]) -> None:
    """Reviews are not checked: one that makes no sense is worked out again."""
    rows = db.execute("SELECT * FROM rounds WHERE game = ? ORDER BY round", (game["id"],))
    for row in (rounds := rows.fetchall()):
        _check_columns("rounds", row)
    if version(game) in known:
        return
    record = read_record(db, game)
    sheet = [list(record.opening_totals)]
    for row, played in zip(rounds, record.rounds, strict=True):
        if row["ended"] is not None:
            scores = played.latest_table().scores()
            if decode_summary(row).scores != turned(scores, game["own_seat"]):
                raise ValueError("the last moves of a round are missing")
            sheet += [] if played.retried else [scores]
    totals = [sum(scores[seat] for scores in sheet) for seat in range(record.players)]
    if json.loads(game["totals"]) != totals:
        raise ValueError("the last rounds are missing")


def _check_attempt(row: sqlite3.Row) -> object:
    if row["rating_after"] is not None:
        return decode_rated(row)
    return decode_outcome(row), decode_rating(row["puzzle_rating"]), json.loads(row["themes"])


_CHECKS: dict[str, Callable[[sqlite3.Row], object]] = {
    "attempts": _check_attempt,
    "days": lambda row: date.fromisoformat(row["day"]),
    "workouts": decode_workout,
    "sightings": lambda row: milliseconds(row["time_ms"]),
    "rushes": lambda row: None,  # its columns say it all
    "lessons": lambda row: None,
    "repetitions": lambda row: None,
    "sheets": decode_sheet,
    "sheet_rounds": decode_round,
}
