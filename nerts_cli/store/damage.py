"""Telling a damaged file from one that is merely busy or unwritable."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nerts_cli.store import schema

NONSENSE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_SMALLEST_PAGE = 512


class Damaged(Exception):
    """The file, or a row in it, is not as any release leaves it."""


TROUBLE = (OSError, sqlite3.DatabaseError, Damaged, UnicodeDecodeError)


@contextmanager
def decoding() -> Iterator[None]:
    """Turns an error in decoding rows into `Damaged`, from which the store recovers."""
    try:
        yield
    except NONSENSE as error:
        raise Damaged("a row makes no sense") from error


def is_damage(error: BaseException) -> bool:
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error).startswith("unsupported file format")
    )


def is_busy(error: BaseException) -> bool:
    busy = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return isinstance(error, TimeoutError) or _code_of(error) in busy


def refuse_newer(format_number: int) -> None:
    if format_number > schema.FORMAT:
        raise OSError("a newer release of nerts wrote it, so it is left alone: please upgrade")


def check_shape(db: sqlite3.Connection) -> None:
    """Raises for a file that is not ours, or lacks a table. It is as quick for any size."""
    if not (names := schema.names_in(db)):
        return
    if not schema.is_ours(db):
        raise Damaged("it is not a nerts database")
    refuse_newer(schema.format_of(db))
    # Other tables may be newer than the file, and are made when it is opened.
    if not names >= schema.FIRST_TABLES:
        raise Damaged("a table is missing")
    if schema.format_of(db) == schema.FORMAT:
        for table in names & schema.TABLES.keys():
            if schema.columns(table).keys() - schema.columns_of(db, table).keys():
                raise Damaged("a column is missing")


def is_cut_short(file: Path) -> bool:
    """Whether the file ends within a page, which SQLite would silently fill with zeros."""
    return file.stat().st_size % _SMALLEST_PAGE > 0


def check_pages(db: sqlite3.Connection) -> None:
    """Runs SQLite's own check, which reads the whole file, and raises `Damaged` if it fails."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("SQLite's own check fails")


def _code_of(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
