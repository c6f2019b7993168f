"""Score sheets as rows. Each round has its own, so two copies or machines can add to one sheet."""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import UTC, datetime

from nerts_cli.people.names import is_nameless, key_of, nameless_among, with_changes
from nerts_cli.people.sheet import Sheet, SheetKind, after
from nerts_cli.store.damage import decoding
from nerts_cli.store.decoding import moment
from nerts_cli.store.encoding import encode_rules
from nerts_cli.store.rows import Row, insert
from nerts_cli.store.schema import stamp
from nerts_cli.store.sheets.columns import (
    SheetColumn,
    SheetColumns,
    decode_columns,
    encode_columns,
    names_by_id,
    rekeyed,
    stored_entries,
)
from nerts_cli.store.sheets.decoding import decode_sheet


def read_sheets(db: sqlite3.Connection) -> list[Sheet]:
    """The oldest first."""
    return [without_taken_back(sheet) for sheet in read_as_stored(db)]


def read_as_stored(db: sqlite3.Connection, started: datetime | None = None) -> list[Sheet]:
    """With the rounds that were taken back."""
    only, rounds = (started and stamp(started),), defaultdict(list)
    query = "SELECT * FROM {0} WHERE ?1 IS NULL OR {1} = ?1 ORDER BY {2}"
    for row in db.execute(query.format("sheet_rounds", "sheet", "played"), only):
        rounds[row["sheet"]].append(row)
    sheets = db.execute(query.format("sheets", "started", "started"), only).fetchall()
    return [decode_sheet(row, rounds[row["started"]]) for row in sheets]


def without_taken_back(sheet: Sheet) -> Sheet:
    return replace(sheet, rounds=tuple(played for played in sheet.rounds if played.entries))


def write_sheet(db: sqlite3.Connection, sheet: Sheet, before: Sheet | None = None) -> None:
    """Rounds that it had `before` and now lacks are taken back. Any others that are stored stay."""
    started = stamp(sheet.started)
    with decoding():
        row = db.execute("SELECT * FROM sheets WHERE started = ?", (started,)).fetchone()
        columns, rounds = decode_columns(row) if row else {}, stored_entries(db, started)
    names = names_by_id(columns, rounds.values())
    known = {key_of(name): key for key, name in reversed(names.items())}
    ids = {name: known.get(key_of(name)) or os.urandom(4).hex() for name in sheet.names}
    # A round that is taken back leaves an empty row, or a merge would bring it back.
    taken_back = [replace(played, entries={}) for played in (before.rounds if before else ())]
    for played in {each.played: each for each in (*taken_back, *sheet.rounds)}.values():
        entries = {
            name: {key: value for key, value in asdict(entry).items() if value is not None}
            for name, entry in played.entries.items()
        }
        if (time := stamp(played.played)) not in rounds or rekeyed(rounds[time], names) != entries:
            rounds[time] = rekeyed(entries, ids)
            key = {"sheet": started, "played": time}
            result = {"entries": json.dumps(rounds[time]), "duration_ms": played.duration_ms}
            _put(db, "sheet_rounds", key, result)
    used = {key for entries in rounds.values() for key in entries}
    kept = {key: columns.get(key, SheetColumn(name)) for name, key in ids.items()}
    values = {
        "hosted": sheet.kind is SheetKind.HOSTED,
        "rules": encode_rules(sheet.rules),
        "piles": json.dumps(rekeyed(sheet.piles, ids)),
        "kind": sheet.kind.value,
        "deleted": sheet.deleted,
        **encode_columns(kept | {key: each for key, each in columns.items() if key in used}),
    }
    _put(db, "sheets", {"started": started}, values)


def read_columns(db: sqlite3.Connection) -> dict[str, SheetColumns]:
    """Of each sheet, by when it was started."""
    with decoding():
        return {row["started"]: decode_columns(row) for row in db.execute("SELECT * FROM sheets")}


def write_columns(db: sqlite3.Connection, started: str, columns: SheetColumns) -> None:
    """The rest of the row is no newer for it: in a merge, each column goes by its own time."""
    query = """UPDATE sheets SET columns = :columns, names = :names, renamed = :renamed
        WHERE started = :started"""
    db.execute(query, encode_columns(columns) | {"started": started})


def renamed(columns: SheetColumns, changes: Mapping[str, str]) -> SheetColumns:
    """Those that `changes` has a new name for. A `someone` gets a number that is free."""
    names, changes = [column.name for column in columns.values()], dict(changes)
    for old in (old for old in changes if is_nameless(changes[old])):
        changes[old] = nameless_among(names)
        names.append(changes[old])
    return {
        key: SheetColumn(name, _later_than(column.renamed))
        for key, column in columns.items()
        if (name := with_changes(column.name, changes)) != column.name
    }


def _put(db: sqlite3.Connection, table: str, key: Row, values: Row) -> None:
    """If it differs."""
    same = " AND ".join(f"{name} = :{name}" for name in key)
    old = db.execute(f"SELECT * FROM {table} WHERE {same}", key).fetchone()
    if not old or any(old[name] != value for name, value in values.items()):
        changed = _later_than(old["changed"] if old else "")
        insert(db, table, key | values | {"changed": changed}, "REPLACE")


def _later_than(time: str) -> str:
    """Each version comes after the last, whatever the clock says."""
    with decoding():
        return stamp(after(datetime.now(UTC), moment(time) if time else None))
