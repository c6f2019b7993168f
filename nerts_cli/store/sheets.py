"""Finding, saving and changing score sheets. Their rows are in `encoding/sheets.py`."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from nerts_cli.engine.rules import Rules
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import is_nameless, key_of
from nerts_cli.people.sheet import Sheet, SheetKind, SheetRound, after
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.sheets import (
    read_as_stored,
    read_columns,
    read_sheets,
    renamed,
    without_taken_back,
    write_columns,
    write_sheet,
)


def load_sheets(store: Store) -> list[Sheet]:
    """Loads every sheet, the oldest first."""
    return store.read(read_sheets, [])


def numbered(sheets: Sequence[Sheet]) -> dict[str, Sheet]:
    """Returns the sheets played with real cards, by their names in `nerts history`, such as s1."""
    real = (s for s in sheets if (s.rounds or s.deleted) and s.kind is not SheetKind.HOSTED)
    return {f"s{number}": sheet for number, sheet in enumerate(real, start=1) if sheet.rounds}


def latest_on_pad(sheets: Sequence[Sheet]) -> Sheet | None:
    """Returns the latest sheet that the score pad can change. It may have no rounds yet."""
    return next((s for s in reversed(sheets) if s.names and s.is_for_pad), None)


def save_sheet(store: Store, sheet: Sheet, before: Sheet | None = None) -> bool:
    """Tries once to save a sheet, and says whether it did.

    Rounds that it had `before` and now lacks are taken back.
    """
    return store.write(lambda db: write_sheet(db, sheet, before))


def save_or_queue_sheet(store: Store, sheet: Sheet, before: Sheet | None = None) -> bool:
    """Like `save_sheet`, but a failed save is tried again later, as typed scores have no copy."""
    return store.keep(lambda db: write_sheet(db, sheet, before))


def refreshed(store: Store, sheet: Sheet) -> Sheet:
    """Reloads a sheet that another copy may have changed. It keeps rounds lost to damage."""
    for stored in store.read(lambda db: read_as_stored(db, sheet.started), []):
        rounds = {played.played: played for played in (*sheet.rounds, *stored.rounds)}
        in_order = tuple(rounds[time] for time in sorted(rounds))
        names = dict.fromkeys([*stored.names, *(name for r in in_order for name in r.entries)])
        return without_taken_back(replace(stored, names=(*names,), rounds=in_order))
    return sheet


def rename_on_sheets(store: Store, old: str, new: str) -> bool:
    """Renames a person on every sheet. Somebody who becomes nameless is no longer playing."""

    def work(db: sqlite3.Connection) -> None:
        for sheet in read_sheets(db) if is_nameless(new) else ():
            for name in (name for name in sheet.nerts_sizes if key_of(name) == key_of(old)):
                write_sheet(db, sheet.without_player(name))
        for started, columns in read_columns(db).items():
            if changed := renamed(columns, {key_of(old): new}):
                write_columns(db, started, columns | changed)

    return store.write(work)


def add_hosted_round(
    store: Store, started: datetime, ended: datetime, rules: Rules, entries: Mapping[str, Entry]
) -> bool:
    """Adds a round to the sheet of a hosted game, which is known by when it `started`.

    The people then count in `nerts people`, and can be renamed or forgotten without touching the
    game's record, which alone is listed in the history. `entries` are in the order of the seats.
    The player is `names.ME`, a pair is `Mum/Dad`, and a seat that is not to be remembered, such as
    a virtual rival's, is `names.someone(n)`. A second call with the same `ended` takes the place
    of the first.
    """

    def work(db: sqlite3.Connection) -> None:
        key = after(started, None)
        sheet = next(iter(read_as_stored(db, key)), Sheet(key, rules, kind=SheetKind.HOSTED))
        seated = (each for played in sheet.rounds for each in enumerate(played.entries))
        new_names = {seat: name for seat, name in seated if name in sheet.renamed}
        named = {
            name if is_nameless(name) else new_names.get(seat, name): entry
            for seat, (name, entry) in enumerate(entries.items())
        }
        names = tuple(dict.fromkeys([*sheet.names, *named]))
        piles = {name: entry.dealt for name, entry in named.items()}
        rounds = (SheetRound(after(ended, None), rules, named),)
        write_sheet(db, replace(sheet, names=names, nerts_sizes=piles, rounds=rounds))

    return len(entries) < 2 or store.keep(work)
