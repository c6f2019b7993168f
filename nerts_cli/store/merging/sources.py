"""Copies an export or a database into scratch tables. The source itself is only read."""

import json
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from nerts_cli.errors import InputError
from nerts_cli.store import migrations, schema
from nerts_cli.store.damage import NONSENSE, is_cut_short, is_damage, refuse_newer
from nerts_cli.store.encoding.sheet_columns import refer_by_id
from nerts_cli.store.encoding.values import moment
from nerts_cli.store.merging import MERGED
from nerts_cli.store.rows import Row, connect, insert

END = "end"  # the name of an export's last line, as if it were a table
_FIRST_FORMAT_WITH_AN_END = 3
_FIRST_FORMAT_WITH_COLUMNS = 4


@contextmanager
def scratch() -> Iterator[sqlite3.Connection]:
    """Gives an empty history, in a transaction, that is gone afterwards."""
    with closing(connect("")) as db:
        db.execute("BEGIN")
        migrations.bring_up_to_date(db)
        yield db


def read_export(into: sqlite3.Connection, lines: Iterable[str]) -> Row:
    """Copies an export's rows, and returns its settings.

    It passes over unknown tables and keys, and raises `InputError` for a line that no export has.
    """
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    was = _format_in(next(numbered, (0, ""))[1])
    migrations.make_tables(into)
    tables, settings, has_ended = _tables(), Row(), was < _FIRST_FORMAT_WITH_AN_END
    for number, line in numbered:
        try:
            entry = json.loads(line)
            if "export" in entry:
                raise InputError(f"a second export starts at line {number}: import each by itself")
            table, row = entry["table"], dict(entry["row"])
            if table in tables:
                insert(into, table, _as_stored(row, table, tables[table]))
            settings = row if table == "settings" else settings
            has_ended |= table == END
        except InputError:
            raise
        except (*NONSENSE, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            raise InputError(f"line {number} is cut short or altered: export it again") from error
    if not has_ended:
        raise InputError("it is cut short, without its last line: export it again")
    if was >= _FIRST_FORMAT_WITH_COLUMNS:
        refer_by_id(into)
    migrations.fill(into, was)
    return settings


def read_database(into: sqlite3.Connection, path: Path) -> bool:
    """Copies whatever SQLite can read of a database, and says whether that was all."""
    migrations.make_tables(into)
    with TemporaryDirectory() as folder:
        # To read a file whose program was killed, SQLite has to write to it.
        copy_files(path, copy := Path(folder, "copy.db"))
        with closing(connect(copy.as_uri())) as db:
            was, names = schema.FORMAT, set[str]()
            with _skipping_damage():
                db.execute("PRAGMA writable_schema = ON")  # so as to read a file that is cut short
                names = schema.names_in(db)
                was = schema.format_of(db) if schema.is_ours(db) else was
            refuse_newer(was)
            tables = _tables() | {"sittings": schema.columns("sittings")}
            whole = [_copy(db, into, name, tables[name]) for name in names & tables.keys()]
    migrations.fill(into, was)
    return all(whole) and names >= schema.FIRST_TABLES and not is_cut_short(path)


def copy_files(database: Path, to: Path) -> None:
    """Copies a database with SQLite's files beside it, which may hold its latest changes."""
    shutil.copyfile(database, to)
    for ending in ("-journal", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{database.resolve()}{ending}", f"{to}{ending}")


def _tables() -> dict[str, dict[str, schema.Column]]:
    retired = {name: schema.columns_in(table) for name, table in migrations.RETIRED.items()}
    return {name: schema.columns(name) for name in MERGED} | retired


def _format_in(heading: str) -> int:
    if not heading:
        raise InputError("it is empty")
    if re.match(r"\W*game\W+round\W+ended", heading, re.IGNORECASE):
        raise InputError("a CSV has only the results of rounds. Use `nerts export all.jsonl`")
    if heading.strip() == "{":
        raise InputError("an export has each row on one line, as `jq -c` leaves it")
    try:
        stated = json.loads(heading)
        was = int(stated["format"]) if stated["export"] == "nerts" else 0
    except NONSENSE:
        was = 0
    if was < 1:
        raise InputError("it is neither a nerts.db nor a file that `nerts export` wrote")
    refuse_newer(was)
    return was


def _as_stored(row: Row, table: str, columns: dict[str, schema.Column]) -> Row:
    """Converts an export's row. What makes no sense is left as it is, for the checks to find."""
    lacking = migrations.added_columns(table) - row.keys()
    stored = {name: row[name] for name in columns if name not in lacking}
    for name, value in stored.items():
        if columns[name].is_json and not isinstance(value, str | None):
            stored[name] = json.dumps(value)
        elif columns[name].is_time:
            with suppress(*NONSENSE):  # another program may have spelled it in its own way
                stored[name] = schema.stamp(moment(value))
    return stored


def _copy(
    db: sqlite3.Connection, into: sqlite3.Connection, table: str, columns: Iterable[str]
) -> bool:
    """Copies a table from its start and, after a bad page, from its end. True if none was bad."""
    lacking = migrations.added_columns(table) - schema.columns_of(db, table).keys()
    names = ", ".join(name for name in columns if name not in lacking)
    marks = ", ".join("?" * (names.count(",") + 1))
    keys = ("game", "round", "event") if table == "events" else ("rowid",)
    for way in ("ASC", "DESC"):
        with _skipping_damage():
            order = ", ".join(f"{key} {way}" for key in keys)
            rows = db.execute(f"SELECT {names} FROM {table} NOT INDEXED ORDER BY {order}")
            into.executemany(f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})", rows)
            return way == "ASC"
    return False


@contextmanager
def _skipping_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        is_misshapen = isinstance(error, sqlite3.IntegrityError) or "no such column" in str(error)
        if not (is_damage(error) or is_misshapen):
            raise
