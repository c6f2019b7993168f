"""Score sheets. Each round has a row, so two copies or two machines can add to one sheet."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime

from nerts_cli.engine.rules import Rules
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import key_of
from nerts_cli.people.sheet import Sheet, SheetRound, after
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.decoding import moment
from nerts_cli.store.decoding.sheets import decode_sheet
from nerts_cli.store.encoding import encode_rules
from nerts_cli.store.rows import Row, insert
from nerts_cli.store.schema import stamp


def load_sheets(store: Store) -> list[Sheet]:
    """The oldest first."""
    return store.read(read_sheets, [])


def read_sheets(db: sqlite3.Connection) -> list[Sheet]:
    return [_standing(sheet) for sheet in _read(db)]


def numbered(sheets: Sequence[Sheet]) -> dict[str, Sheet]:
    """Those played with real cards, by what `nerts history` calls them."""
    real = (sheet for sheet in sheets if sheet.rounds and not sheet.hosted)
    return {f"s{number}": sheet for number, sheet in enumerate(real, start=1)}


def latest_on_pad(sheets: Sequence[Sheet]) -> Sheet | None:
    """It may have players and no rounds yet."""
    return next((sheet for sheet in reversed(sheets) if sheet.names and not sheet.hosted), None)


def save_sheet(store: Store, sheet: Sheet, before: Sheet | None = None) -> bool:
    """Rounds that it had `before` and now lacks are taken back. Any others that are stored stay."""
    return store.write(lambda db: _write(db, sheet, before))


def refreshed(store: Store, sheet: Sheet) -> Sheet:
    """As another copy may have changed it. It keeps any round that damage has cost the store."""
    for stored in store.read(lambda db: _read(db, sheet.started), []):
        rounds = {played.played: played for played in (*sheet.rounds, *stored.rounds)}
        in_order = tuple(rounds[time] for time in sorted(rounds))
        names = dict.fromkeys([*stored.names, *(name for r in in_order for name in r.entries)])
        return _standing(replace(stored, names=(*names,), rounds=in_order))
    return sheet


def change_sheets(store: Store, change: Callable[[Sheet], Sheet]) -> bool:
    """All of them, or none if `change` raises."""

    def work(db: sqlite3.Connection) -> None:
        for sheet in read_sheets(db):
            if (changed := change(sheet)) is not sheet:
                _write(db, changed)

    return store.write(work)


def add_hosted_round(
    store: Store, started: datetime, ended: datetime, rules: Rules, entries: Mapping[str, Entry]
) -> bool:
    """Call it after each round of a hosted game, which is known by when it `started`.

    The people then count in `nerts people`, and can be renamed or forgotten without touching the
    game's record, which alone is listed in the history. The player is `names.ME`, a pair is
    `Mum/Dad`, and a seat that is not to be remembered, such as a virtual rival's, is
    `names.someone(n)`. A second call with the same `ended` takes the place of the first.
    """

    def work(db: sqlite3.Connection) -> None:
        key = after(started, None)
        sheet = next(iter(_read(db, key)), Sheet(key, rules, hosted=True))
        spelled = {key_of(name): name for name in sheet.names}
        now = {name: sheet.name_now(name) for name in entries}
        named = {spelled.get(key_of(now[n]), now[n]): entry for n, entry in entries.items()}
        names = tuple(dict.fromkeys([*sheet.names, *named]))
        piles = {name: entry.dealt for name, entry in named.items()}
        rounds = (SheetRound(after(ended, None), rules, named),)
        _write(db, replace(sheet, names=names, piles=piles, rounds=rounds))

    return len(entries) < 2 or store.write(work)


def _read(db: sqlite3.Connection, started: datetime | None = None) -> list[Sheet]:
    only, rounds = (started and stamp(started),), defaultdict(list)
    query = "SELECT * FROM {0} WHERE ?1 IS NULL OR {1} = ?1 ORDER BY {2}"
    for row in db.execute(query.format("sheet_rounds", "sheet", "played"), only):
        rounds[row["sheet"]].append(row)
    sheets = db.execute(query.format("sheets", "started", "started"), only).fetchall()
    return [decode_sheet(row, rounds[row["started"]]) for row in sheets]


def _standing(sheet: Sheet) -> Sheet:
    return replace(sheet, rounds=tuple(played for played in sheet.rounds if played.entries))


def _write(db: sqlite3.Connection, sheet: Sheet, before: Sheet | None = None) -> None:
    started = stamp(sheet.started)
    row = {
        "hosted": sheet.hosted,
        "rules": encode_rules(sheet.rules),
        "names": json.dumps(sheet.names),
        "piles": json.dumps(sheet.piles),
        "renamed": json.dumps(sheet.renamed),
    }
    _put(db, "sheets", {"started": started}, row)
    # A round that is taken back leaves an empty row, or a merge would bring it back.
    taken_back = [replace(played, entries={}) for played in (before.rounds if before else ())]
    for played in {each.played: each for each in (*taken_back, *sheet.rounds)}.values():
        entries = {
            name: {key: value for key, value in asdict(entry).items() if value is not None}
            for name, entry in played.entries.items()
        }
        key = {"sheet": started, "played": stamp(played.played)}
        _put(db, "sheet_rounds", key, {"entries": json.dumps(entries)})


def _put(db: sqlite3.Connection, table: str, key: Row, values: Row) -> None:
    """If it differs. Each version of a row is `changed` after the last, whatever the clock says."""
    same = " AND ".join(f"{name} = :{name}" for name in key)
    old = db.execute(f"SELECT * FROM {table} WHERE {same}", key).fetchone()
    if not old or any(old[name] != value for name, value in values.items()):
        with decoding():
            changed = after(datetime.now(UTC), old and moment(old["changed"]))
        insert(db, table, key | values | {"changed": stamp(changed)}, "REPLACE")
