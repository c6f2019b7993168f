"""The one guarded way to the database. Trouble with the disk becomes a warning, never a crash."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from nerts_cli.store import damage, schema
from nerts_cli.store.folders import database_path
from nerts_cli.store.locks import Lock

if TYPE_CHECKING:
    from nerts_cli.match.summary import RoundSummary

T = TypeVar("T")
U = TypeVar("U")

_TROUBLE = (OSError, sqlite3.Error, damage.Damaged, UnicodeDecodeError)
WAIT_S = 3.0  # for another copy, which holds the file for about a millisecond at a time


def open_store() -> "Store":
    """Never raises. Whatever is wrong, the store can be used, and `take_warnings` tells of it."""
    return Store(database_path())


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.generation = 0  # rises when another file takes this one's place
        self.failures = 0  # reads and writes that came to nothing
        # Finished rounds that could not be written, by the saved game that holds them.
        self.unsaved: dict[object, list[RoundSummary]] = {}
        self._db: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._read_only: sqlite3.Error | None = None  # why it would not open for writing
        self._wait_s = WAIT_S
        self._warnings: list[str] = []
        self._warned_of_trouble = False
        self._attempt(lambda db: None, "BEGIN")

    def read(self, work: Callable[[sqlite3.Connection], T], otherwise: U) -> T | U:
        """What `work` makes of one consistent state of the tables, or `otherwise` if it cannot.

        `work` must fetch its rows before it returns, and decode them under `damage.decoding`.
        """
        done = self._attempt(work, "BEGIN")
        return done[0] if done else otherwise

    def write(self, work: Callable[[sqlite3.Connection], object]) -> bool:
        """Does all of `work` or none, and says which. After damage, it is run on the new file."""
        return bool(self._attempt(work, "BEGIN IMMEDIATE"))

    def take_warnings(self) -> list[str]:
        """Each warning is handed over once."""
        warnings, self._warnings = self._warnings, []
        return warnings

    def lock(self, name: str) -> Lock:
        return Lock(self.path.parent / "locks" / name)

    def close(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attempt(self, work: Callable[[sqlite3.Connection], T], begin: str) -> tuple[T] | None:
        try:
            try:
                return (self._transact(work, begin),)
            except _TROUBLE as error:
                if not damage.is_damage(error):
                    raise
                self._set_aside(error)
                return (self._transact(work, begin),)
        except sqlite3.ProgrammingError:
            raise
        except _TROUBLE as error:
            self._warn_of(error)
            return None

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str) -> T:
        if self._inode != _inode_of(self.path):
            self.close()
            self.generation += 1
        self._db = db = self._db or self._open()
        try:
            with db:
                db.execute(begin)
                _refuse_newer(db)  # a newer release may have been started meanwhile
                result = work(db)
        finally:
            if self._read_only:
                self.close()  # the disk may be better next time
        if self._wait_s != WAIT_S and begin != "BEGIN":
            self._wait(WAIT_S)
        return result

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.lock("opening").held(self._wait_s):
            try:
                self._inspect()
                return self._connect()
            finally:
                self._inode = _inode_of(self.path)

    def _inspect(self) -> None:
        """Looks without touching: an ordinary connection would fold the log into the file."""
        if not damage.size_of(self.path):
            if damage.has_log(self.path):
                raise damage.Damaged("it is empty")
            return
        how = "mode=ro" if damage.has_log(self.path) else "immutable=1"
        with closing(self._connection(how)) as db:
            _refuse_newer(db)
            damage.check_file(db, self.path)
        if damage.has_garbled_log(self.path):
            aside = damage.set_aside(self.path, log_only=True)
            self._warnings.append(f"The log of your latest moves was damaged. It is now {aside}.")

    def _connect(self) -> sqlite3.Connection:
        db, self._read_only = None, None
        try:
            db = self._connection("mode=rwc")
            # With a log, a commit survives `kill -9` without waiting for the disk.
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            if not schema.is_up_to_date(db):
                schema.bring_up_to_date(db)
        except sqlite3.Error as error:
            if db:
                db.close()
            if damage.is_busy(error) or damage.is_damage(error) or not damage.size_of(self.path):
                raise
            # A full or read-only disk has no room for a log, but its games can still be read.
            self._read_only = error
            return self._connection("mode=ro" if damage.has_log(self.path) else "immutable=1")
        return db

    def _connection(self, how: str) -> sqlite3.Connection:
        db = sqlite3.connect(
            f"{self.path.as_uri()}?{how}",
            timeout=self._wait_s,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        db.row_factory = sqlite3.Row
        return db

    def _set_aside(self, error: BaseException) -> None:
        with self.lock("opening").held(self._wait_s):
            if self._inode != _inode_of(self.path):
                return  # another copy has done it
            try:
                # While it is still open, since closing it in place would write to it.
                aside = damage.set_aside(self.path)
            except PermissionError:
                self.close()  # Windows renames no open file
                aside = damage.set_aside(self.path)
        self.close()
        self._warnings.append(
            f"Your saved games are damaged ({error}). "
            f"The file is kept as {aside}, and a new one is started."
        )

    def _warn_of(self, error: BaseException) -> None:
        self.failures += 1
        if damage.is_busy(error):
            self._wait(0)  # waiting at every move would freeze the game
        if not self._warned_of_trouble:
            self._warned_of_trouble = True
            cause = getattr(error, "strerror", None) or self._read_only or error
            if isinstance(error, FileExistsError | NotADirectoryError):
                cause = "a file stands where its folder should be"
            self._warnings.append(f"Nothing is being saved: cannot use {self.path} ({cause}).")

    def _wait(self, wait_s: float) -> None:
        self._wait_s = wait_s
        if self._db:
            self._db.execute(f"PRAGMA busy_timeout = {round(wait_s * 1000)}")


def _refuse_newer(db: sqlite3.Connection) -> None:
    if schema.format_of(db) > schema.current_format():
        raise OSError("a newer release of nerts wrote it, so it is left alone: please upgrade")


def _inode_of(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
