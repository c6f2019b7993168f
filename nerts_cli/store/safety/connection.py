"""A connection to whichever file is at a path now."""

import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from nerts_cli.store import schema
from nerts_cli.store.damage import is_busy
from nerts_cli.store.rows import connect, connect_frozen

T = TypeVar("T")

WAIT_S = 3.0  # for another copy, which holds the file for a few milliseconds at a time
_SPELL_S = 0.25


class _Stamp(NamedTuple):
    inode: int
    size: int
    changed_ns: int


class Connection:
    """A connection to the history, which notices when its file is changed or replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.wait_s = WAIT_S
        self._db: sqlite3.Connection | None = None
        self._stamp: _Stamp | None = None  # after the last transaction
        self._held: sqlite3.Connection | None = None
        self._held_inode = 0

    @property
    def is_current(self) -> bool:
        """Whether the file is as last seen. If not, open it again: SQLite's cache is stale."""
        return bool(self._stamp) and self._stamp == _stamp_of(self.path)

    def open(self) -> sqlite3.Connection:
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._db = connect(self.path.as_uri())
        return self._db

    def hold(self) -> None:
        """Holds the history's file open, so that it stays readable if it is deleted."""
        self._stamp = _stamp_of(self.path)
        held = connect_frozen(self.path)
        self.let_go()
        self._held, self._held_inode = held, self._stamp.inode if self._stamp else 0

    def displaced(self) -> sqlite3.Connection | None:
        """Returns the file that is held, if the path no longer leads to it."""
        now = _stamp_of(self.path)
        return None if now and now.inode == self._held_inode else self._held

    @contextmanager
    def transaction(self, writes: bool) -> Iterator[sqlite3.Connection]:
        assert self._db
        try:
            with self._db as db:
                patiently(db, lambda: _begin(db, writes), self.wait_s)
                yield db
        except (sqlite3.Error, TimeoutError) as error:
            if is_busy(error):
                self.wait_s = 0  # waiting at every move would freeze the game
            raise
        if writes:
            self.wait_s = WAIT_S
            if self._stamp and not self.displaced():
                self.hold()  # afresh, since a frozen connection does not see the file grow

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._stamp = None

    def let_go(self) -> None:
        if self._held:
            self._held.close()
        self._held = None


def patiently(db: sqlite3.Connection, work: Callable[[], T], wait_s: float = WAIT_S) -> T:
    """Runs `work`, waiting for another copy in short spells, since SQLite ignores Ctrl-C.

    Any statement that is neither in `work` nor in a transaction gives up after one spell.
    """
    tries = max(1, math.ceil(wait_s / _SPELL_S))
    db.execute(f"PRAGMA busy_timeout = {round(1000 * wait_s / tries)}")
    for _ in range(tries - 1):
        try:
            return work()
        except sqlite3.Error as error:
            db.rollback()
            if not is_busy(error):
                raise
    return work()


def _begin(db: sqlite3.Connection, writes: bool) -> None:
    db.execute("BEGIN EXCLUSIVE" if writes else "BEGIN")
    schema.format_of(db)  # a reader has no lock until it has read


def _stamp_of(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
