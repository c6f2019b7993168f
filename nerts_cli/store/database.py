"""The one guarded way to the database. Trouble with the disk becomes a notice, never a crash."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from nerts_cli.store.damage import TROUBLE
from nerts_cli.store.folders import database_path, other_databases
from nerts_cli.store.locks import Lock
from nerts_cli.store.notices import NoBackup, Notice, NotSaved, SecondHistory
from nerts_cli.store.rows import fetch_rows
from nerts_cli.store.safety.backups import BackupReason
from nerts_cli.store.safety.keeper import Keeper

if TYPE_CHECKING:
    from nerts_cli.match.summary import RoundSummary

T = TypeVar("T")
U = TypeVar("U")


def open_store() -> "Store":
    """Opens the store, and never raises. It can always be used: `take_notices` has any trouble."""
    store = Store(database_path())
    for other in other_databases():
        store.take_in(other)
    return store


class Store:
    """The player's history, open for reading and writing until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.failures = 0  # reads and writes that came to nothing
        # Finished rounds that could not be written, by the saved game that holds them.
        self.unsaved: dict[object, list[RoundSummary]] = {}
        self._waiting: list[Callable[[sqlite3.Connection], object]] = []  # for `catch_up`
        self._notices: list[Notice] = []
        self.keeper = Keeper(path, self._notices)
        self.read(lambda db: None, None)

    def read(self, work: Callable[[sqlite3.Connection], T], otherwise: U) -> T | U:
        """Runs `work` on one consistent state of the tables. Returns `otherwise` if it cannot.

        `work` must fetch its rows before it returns, and decode them under `damage.decoding`.
        """
        return self.attempt(lambda: self.keeper.transact(work, writes=False), otherwise)

    def write(self, work: Callable[[sqlite3.Connection], object]) -> bool:
        """Does all of `work` or none, and says which. After damage, it is run again."""
        return bool(self.attempt(lambda: [self.keeper.transact(work, writes=True)], None))

    def keep(self, work: Callable[[sqlite3.Connection], object]) -> bool:
        """Writes, and backs up at once. What cannot be written now waits for `catch_up`."""
        self._waiting.append(work)
        return self.catch_up()

    def catch_up(self) -> bool:
        """Writes whatever `keep` could not, and says whether all of it is now written."""
        if self._waiting and self.write(lambda db: [work(db) for work in self._waiting]):
            self._waiting.clear()
            with suppress(*TROUBLE):  # the end of the sitting tries again, and tells
                self.keeper.back_up()
        return not self._waiting

    def attempt(self, work: Callable[[], T], otherwise: U) -> T | U:
        """Runs work that is too long for one transaction. Returns `otherwise` if it fails."""
        try:
            return self.keeper.recovering(work)
        except sqlite3.ProgrammingError:
            raise
        except TROUBLE as error:
            if not self.failures:
                self._notices.append(NotSaved(self.path, error))
            self.failures += 1
            return otherwise

    def back_up(self, before: BackupReason | None = None) -> Path | None:
        """Makes a backup and returns its path, or None, with a notice, if it cannot."""
        if not self.read(lambda db: True, False):
            return None
        try:
            return self.keeper.recovering(lambda: self.keeper.back_up(before))
        except TROUBLE as error:
            self._notices.append(NoBackup(self.keeper.backups.folder, error))
            return None

    def take_in(self, other: Path) -> None:
        """Merges a second history into this one, and renames it."""
        from nerts_cli.store.safety.recovery import take_in_second  # slow to import

        merged: list[SecondHistory] = []
        if self.back_up(BackupReason.IMPORT) and self.write(
            lambda db: merged.append(take_in_second(db, other))
        ):
            with suppress(OSError):  # merging it again will add nothing
                other.rename(merged[-1].kept)
                self._notices.append(merged[-1])

    def take_notices(self) -> list[Notice]:
        """Returns the notices that have not been taken yet."""
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def lock(self, name: str) -> Lock:
        return Lock(self.path.parent / "locks" / name)

    def close(self) -> None:
        """Ends the sitting, with a backup if it has changed anything."""
        try:
            self.catch_up()
            self.keeper.settle()
            if self.keeper.is_backup_due:
                self.back_up()
            elif not self.failures:
                self.read(lambda db: None, None)  # which notices a file that has been replaced
        finally:
            self.keeper.close()

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def read_rows(
    store: Store, decode: Callable[[sqlite3.Row], T], query: str, *values: object
) -> list[T]:
    """Runs a query and decodes each row. The list is empty if the store cannot be read."""
    return store.read(lambda db: fetch_rows(db, decode, query, *values), list[T]())
