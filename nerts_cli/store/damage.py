"""Telling a damaged file from one that is merely busy or unwritable, and setting it aside."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from nerts_cli.store import schema

_FIRST_TABLES = {"games", "rounds", "events"}
_LOG_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


class Damaged(Exception):
    """The file holds something that no release wrote."""


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Wrap the code that makes objects of rows in this: a row that makes no sense is damage."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise Damaged(f"{what} makes no sense") from error


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error).startswith(("Could not decode", "unsupported file format"))
    )


def is_busy(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, TimeoutError) or code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def log_of(path: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest changes until the last copy quits."""
    return path.with_name(f"{path.name}-wal")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def has_log(path: Path) -> bool:
    return size_of(log_of(path)) > 0


def has_garbled_log(path: Path) -> bool:
    """SQLite would write over such a log without a word."""
    try:
        with log_of(path).open("rb") as log:
            return log.read(4) not in (b"", *_LOG_MAGIC)
    except FileNotFoundError:
        return False


def check_file(db: sqlite3.Connection, path: Path) -> None:
    """Raises for a file that is cut short or not ours. Its time does not grow with the file."""
    ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if schema.names_in(db) and not (ours and schema.format_of(db) > 0):
        raise Damaged("it is not a nerts database")
    if not has_log(path) and size_of(path) % db.execute("PRAGMA page_size").fetchone()[0]:
        raise Damaged("it is cut short")
    if schema.format_of(db) == schema.current_format():
        with closing(sqlite3.connect(":memory:")) as model:
            schema.bring_up_to_date(model)
            # Other tables may be newer than the file, and are made when it is opened.
            for table in (schema.names_in(db) | _FIRST_TABLES) & schema.TABLES.keys():
                if schema.columns_of(model, table).keys() - schema.columns_of(db, table).keys():
                    raise Damaged(f"its table of {table} is incomplete")


def set_aside(path: Path, log_only: bool = False) -> Path:
    """Renames the database and its log to a name that nothing has, and returns that."""
    stem = f"damaged-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}-{number}.db") for number in count(1))
    aside = next(name for name in names if not name.exists() and not log_of(name).exists())
    if not log_only and path.exists():
        path.rename(aside)
    for ending in ("-wal", "-shm", "-journal"):
        if (companion := Path(f"{path}{ending}")).exists():
            companion.rename(f"{aside}{ending}")
    return aside if aside.exists() else log_of(aside)
