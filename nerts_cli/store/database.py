"""The one guarded way to the database. Trouble with the disk becomes a warning, never a crash."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from nerts_cli.store import damage, schema
from nerts_cli.store.connection import Connection, refuse_newer
from nerts_cli.store.folders import database_path, other_databases
from nerts_cli.store.locks import Lock
from nerts_cli.store.strays import Stray, note_stray, strays_of

if TYPE_CHECKING:
    from nerts_cli.match.summary import RoundSummary

T = TypeVar("T")
U = TypeVar("U")

_TROUBLE = (OSError, sqlite3.Error, damage.Damaged, damage.BadRow, UnicodeDecodeError)
_READ, _WRITE = "BEGIN", "BEGIN IMMEDIATE"
WAIT_S = 3.0  # for another copy, which holds the file for about a millisecond at a time


def open_store() -> "Store":
    """Never raises. Whatever is wrong, the store can be used, and `take_warnings` tells of it."""
    path = database_path()
    for other in other_databases():
        with suppress(OSError):
            aside = damage.unused_name(other, "merged")
            note_stray(path.parent, aside, f"You had a second history, in {other.parent}.")
            damage.move(other, aside)
    return Store(path)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.failures = 0  # reads and writes that came to nothing
        # Finished rounds that could not be written, by the saved game that holds them.
        self.unsaved: dict[object, list[RoundSummary]] = {}
        self._warnings: list[str] = []
        self._warned_of_trouble = False
        self._put_off: set[Stray] = set()
        self._db: sqlite3.Connection | None = None
        self.connection = Connection(path, WAIT_S, self._warnings)
        self.read(lambda db: None, None)

    def read(self, work: Callable[[sqlite3.Connection], T], otherwise: U) -> T | U:
        """What `work` makes of one consistent state of the tables, or `otherwise` if it cannot.

        `work` must fetch its rows before it returns, and decode them under `damage.decoding`.
        """
        done = self._attempt(work, _READ)
        return done[0] if done else otherwise

    def write(self, work: Callable[[sqlite3.Connection], object]) -> bool:
        """Does all of `work` or none, and says which. After damage, it is run again."""
        return bool(self._attempt(work, _WRITE))

    def guard(self) -> None:
        """Guards the history against its file being replaced, as the first write would."""
        self.write(lambda db: db.execute(f"PRAGMA user_version = {schema.format_of(db)}"))

    def take_warnings(self) -> list[str]:
        """Each warning is handed over once."""
        warnings = self._warnings.copy()
        self._warnings.clear()
        return warnings

    def lock(self, name: str) -> Lock:
        return Lock(self.path.parent / "locks" / name)

    def close(self) -> None:
        if self.connection.is_replaced:
            self.read(lambda db: None, None)  # which merges the two
        self.connection.close()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attempt(self, work: Callable[[sqlite3.Connection], T], begin: str) -> tuple[T] | None:
        try:
            try:
                self._connect()
                return (self._despite_bad_rows(work, begin),)
            except _TROUBLE as error:
                if not damage.is_damage(error):
                    raise
                self.connection.set_aside(f"Your history was damaged ({error}).")
                self._connect()
                return (self._despite_bad_rows(work, begin),)
        except sqlite3.ProgrammingError:
            raise
        except _TROUBLE as error:
            self._warn_of(error)
            return None
        finally:
            self.connection.after_use()

    def _connect(self) -> None:
        """Each new connection first takes in any history that was set aside."""
        if self._db is (db := self.connection.current()):
            return
        self._db = db
        for stray in strays_of(self.path.parent):
            from nerts_cli.store.mending import take_in  # it imports this module

            if stray in self._put_off:
                continue
            try:
                with self.lock("merging").held(self.connection.wait_s):
                    if stray.note.exists():  # else another copy has done it
                        work = partial(take_in, stray=stray)
                        self._warnings += self._despite_bad_rows(work, _WRITE)
                        stray.note.unlink()
            except _TROUBLE as error:
                if damage.is_damage(error):
                    raise
                self._put_off.add(stray)
                self._warnings.append(
                    f"{stray.cause} It is kept as {stray.path}, "
                    f"to be recovered later: that is not possible now ({error})."
                )

    def _despite_bad_rows(self, work: Callable[[sqlite3.Connection], T], begin: str) -> T:
        try:
            return self._transact(work, begin)
        except damage.BadRow:
            from nerts_cli.store.mending import take_out_bad_rows  # it imports this module

            self._warnings += self._transact(partial(take_out_bad_rows, path=self.path), _WRITE)
            return self._transact(work, begin)

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str) -> T:
        assert self._db
        with self._db as db:
            self.connection.begin(begin)
            refuse_newer(db)  # a newer release may have been started meanwhile
            result = work(db)
        if begin == _WRITE:
            self.connection.wait_s = WAIT_S
        return result

    def _warn_of(self, error: BaseException) -> None:
        self.failures += 1
        if damage.is_busy(error):
            self.connection.wait_s = 0  # waiting at every move would freeze the game
        if not self._warned_of_trouble:
            self._warned_of_trouble = True
            cause = getattr(error, "strerror", None) or self.connection.read_only or error
            if isinstance(error, FileExistsError | NotADirectoryError):
                cause = "a file stands where its folder should be"
            self._warnings.append(f"Nothing is being saved: cannot use {self.path} ({cause}).")
