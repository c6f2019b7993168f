"""An export or a database, copied into scratch tables. The source itself is only read."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from nerts_cli.errors import InputError
from nerts_cli.store import schema
from nerts_cli.store.connection import refuse_newer
from nerts_cli.store.damage import NONSENSE, has_log, is_damage, log_of
from nerts_cli.store.merging import MERGED
from nerts_cli.store.merging.headless import restore_games
from nerts_cli.store.merging.pages import stored_rows
from nerts_cli.store.merging.sense import take_out_nonsense
from nerts_cli.store.rows import Row, connect, insert


@dataclass
class Source:
    tables: sqlite3.Connection
    settings: Row = field(default_factory=dict)
    damaged: bool = False  # so it may have held more

    def take_out_nonsense(self) -> Counter[str]:
        counts = take_out_nonsense(self.tables).counts
        # Read from a loose page, any other row that makes no sense may be of another table.
        return +Counter(games=counts["games"]) if self.damaged else counts


@contextmanager
def empty_source() -> Iterator[Source]:
    with closing(connect("")) as tables:
        schema.bring_up_to_date(tables)
        tables.execute("BEGIN")
        yield Source(tables)


def read_export(source: Source, text: str) -> None:
    """Raises `InputError` for a line that no export has. Passes over unknown tables and keys."""
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    _check_heading(next(lines, (0, ""))[1])
    for number, line in lines:
        try:
            entry = json.loads(line)
            if "export" in entry:
                raise InputError(f"a second export starts at line {number}: import each by itself")
            table, row = entry["table"], dict(entry["row"])
            if table == "settings":
                source.settings = row
            elif table in MERGED:
                insert(source.tables, table, _as_stored(table, row))
        except InputError:
            raise
        except (*NONSENSE, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            raise InputError(f"line {number} is cut short or altered: export it again") from error


def read_database(source: Source, path: Path) -> None:
    """Whatever can be read of it and its log. Raises `OSError` if it is of a newer format."""
    file = path.read_bytes() if path.exists() else b""
    log = log_of(path).read_bytes() if has_log(path) else b""
    with TemporaryDirectory() as folder:
        # Even to read a file, SQLite makes others beside it.
        copy = Path(folder, "copy.db")
        copy.write_bytes(file)
        log_of(copy).write_bytes(log)
        with closing(connect(copy.as_uri())) as db:
            broken = [table for table in MERGED if not _copy(db, table, source)]
    source.damaged = bool(broken)
    for rowid, values in stored_rows(file, log) if broken else ():
        for table in broken:
            if row := _as_row(table, rowid, values):
                insert(source.tables, table, row, "IGNORE")
    if "games" in broken:
        restore_games(source.tables)


def _check_heading(line: str) -> None:
    if not line:
        raise InputError("it is empty")
    if re.match(r"\W*game\W+round\W+ended", line, re.IGNORECASE):
        raise InputError("a CSV has only the results of rounds. Use `nerts export all.jsonl`")
    try:
        heading = json.loads(line)
        is_export, is_newer = (
            heading["export"] == "nerts",
            heading["format"] > schema.current_format(),
        )
    except NONSENSE:
        is_export = False
    if not is_export:
        raise InputError("it is neither a nerts.db nor a file that `nerts export` wrote")
    if is_newer:
        raise InputError("a newer release of nerts wrote it: please upgrade")


def _as_stored(table: str, row: Row) -> Row:
    """A text where JSON belongs was damaged already, and was exported as it was."""
    row = dict.fromkeys(schema.ADDED_COLUMNS.get(table, ())) | row
    stored = {name: row[name] for name in schema.columns(table)}
    for name, column in schema.columns(table).items():
        if column.is_json and not isinstance(row[name], str | None):
            stored[name] = json.dumps(row[name])
    return stored


def _copy(db: sqlite3.Connection, table: str, source: Source) -> bool:
    """Whether SQLite read it to its end."""
    try:
        if not schema.is_ours(db):
            return False
        refuse_newer(db)
        if table in schema.names_in(db):  # a table may be newer than the file
            lacking = {*schema.ADDED_COLUMNS.get(table, ())} - schema.columns_of(db, table).keys()
            names = [name for name in schema.columns(table) if name not in lacking]
            for row in db.execute(f"SELECT {', '.join(names)} FROM {table}"):
                with suppress(sqlite3.IntegrityError):
                    insert(source.tables, table, dict(row), "IGNORE")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not is_damage(error) and not str(error).startswith("no such column"):
            raise
        return False
    return True


def _as_row(table: str, rowid: int | None, values: list[object]) -> Row | None:
    """It is taken for a row of `table` if the number and the types of its values fit."""
    columns = schema.columns(table)
    if 0 < len(columns) - len(values) <= len(schema.ADDED_COLUMNS.get(table, ())):
        values = values + [None] * (len(columns) - len(values))
    if len(values) != len(columns) or (rowid is None) != ("WITHOUT ROWID" in schema.TABLES[table]):
        return None
    row = dict(zip(columns, values, strict=True))
    if row.get("id", 0) is None:
        row["id"] = rowid
    return row if all(column.takes(row[name]) for name, column in columns.items()) else None
