"""Reads and writes the rows of score sheets.

Each round has its own row, so that two copies or machines can add to one sheet. A sheet's
"columns" are its players, as on paper, and not columns of the database.
"""

import json
import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import Any

from nerts_cli.engine.rules import RANGES, STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.notation.paces import SLOWEST_PACE_MS
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import is_nameless, key_of, nameless_among, with_changes
from nerts_cli.people.sheet import Sheet, SheetKind, SheetRound, after
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding.deals import decode_rules, encode_rules
from nerts_cli.store.encoding.sheet_columns import (
    SheetColumn,
    SheetColumns,
    decode_columns,
    encode_columns,
    names_by_id,
    rekeyed,
    stored_entries,
)
from nerts_cli.store.encoding.values import milliseconds, moment, within
from nerts_cli.store.rows import Row, insert
from nerts_cli.store.schema import stamp

_MOST_POINTS = 10_000  # in a round
_PILE = RANGES["nerts_size"]


def read_sheets(db: sqlite3.Connection) -> list[Sheet]:
    """Reads every sheet, the oldest first."""
    return [without_taken_back(sheet) for sheet in read_as_stored(db)]


def read_as_stored(db: sqlite3.Connection, started: datetime | None = None) -> list[Sheet]:
    """Reads every sheet, or the one `started` then, with the rounds that were taken back."""
    only, rounds = (started and stamp(started),), defaultdict(list)
    query = "SELECT * FROM {0} WHERE ?1 IS NULL OR {1} = ?1 ORDER BY {2}"
    for row in db.execute(query.format("sheet_rounds", "sheet", "played"), only):
        rounds[row["sheet"]].append(row)
    sheets = db.execute(query.format("sheets", "started", "started"), only).fetchall()
    return [decode_sheet(row, rounds[row["started"]]) for row in sheets]


def without_taken_back(sheet: Sheet) -> Sheet:
    return replace(sheet, rounds=tuple(played for played in sheet.rounds if played.entries))


def write_sheet(db: sqlite3.Connection, sheet: Sheet, before: Sheet | None = None) -> None:
    """Writes a sheet, and takes back the rounds that it had `before` and now lacks.

    Any other rounds that are stored stay.
    """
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
        "piles": json.dumps(rekeyed(sheet.nerts_sizes, ids)),
        "kind": sheet.kind.value,
        "deleted": sheet.deleted,
        **encode_columns(kept | {key: each for key, each in columns.items() if key in used}),
    }
    _put(db, "sheets", {"started": started}, values)


def read_columns(db: sqlite3.Connection) -> dict[str, SheetColumns]:
    """Reads the columns of each sheet, by when it was started."""
    with decoding():
        return {row["started"]: decode_columns(row) for row in db.execute("SELECT * FROM sheets")}


def write_columns(db: sqlite3.Connection, started: str, columns: SheetColumns) -> None:
    """Writes a sheet's columns but leaves `changed`: in a merge, each column has its own time."""
    query = """UPDATE sheets SET columns = :columns, names = :names, renamed = :renamed
        WHERE started = :started"""
    db.execute(query, encode_columns(columns) | {"started": started})


def renamed(columns: SheetColumns, changes: Mapping[str, str]) -> SheetColumns:
    """Returns the columns that `changes` renames. A `someone` gets a number that is free."""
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
    """Writes a row if it differs from the stored one, and notes when it changed."""
    same = " AND ".join(f"{name} = :{name}" for name in key)
    old = db.execute(f"SELECT * FROM {table} WHERE {same}", key).fetchone()
    if not old or any(old[name] != value for name, value in values.items()):
        changed = _later_than(old["changed"] if old else "")
        insert(db, table, key | values | {"changed": changed}, "REPLACE")


def _later_than(time: str) -> str:
    """Returns a time for a new version that is after the last, whatever the clock says."""
    with decoding():
        return stamp(after(datetime.now(UTC), moment(time) if time else None))


def decode_sheet(row: sqlite3.Row, rounds: Iterable[sqlite3.Row] = ()) -> Sheet:
    """Builds a sheet from its rows, with any round that was taken back and so has no entries."""
    with decoding():
        rules, columns = decode_rules(row["rules"]), decode_columns(row)
        played = [decode_round(each, rules) for each in rounds]
        names = names_by_id(columns, (each.entries for each in played))
        piles = json.loads(row["piles"]).items()
        return Sheet(
            started=moment(row["started"]),
            rules=rules,
            names=tuple(dict.fromkeys(names.values())),
            nerts_sizes={names[key]: within(cards, *_PILE) for key, cards in piles},
            rounds=tuple(replace(r, entries=rekeyed(r.entries, names)) for r in played),
            kind=SheetKind(row["kind"]),
            renamed=frozenset(names[key] for key, column in columns.items() if column.renamed),
            deleted=bool(row["deleted"]),
        )


def decode_round(row: sqlite3.Row, rules: Rules = STANDARD) -> SheetRound:
    """Builds a round from its row. Its entries are keyed by the ids of their columns."""
    entries = {key: _entry(stored) for key, stored in json.loads(row["entries"]).items()}
    duration_ms = row["duration_ms"] and milliseconds(row["duration_ms"])
    return SheetRound(moment(row["played"]), rules, entries, duration_ms)


def _entry(stored: dict[str, Any]) -> Entry:
    return Entry(
        dealt=within(stored["dealt"], *_PILE),
        points=within(stored["points"], -_MOST_POINTS, _MOST_POINTS),
        up=within(stored["up"], 0, 52) if "up" in stored else None,
        left=within(stored["left"], 0, _PILE[1]) if "left" in stored else None,
        kings=within(stored["kings"], 0, 4) if "kings" in stored else None,
        out=bool(stored.get("out")),
        pace_ms=within(stored["pace_ms"], 1, SLOWEST_PACE_MS) if "pace_ms" in stored else None,
        style=style if (style := stored.get("style")) in STYLES else None,
    )
