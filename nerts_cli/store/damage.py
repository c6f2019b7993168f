"""Telling a damaged file from one that is merely busy or unwritable, and setting it aside."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nerts_cli.store import schema

_FIRST_TABLES = {"games", "rounds", "events"}
_LOG_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Damaged(Exception):
    """The file as a whole is not as any release leaves it."""


class BadRow(Exception):
    """A row holds something that no release wrote."""


class Stamp(NamedTuple):
    inode: int
    contents: str  # size and time, which stay the same when the folder is moved


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Wrap the code that makes objects of rows in this, and the store takes out any bad one."""
    try:
        yield
    except NONSENSE as error:
        raise BadRow(f"{what} makes no sense") from error


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error).startswith("unsupported file format")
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


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return Stamp(0, "none")
    return Stamp(status.st_ino, f"{status.st_size} {status.st_mtime_ns}")


def is_short(path: Path) -> bool:
    """Whether it has fewer pages than its header says. Ask only while it is not open in SQLite."""
    header = _start_of(path)
    pages_bytes = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
    return path.exists() and (
        not header or (header[:6] == b"SQLite" and size_of(path) < pages_bytes)
    )


def has_log(path: Path) -> bool:
    return size_of(log_of(path)) > 0


def has_garbled_log(path: Path) -> bool:
    """SQLite would write over such a log without a word."""
    return _start_of(log_of(path))[:4] not in (b"", *_LOG_MAGIC)


def salt_of_log(path: Path) -> str:
    """The random number that each new log gets, or nothing."""
    return _start_of(log_of(path))[16:24].hex()


def check_file(db: sqlite3.Connection, path: Path) -> None:
    """Raises for a file that is cut short or not ours. Its time does not grow with the file."""
    if schema.names_in(db) and not schema.is_ours(db):
        raise Damaged("it is not a nerts database")
    if not has_log(path) and size_of(path) % db.execute("PRAGMA page_size").fetchone()[0]:
        raise Damaged("it is cut short")
    if schema.format_of(db) == schema.current_format():
        # Other tables may be newer than the file, and are made when it is opened.
        for table in (schema.names_in(db) | _FIRST_TABLES) & schema.TABLES.keys():
            if schema.columns(table).keys() - schema.columns_of(db, table).keys():
                raise Damaged(f"its table of {table} is incomplete")


def unused_name(beside: Path, why: str, ending: str = ".db") -> Path:
    stem = f"{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (beside.with_name(f"{stem}-{number}{ending}") for number in count(1))
    return next(name for name in names if not name.exists() and not log_of(name).exists())


def move(path: Path, aside: Path) -> None:
    """Renames a database with all that belongs to it."""
    for ending in ("", "-wal", "-shm", "-journal"):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(32)
    except OSError:
        return b""
