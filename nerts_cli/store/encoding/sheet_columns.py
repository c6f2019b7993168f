"""A score sheet's columns. Only they have names: its rounds and piles refer to them by id.

So a new name holds for every round, even for one that comes from another machine later.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

from nerts_cli.people.names import key_of, members, nameless_among
from nerts_cli.store.damage import NONSENSE
from nerts_cli.store.rows import Row
from nerts_cli.store.schema import stamp


class SheetColumn(NamedTuple):
    """The heading of one player's column on a score sheet."""

    name: str
    renamed: str = ""  # when it last was, as a stored time


SheetColumns = dict[str, SheetColumn]  # by id, in the sheet's order


def decode_columns(row: sqlite3.Row | Row) -> SheetColumns:
    renamed = {
        key: stamp(datetime.fromisoformat(time)) for key, time in json.loads(row["renamed"]).items()
    }
    both = zip(json.loads(row["columns"]), json.loads(row["names"]), strict=True)
    return {_text(key): SheetColumn(_text(name), renamed.get(key, "")) for key, name in both}


def encode_columns(columns: SheetColumns) -> Row:
    return {
        "columns": json.dumps([*columns]),
        "names": json.dumps([column.name for column in columns.values()]),
        "renamed": json.dumps({key: each.renamed for key, each in columns.items() if each.renamed}),
    }


def names_by_id(columns: SheetColumns, rounds: Iterable[Collection[str]]) -> dict[str, str]:
    """Returns the name to show for each column.

    Columns of one name are one person. If two met in a round, the second is `someone`.
    """
    tables, given = dict.fromkeys(map(tuple, rounds)), [each.name for each in columns.values()]
    names: dict[str, str] = {}
    for key in dict.fromkeys([*columns, *(key for table in tables for key in table)]):
        name = columns[key].name if key in columns else ""
        twins = [other for other in names if key_of(names[other]) == key_of(name)]
        if not name or any(key in table and twin in table for twin in twins for table in tables):
            names[key] = nameless_among([*given, *names.values()])
        else:
            names[key] = names[twins[0]] if twins else name
    return names


def stored_entries(db: sqlite3.Connection, started: str) -> dict[str, dict[str, Any]]:
    """Reads the undecoded entries of each round of a sheet, by when it was played."""
    query = "SELECT played, entries FROM sheet_rounds WHERE sheet = ? ORDER BY played"
    return {played: dict(json.loads(entries)) for played, entries in db.execute(query, (started,))}


def names_on_sheets(db: sqlite3.Connection) -> dict[str, dict[str, str]]:
    """Returns `names_by_id` for each sheet, by when it was started."""
    return {
        row["started"]: names_by_id(
            decode_columns(row), stored_entries(db, row["started"]).values()
        )
        for row in db.execute("SELECT * FROM sheets").fetchall()
    }


def refer_by_id(db: sqlite3.Connection) -> None:
    """Replaces names with ids in rows such as an export's. The checks find any that is left."""

    def by_id(text: str) -> str:
        return json.dumps(rekeyed(json.loads(text), ids))

    for row in db.execute("SELECT rowid, * FROM sheets").fetchall():
        with suppress(*NONSENSE):
            ids = {column.name: key for key, column in reversed(decode_columns(row).items())}
            query = "SELECT rowid, entries FROM sheet_rounds WHERE sheet = ?"
            for place, entries in db.execute(query, (row["started"],)).fetchall():
                with suppress(*NONSENSE):
                    query = "UPDATE sheet_rounds SET entries = ? WHERE rowid = ?"
                    db.execute(query, (by_id(entries), place))
            query = "UPDATE sheets SET piles = ? WHERE rowid = ?"
            db.execute(query, (by_id(row["piles"]), row["rowid"]))


def give_ids(db: sqlite3.Connection) -> None:
    """Gives an id to each column of the sheets of format 3.

    An id is made from where its column first has a score, so two machines give it the same one,
    whatever each calls that person.
    """
    for row in db.execute("SELECT rowid, * FROM sheets").fetchall():
        with suppress(*NONSENSE):
            places = dict.fromkeys([*json.loads(row["names"]), *json.loads(row["piles"])], "")
            query = "SELECT played, entries FROM sheet_rounds WHERE sheet = ? ORDER BY played"
            for played, entries in db.execute(query, (row["started"],)).fetchall():
                with suppress(*NONSENSE):
                    for seat, name in enumerate(dict(json.loads(entries))):
                        places[name] = places.get(name) or f"{played} {seat}"
            new_names, columns = {*json.loads(row["renamed"]).values()}, SheetColumns()
            for number, (name, place) in enumerate(places.items()):
                key = crc32((place or f"{row['changed']} column {number}").encode())
                renamed = row["changed"] if new_names & {*members(name)} else ""
                columns[f"{key:08x}"] = SheetColumn(name, renamed)
            query = """UPDATE sheets SET columns = :columns, names = :names, renamed = :renamed
                WHERE rowid = :place"""
            db.execute(query, encode_columns(columns) | {"place": row["rowid"]})


def rekeyed(values: Mapping[str, Any], keys: Mapping[str, str]) -> dict[str, Any]:
    """Returns `values` with its keys changed from ids to names, or back."""
    return {keys.get(key, key): value for key, value in values.items()}


def _text(name: str) -> str:
    if not name.strip().encode():  # which also fails for what is no text, or half a character
        raise ValueError("no name")
    return name
