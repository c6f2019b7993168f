"""The tables. A table listed here is made where it is missing, and `nerts export` writes it.

A new table or index needs no new format. A change to an old one does, and so does a new preset
or switch, which an older release would take for damage: add a step to `migrations`.

A column declared `UTC TEXT` holds a time as `stamp` writes it, and a `JSON TEXT` one holds JSON.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

APPLICATION_ID = 0x4E525453  # "NRTS"
FORMAT = 4
LARGEST_INTEGER = 2**63 - 1
FIRST_TABLES = {"games", "rounds", "events"}  # that every nerts.db has

TABLES = {
    # `sequence` orders games and rounds by when they were last played, whatever the clock said.
    "games": """(
        id INTEGER PRIMARY KEY,
        started UTC TEXT NOT NULL,
        played UTC TEXT NOT NULL,
        rules JSON TEXT NOT NULL,
        players INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        max_rounds INTEGER,
        finished INTEGER NOT NULL DEFAULT 0,
        totals JSON TEXT,
        winner INTEGER,
        seats JSON TEXT,
        own_seat INTEGER NOT NULL DEFAULT 0,
        sequence INTEGER NOT NULL DEFAULT 0
    )""",
    # From `ended` to `went_out`, the columns sum up a finished round, and are null until it is.
    # They, `assisted` and `at_table` are for the game's `own_seat`; `others` has any other people.
    "rounds": """(
        game INTEGER NOT NULL,
        round INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        level TEXT NOT NULL,
        style TEXT NOT NULL,
        live INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        retried INTEGER NOT NULL,
        clock_ms INTEGER NOT NULL,
        ended UTC TEXT,
        scoring TEXT,
        players INTEGER,
        pace_ms INTEGER,
        player_pace_ms INTEGER,
        scores JSON TEXT,
        margin REAL,
        card_margin REAL,
        went_out INTEGER,
        deal JSON TEXT NOT NULL,
        at_table TEXT NOT NULL DEFAULT 'sorted',
        others JSON TEXT,
        sequence INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, round)
    )""",
    "events": """(
        game INTEGER NOT NULL,
        round INTEGER NOT NULL,
        event INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        move TEXT NOT NULL,
        landed INTEGER NOT NULL,
        PRIMARY KEY (game, round, event)
    ) WITHOUT ROWID""",
    # The ratings are the player's, and null unless the attempt moved them.
    "attempts": """(
        id INTEGER PRIMARY KEY,
        puzzle TEXT NOT NULL,
        started UTC TEXT NOT NULL,
        mode TEXT NOT NULL,
        day TEXT,
        themes JSON TEXT NOT NULL,
        puzzle_rating INTEGER NOT NULL,
        grade TEXT NOT NULL,
        finished INTEGER NOT NULL,
        rating_before INTEGER,
        rating_after INTEGER,
        UNIQUE (puzzle, started, mode)
    )""",
    # Kept as earlier releases wrote it. What comes back is worked out from `attempts`.
    "repetitions": """(
        puzzle TEXT PRIMARY KEY,
        stability REAL NOT NULL,
        difficulty REAL NOT NULL,
        reviewed UTC TEXT NOT NULL,
        due UTC TEXT NOT NULL
    )""",
    # Days that count for the streak. `opened` is local time with its offset, as `day` is local.
    "days": "(day TEXT PRIMARY KEY, opened TEXT NOT NULL)",
    "rushes": """(
        id INTEGER PRIMARY KEY,
        started UTC TEXT NOT NULL UNIQUE,
        solved INTEGER NOT NULL
    )""",
    # Answers in the seeing drills. Those of rounds are in each review's `speed`.
    "sightings": """(
        id INTEGER PRIMARY KEY,
        answered UTC TEXT NOT NULL,
        drill TEXT NOT NULL,
        at_table TEXT NOT NULL,
        pattern TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        seen INTEGER NOT NULL
    )""",
    # The puzzle that each kind of drill has asked, and has had no answer to.
    "waiting": "(mode TEXT PRIMARY KEY, puzzle TEXT)",
    # `exercise` is the one to go on with, from 0.
    "lessons": "(lesson TEXT PRIMARY KEY, exercise INTEGER NOT NULL, finished INTEGER NOT NULL)",
    # `planned` is local time with its offset; `before` holds the player's figures at that time.
    "workouts": """(
        day TEXT PRIMARY KEY,
        planned TEXT NOT NULL,
        seed INTEGER NOT NULL,
        steps JSON TEXT NOT NULL,
        before JSON TEXT NOT NULL
    )""",
    # `digest` tells whether the round has changed since; `ended` is the round's, as it was then.
    "reviews": """(
        game INTEGER NOT NULL,
        round INTEGER NOT NULL,
        digest TEXT NOT NULL,
        ended UTC TEXT,
        themes JSON TEXT NOT NULL,
        spaces_made INTEGER NOT NULL,
        spaces_due INTEGER NOT NULL,
        speed JSON TEXT NOT NULL,
        luck REAL,
        PRIMARY KEY (game, round)
    )""",
    # `puzzle` is an id, as in `attempts`, for a mistake that is clear enough to practise.
    "findings": """(
        game INTEGER NOT NULL,
        round INTEGER NOT NULL,
        finding INTEGER NOT NULL,
        event INTEGER NOT NULL,
        time_ms INTEGER NOT NULL,
        theme TEXT NOT NULL,
        loss REAL NOT NULL,
        error REAL NOT NULL,
        passed INTEGER NOT NULL,
        for_ms INTEGER NOT NULL,
        puzzle TEXT,
        played JSON TEXT NOT NULL,
        better JSON TEXT NOT NULL,
        position JSON TEXT NOT NULL,
        PRIMARY KEY (game, round, finding)
    )""",
    # Score sheets. `columns` has an id for each of `names`: see `encoding/sheet_columns.py`.
    # `piles` has the Nerts cards of those who are still playing.
    "sheets": """(
        started UTC TEXT PRIMARY KEY,
        changed UTC TEXT NOT NULL,
        hosted INTEGER NOT NULL,
        rules JSON TEXT NOT NULL,
        names JSON TEXT NOT NULL,
        piles JSON TEXT NOT NULL,
        renamed JSON TEXT NOT NULL,
        columns JSON TEXT,
        kind TEXT NOT NULL DEFAULT 'pad',
        deleted INTEGER NOT NULL DEFAULT 0
    )""",
    # `sheet` is when that was `started`. A round that was taken back has no `entries`.
    "sheet_rounds": """(
        sheet UTC TEXT NOT NULL,
        played UTC TEXT NOT NULL,
        changed UTC TEXT NOT NULL,
        entries JSON TEXT NOT NULL,
        duration_ms INTEGER,
        PRIMARY KEY (sheet, played)
    )""",
    # How many changes each run of nerts has made: see `safety/sittings.py`. It is not exported.
    "sittings": "(sitting TEXT PRIMARY KEY, changes INTEGER NOT NULL)",
}

INDEXES = {
    "findings_by_puzzle": "findings (puzzle)",
    "sightings_by_pattern": "sightings (pattern, answered)",
    "reviews_by_time": "reviews (ended)",
    "dailies": "attempts (day) WHERE day NOT NULL",
    "games_in_sequence": "games (sequence)",
    "games_by_seed": "games (seed)",
    "unfinished_games": "games (sequence) WHERE NOT finished",
    "first_rounds": "rounds (level, sequence) WHERE round = 1",
    "rounds_by_table": "rounds (at_table, live, assisted, sequence) WHERE ended NOT NULL",
    # However much solitaire is stored, the `auto` level need not step over it.
    "races_by_table": "rounds (at_table, level, live, assisted, sequence) WHERE players > 1",
}

_TYPES: dict[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (int, float)}


class Column(NamedTuple):
    """A table's column, as it is declared."""

    declared: str
    required: bool
    default: str | None

    @property
    def sql(self) -> str:
        default = f" DEFAULT {self.default}" if self.default else ""
        return f"{self.declared}{' NOT NULL' if self.required else ''}{default}"

    @property
    def is_time(self) -> bool:
        return "UTC" in self.declared

    @property
    def is_json(self) -> bool:
        return "JSON" in self.declared

    def takes(self, value: object) -> bool:
        if value is None:
            return not self.required
        return isinstance(value, _TYPES.get(self.declared, (str,)))


