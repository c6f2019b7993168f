"""The tables. A table listed here is made where it is missing, and `nerts export` writes it.

A new table or index needs no new format. A change to an old one does, and so does a new preset
or switch, which an older release would take for damage: add a step to `MIGRATIONS`.

Times are UTC, as `now` writes them; a column declared `JSON TEXT` holds JSON.
"""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

APPLICATION_ID = 0x4E525453  # "NRTS"

# The statements that take a file from format 1 to 2, from 2 to 3, and so on.
MIGRATIONS = [["ALTER TABLE games ADD COLUMN seats JSON TEXT"]]
# The columns that those have added, at the ends of their tables. In an older row they are null.
ADDED_COLUMNS = {"games": ("seats",)}

TABLES = {
    "games": """(
        id INTEGER PRIMARY KEY,
        started TEXT NOT NULL,
        played TEXT NOT NULL,
        rules JSON TEXT NOT NULL,
        players INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        max_rounds INTEGER,
        finished INTEGER NOT NULL DEFAULT 0,
        totals JSON TEXT,
        winner INTEGER,
        seats JSON TEXT
    )""",
    # From `ended` on, the columns sum up a finished round, and are null until it is.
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
        ended TEXT,
        scoring TEXT,
        players INTEGER,
        pace_ms INTEGER,
        player_pace_ms INTEGER,
        scores JSON TEXT,
        margin REAL,
        card_margin REAL,
        went_out INTEGER,
        deal JSON TEXT NOT NULL,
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
        started TEXT NOT NULL,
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
    "repetitions": """(
        puzzle TEXT PRIMARY KEY,
        stability REAL NOT NULL,
        difficulty REAL NOT NULL,
        reviewed TEXT NOT NULL,
        due TEXT NOT NULL
    )""",
    # Days that count for the streak. `opened` is local time with its offset, as `day` is local.
    "days": "(day TEXT PRIMARY KEY, opened TEXT NOT NULL)",
    "rushes": """(
        id INTEGER PRIMARY KEY,
        started TEXT NOT NULL UNIQUE,
        solved INTEGER NOT NULL
    )""",
    # Answers in the spot drill of format 1, which knew four patterns. They are only read.
    "spots": """(
        id INTEGER PRIMARY KEY,
        answered TEXT NOT NULL,
        pattern TEXT NOT NULL,
        time_ms INTEGER NOT NULL,
        correct INTEGER NOT NULL
    )""",
    # Answers in the seeing drills. Those of rounds are in each review's `speed`.
    "sightings": """(
        id INTEGER PRIMARY KEY,
        answered TEXT NOT NULL,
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
        ended TEXT,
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
}

# What the `deal` of a round at a real table holds. Unlike `json_extract`, looking for it as text
# cannot fail on a damaged row.
REAL_MARK = '"table": "real"'
IS_REAL = f"(instr(deal, '{REAL_MARK}') > 0)"

INDEXES = {
    "findings_by_puzzle": "findings (puzzle)",
    "sightings_by_pattern": "sightings (pattern, answered)",
    "spots_by_pattern": "spots (pattern, answered)",
    "reviews_by_time": "reviews (ended)",
    "games_by_time": "games (played)",
    "unfinished_games": "games (played) WHERE NOT finished",
    "first_rounds": "rounds (level) WHERE round = 1",
    "rounds_by_table": f"rounds ({IS_REAL}, live, assisted, ended)",
    # However much solitaire is stored, the `auto` level need not step over it.
    "races_by_table": f"rounds ({IS_REAL}, level, live, assisted, ended) WHERE players > 1",
}


_TYPES: dict[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (int, float), "BLOB": (bytes,)}


class Column(NamedTuple):
    declared: str
    required: bool

    @property
    def is_json(self) -> bool:
        return "JSON" in self.declared

    def takes(self, value: object) -> bool:
        if value is None:
            return not self.required
        return isinstance(value, _TYPES.get(self.declared, (str,)))


def columns(table: str) -> dict[str, Column]:
    """As this release makes them."""
    return _columns(TABLES[table])


@cache
def _columns(definition: str) -> dict[str, Column]:
    with closing(sqlite3.connect(":memory:")) as model:
        model.execute(f"CREATE TABLE model {definition}")
        return {
            name: Column(declared, bool(not_null or key))
            for _, name, declared, not_null, _, key in model.execute("PRAGMA table_info(model)")
        }


def is_ours(db: sqlite3.Connection) -> bool:
    return db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID and format_of(db) > 0


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def format_of(db: sqlite3.Connection) -> int:
    """0 for a file that has no tables yet."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def names_in(db: sqlite3.Connection) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}


def columns_of(db: sqlite3.Connection, table: str) -> dict[str, str]:
    """Each column's declared type."""
    return dict(map(tuple, db.execute("SELECT name, type FROM pragma_table_info(?)", (table,))))


def is_up_to_date(db: sqlite3.Connection) -> bool:
    return format_of(db) == current_format() and names_in(db) >= {*TABLES, *INDEXES}


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """All in one transaction, so a crash leaves the old format whole."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[(format_of(db) or current_format()) - 1 :]:
            for statement in step:
                db.execute(statement)
        for name, definition in TABLES.items():
            db.execute(f"CREATE TABLE IF NOT EXISTS {name} {definition}")
        for name, definition in INDEXES.items():
            db.execute(f"CREATE INDEX IF NOT EXISTS {name} ON {definition}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {current_format()}")


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")
