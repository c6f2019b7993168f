"""Merging score sheets: of each sheet, each round and each name, the version changed last."""

import sqlite3
from collections import Counter
from collections.abc import Mapping

from nerts_cli.people.names import is_nameless, key_of, members
from nerts_cli.people.sheet import Kind, Sheet
from nerts_cli.people.spreadsheet.matching import as_one
from nerts_cli.store.merging.training import take_rows
from nerts_cli.store.schema import stamp
from nerts_cli.store.sheet_columns import SheetColumns, stored_entries
from nerts_cli.store.sheet_rows import (
    read_columns,
    read_sheets,
    renamed,
    write_columns,
    write_sheet,
)


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    mine, others = read_columns(ours), read_columns(theirs)
    taken = Counter(names=_follow_names(ours, mine, others))
    _follow_names(theirs, others, mine)
    taken += _leave_out_copies(ours, theirs)
    mine, others = read_columns(ours), read_columns(theirs)
    as_new = "changed >= :changed"
    taken += take_rows(ours, theirs, "sheets", f"started = :started AND {as_new}")
    taken += take_rows(
        ours, theirs, "sheet_rounds", f"sheet = :sheet AND played = :played AND {as_new}"
    )
    # The version of a sheet that stands may lack somebody who is in the other's rounds.
    for started, columns in read_columns(ours).items():
        if lacking := (either := mine.get(started, {}) | others.get(started, {})).keys() - columns:
            used = [key for entries in stored_entries(ours, started).values() for key in entries]
            if found := {key: either[key] for key in used if key in lacking}:
                write_columns(ours, started, columns | found)
    return taken


def _follow_names(
    db: sqlite3.Connection, own: Mapping[str, SheetColumns], other: Mapping[str, SheetColumns]
) -> int:
    """Takes the `other` history's later names, also for columns that it has never seen.

    Returns how many people that renames.
    """
    later = {
        started: {
            key: new
            for key, new in other.get(started, {}).items()
            if key in columns and new.renamed > columns[key].renamed
        }
        for started, columns in own.items()
    }
    changes = {
        key_of(old): new
        for started, columns in later.items()
        for key, column in columns.items()
        for old, new in zip(members(own[started][key].name), members(column.name), strict=False)
        if old != new and not is_nameless(old)
    }
    for started, columns in own.items():
        here = {key_of(person) for each in columns.values() for person in members(each.name)}
        # Where both names are on a sheet already, they may be two people.
        safe = {o: n for o, n in changes.items() if key_of(n) not in here - {o} or is_nameless(n)}
        unseen = renamed(columns, safe).items()
        changed = {key: new for key, new in unseen if key not in other.get(started, {})}
        if changed := changed | later[started]:
            write_columns(db, started, columns | changed)
    return len(changes)


def _leave_out_copies(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Where both have read one file, ours stands, and gains only the rows that it lacks."""
    mine, others = (
        {sheet.started: sheet for sheet in read_sheets(db) if sheet.kind is Kind.FILE}
        for db in (ours, theirs)
    )
    unmatched, taken = [own for own in mine.values() if own.started not in others], Counter[str]()
    for copy in others.values():
        if own := mine.get(copy.started):
            if as_one(own, copy):  # each may have read the same new rows, at times of its own
                _leave_out_rounds(theirs, copy, own)
        elif own := next((each for each in unmatched if as_one(each, copy)), None):
            unmatched.remove(own)
            write_sheet(ours, both := as_one(own, copy) or own)
            taken["sheet_rounds"] += len(both.rounds) - len(own.rounds)
            theirs.execute("DELETE FROM sheets WHERE started = ?", (stamp(copy.started),))
            theirs.execute("DELETE FROM sheet_rounds WHERE sheet = ?", (stamp(copy.started),))
    return taken


def _leave_out_rounds(theirs: sqlite3.Connection, copy: Sheet, own: Sheet) -> None:
    doubled = {each.played for each in copy.rounds[: len(own.rounds)]}
    for played in doubled - {each.played for each in own.rounds}:
        query = "DELETE FROM sheet_rounds WHERE sheet = ? AND played = ?"
        theirs.execute(query, (stamp(copy.started), stamp(played)))