def columns(table: str) -> dict[str, Column]:
    """Returns a table's columns, as this release makes them."""
    return columns_in(TABLES[table])


@cache
def columns_in(definition: str) -> dict[str, Column]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.execute(f"CREATE TABLE model {definition}")
        rows = model.execute("PRAGMA table_info(model)")
        return {
            name: Column(declared, bool(not_null or key), default)
            for _, name, declared, not_null, default, key in rows
        }


def is_ours(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and format_of(db) > 0


def format_of(db: sqlite3.Connection) -> int:
    """Returns the file's format number, which is 0 if it has no tables yet."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def names_in(db: sqlite3.Connection) -> set[str]:
    """Returns the names of the file's tables and indexes."""
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}


def columns_of(db: sqlite3.Connection, table: str) -> dict[str, str]:
    """Returns the declared type of each column that a table has in this file."""
    return dict(map(tuple, db.execute("SELECT name, type FROM pragma_table_info(?)", (table,))))


def put_in_sequence(db: sqlite3.Connection, rounds: Iterable[int]) -> None:
    """Numbers the rounds with these rowids in this order, and each game as its latest round."""
    query = "UPDATE rounds SET sequence = ?1 WHERE rowid = ?2 AND sequence != ?1"
    db.executemany(query, enumerate(rounds, start=1))
    latest = "SELECT coalesce(max(sequence), 0) FROM rounds WHERE game = id"
    db.execute(f"UPDATE games SET sequence = ({latest})")


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    """Returns a time as it is stored: in UTC, to the microsecond."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def to_the_ms(time: str) -> str:
    """Cuts a stored time to the millisecond, which is all that some other programs keep."""
    return time[: len("2027-03-01T12:00:00.000")]
