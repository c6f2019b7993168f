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
from tests.contexts import combination
from tests.store.commands import nerts

# Releases wrote these, and every later one must open them whole: never write them again.
_FIXTURES = Path(__file__).with_name("fixtures")
EXPORT_1, EXPORT_2, EXPORT_3 = (_FIXTURES / f"format-{n}.jsonl" for n in (1, 2, 3))
STORE_1, STORE_2, STORE_3 = ((_FIXTURES / f"format-{n}.sql").read_text() for n in (1, 2, 3))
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
    for table in ("reviews", "findings"):  # whose order means nothing
        tables[table].sort(key=lambda row: (row["game"], row["round"]))
    tables["sheets"].sort(key=lambda row: row["started"])
    tables["sheet_rounds"].sort(key=lambda row: (row["sheet"], row["played"]))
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
    """All but SQLite's index of a log, which holds no data."""
    files = (path for path in home.iterdir() if path.is_file() and "-shm" not in path.name)
    return {path.name: path.read_bytes() for path in files}


def backups():
    """As `nerts restore --json` lists them."""
    return json.loads(nerts("restore", "--json").out)["backups"]


def holds_the_rows(found, released):
    """Whether each table has those rows and no others, apart from columns that were added."""
    return all(
        len(found[table]) == len(rows)
        and all(mine | row == mine for mine, row in zip(found[table], rows, strict=True))
        for table, rows in released.items()
    )


def is_sound(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def imported(file):
    """What it said, having checked that a second time changes nothing."""
    first, after = nerts("import", file), history()
    again = nerts("import", file)
    assert (first.code, first.err, again.code) == (0, "", 0)
    assert again.out.startswith("Nothing to add") and history() == after
    return first.words.partition(" To undo this:")[0]
