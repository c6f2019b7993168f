"""Merging score sheets: of each sheet, each round and each name, the version changed last."""

import sqlite3
from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from nerts_cli.people.names import is_nameless, key_of, members
from nerts_cli.people.sheet import Sheet, SheetKind
from nerts_cli.people.spreadsheet.matching import as_one, names_here
from nerts_cli.store.encoding.sheet_columns import SheetColumns, stored_entries
from nerts_cli.store.encoding.sheets import (
    read_columns,
    read_sheets,
    renamed,
    write_columns,
    write_sheet,
)
from nerts_cli.store.merging.training import take_rows
from nerts_cli.store.schema import stamp


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    mine, others = read_columns(ours), read_columns(theirs)
    for own, copy in _copies(ours, theirs):
        started = stamp(own.started)
        others[started] = _under_our_ids(own, mine[started], copy, others[stamp(copy.started)])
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


def _files(db: sqlite3.Connection) -> dict[datetime, Sheet]:
    return {sheet.started: sheet for sheet in read_sheets(db) if sheet.kind is SheetKind.FILE}


def _copies(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> list[tuple[Sheet, Sheet]]:
    """Returns our sheet and theirs, for each file that the two histories read separately."""
    mine, others, pairs = _files(ours), _files(theirs), []
    unmatched = [own for own in mine.values() if own.started not in others]
    for copy in (copy for copy in others.values() if copy.started not in mine):
        if own := next((each for each in unmatched if as_one(each, copy)), None):
            unmatched.remove(own)
            pairs.append((own, copy))
    return pairs


def _under_our_ids(
    own: Sheet, own_columns: SheetColumns, copy: Sheet, copy_columns: SheetColumns
) -> SheetColumns:
    """Returns a copy's columns under our ids, so that its new names count for our sheet."""
    there = {column.name: column for column in copy_columns.values()}
    names = names_here(own, copy) | {new: old for old, new in names_here(copy, own).items()}
    twins = {key: there.get(names.get(column.name, "")) for key, column in own_columns.items()}
    return {key: twin for key, twin in twins.items() if twin}


def _leave_out_copies(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Drops their copy of a file that both have read. Ours gains only the rows that it lacks."""
    mine, taken = _files(ours), Counter[str]()
    for started, copy in _files(theirs).items():
        if started in mine and as_one(mine[started], copy):
            # Each may have read the same new rows, at times of its own.
            _leave_out_rounds(theirs, copy, mine[started])
    for own, copy in _copies(ours, theirs):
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
