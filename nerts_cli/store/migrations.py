"""The steps from each format to the next, for the store's own file and for imported ones."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nerts_cli.store import schema

# Tables that an earlier format had. Their rows are read, and `fill` moves them.
RETIRED = {
    "spots": """(
        id INTEGER PRIMARY KEY,
        answered TEXT NOT NULL,
        pattern TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        correct INTEGER NOT NULL
    )"""
}
# The first spot drill did not note where the card came from or went, so its answer counts for both.
_SPOT_PATTERNS = {"nerts": ("nerts-up", "nerts-pile"), "foundation": ("waste-up", "pile-up")}


class Migration(NamedTuple):
    """The step to one format: the columns that it adds, and the work that fills them."""

    columns: dict[str, tuple[str, ...]]  # that it adds at the end of each table
    fill: Callable[[sqlite3.Connection], None] = lambda db: None


def _fill_format_3(db: sqlite3.Connection) -> None:
    for place, deal in db.execute("SELECT rowid, deal FROM rounds").fetchall():
        with suppress(ValueError, TypeError, LookupError):  # it names none, or is damaged
            table = json.loads(deal)["table"]
            db.execute("UPDATE rounds SET at_table = ? WHERE rowid = ?", (str(table), place))
    _number_rounds(db)
    for _, answered, name, time_ms, correct in db.execute("SELECT * FROM spots").fetchall():
        for pattern in _SPOT_PATTERNS.get(name, (name,)):
            # It was timed with the second that it takes to look over a new table.
            db.execute(
                """INSERT INTO sightings (answered, drill, at_table, pattern, time_ms, seen)
                VALUES (?, 'spot', 'sorted', ?, min(max(? - 1000, 300), 30000), ?)""",
                (answered, pattern, time_ms, correct),
            )


def _number_rounds(db: sqlite3.Connection) -> None:
    """Orders rounds by time. One that a wrong clock put in the future precedes the next dealt."""
    query = """SELECT rounds.rowid, coalesce(ended, played) FROM rounds JOIN games ON id = game
        ORDER BY rounds.rowid DESC"""
    times, now = [], schema.now()
    next_dealt = now
    for place, time in db.execute(query).fetchall():
        next_dealt = str(time) if str(time) <= now else next_dealt
        times.append((next_dealt, place))
    schema.put_in_sequence(db, [place for _, place in sorted(times)])


def _fill_format_4(db: sqlite3.Connection) -> None:
    from nerts_cli.store.encoding.sheet_columns import give_ids, refer_by_id  # seldom needed

    give_ids(db)
    refer_by_id(db)
    # Only a file has rounds from before its sheet was started, or a millisecond apart.
    db.execute("""UPDATE sheets SET kind = 'file' WHERE (
        SELECT min(played) < started
            OR (julianday(max(played)) - julianday(min(played))) * 86400000 BETWEEN 0.5 AND 1.5
        FROM (SELECT played FROM sheet_rounds WHERE sheet = started ORDER BY played LIMIT 2))""")
    db.execute("UPDATE sheets SET kind = 'hosted' WHERE hosted")


STEPS = {
    2: Migration({"games": ("seats",)}),
    3: Migration(
        {"games": ("own_seat", "sequence"), "rounds": ("at_table", "others", "sequence")},
        _fill_format_3,
    ),
    4: Migration(
        {"sheets": ("columns", "kind", "deleted"), "sheet_rounds": ("duration_ms",)}, _fill_format_4
    ),
}


def added_columns(table: str) -> set[str]:
    """Returns the columns of a table that an older file may lack."""
    return {name for step in STEPS.values() for name in step.columns.get(table, ())}


def is_up_to_date(db: sqlite3.Connection) -> bool:
    names = {*schema.TABLES, *schema.INDEXES}
    return schema.format_of(db) == schema.FORMAT and schema.names_in(db) >= names


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Upgrades the file. Call it in a transaction, so that a crash leaves the old one whole."""
    was = schema.format_of(db) or schema.FORMAT
    for step in _steps_after(was):
        for table, names in step.columns.items():
            for name in names if table in schema.names_in(db) else ():
                db.execute(f"ALTER TABLE {table} ADD {name} {schema.columns(table)[name].sql}")
    query = "SELECT name FROM sqlite_master WHERE type = 'index' AND sql NOT NULL"
    for (name,) in db.execute(query).fetchall():
        db.execute('DROP INDEX "{}"'.format(name.replace('"', '""')))
    make_tables(db)
    fill(db, was)
    for name, definition in schema.INDEXES.items():
        db.execute(f"CREATE INDEX {name} ON {definition}")


def make_tables(db: sqlite3.Connection) -> None:
    """Makes the tables that are missing, ready for rows of any format."""
    for name, definition in (schema.TABLES | RETIRED).items():
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} {definition}")
    db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {schema.FORMAT}")


def fill(db: sqlite3.Connection, was: int) -> None:
    """Makes today's rows of those that came from format `was`."""
    for step in _steps_after(was):
        step.fill(db)
    for name in RETIRED:
        db.execute(f"DROP TABLE {name}")


def leave_log(db: sqlite3.Connection) -> None:
    """Turns off the write-ahead log of formats 1 and 2, unless another program has it open."""
    with suppress(sqlite3.OperationalError):
        db.execute("PRAGMA journal_mode = DELETE")


def _steps_after(was: int) -> list[Migration]:
    return [step for reached, step in STEPS.items() if reached > was]
