"""Whole histories for the tests of merging, and ways to compare them."""

import json
import os
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

from nerts_cli.store import progress
from nerts_cli.store.database import open_store
from nerts_cli.store.export import json_lines
from nerts_cli.store.merging import MERGED
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from tests.app.contexts import combination

# The release wrote it, and every later one must import it whole: never write it again.
EXPORT_1 = Path(__file__).with_name("fixtures") / "format-1.jsonl"
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


@contextmanager
def living_in(home):
    """Gives the path of that home's database."""
    with patch.dict(os.environ, NERTS_HOME=str(home)):
        yield home / "nerts.db"


def try_puzzle(name, day, grade=Grade.SOLVED, finished=True):
    at = NOON + timedelta(day)
    with open_store() as store:
        progress.save_attempt(
            store, Attempt(combination(name), "drill", at, Outcome(grade, finished))
        )


def rows_of(lines):
    tables = {table: [] for table in MERGED}
    for entry in map(json.loads, lines):
        tables.get(entry.get("table"), []).append(entry.get("row"))
    return tables


def history():
    """Every row, by table."""
    with open_store() as store:
        return store.read(lambda db: rows_of(json_lines(db, {})), None)


def seeds(store):
    return sorted(
        store.read(lambda db: [row[0] for row in db.execute("SELECT seed FROM games")], [])
    )


def files_in(home):
    """All but SQLite's index of the log, which holds no data."""
    files = (path for path in home.iterdir() if path.is_file() and "-shm" not in path.name)
    return {path.name: path.read_bytes() for path in files}


def is_sound(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
