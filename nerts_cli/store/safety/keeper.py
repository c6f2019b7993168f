"""Decides when the history is checked, backed up and recovered, during one run of nerts."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from nerts_cli.store import migrations, schema
from nerts_cli.store.damage import (
    TROUBLE,
    Damaged,
    check_shape,
    is_cut_short,
    is_damage,
    refuse_newer,
)
from nerts_cli.store.locks import Lock
from nerts_cli.store.notices import BackupHoldsMore, Mishap, Notice
from nerts_cli.store.rows import connect
from nerts_cli.store.safety.backups import Backup, BackupReason, Backups, contents_of, counts_of
from nerts_cli.store.safety.connection import Connection, patiently
from nerts_cli.store.safety.sittings import (
    Signature,
    Sitting,
    add_signature,
    is_signed,
    last_signature,
)

T = TypeVar("T")


class _Replaced(Damaged):
    """The file may be sound, but it is not the history that was open."""


class Keeper:
    """Runs every transaction, and checks, upgrades, backs up and recovers the file as needed."""

    def __init__(self, path: Path, notices: list[Notice]) -> None:
        self.connection = Connection(path)
        self.backups = Backups(path.parent)
        self.is_backup_due = False
        self._path, self._notices = path, notices
        self._sitting = Sitting(path.parent / "locks")
        self._is_alone: bool | None = None  # as the sitting began
        self._has_opened = False
        self._seen: Signature | None = None
        self._aside: Thread | None = None
        self._recovery_error: BaseException | None = None

    def recovering(self, attempt: Callable[[], T]) -> T:
        """Makes the attempt, and makes it again if the history had to be recovered."""
        try:
            return attempt()
        except TROUBLE as error:
            if not is_damage(error):
                raise
        with self._lock("recovery").held(self.connection.wait_s):
            self.connection.close()
            try:
                return attempt()  # another copy may have recovered it meanwhile
            except TROUBLE as error:
                if not is_damage(error):
                    raise
                self._recover(isinstance(error, _Replaced))
        return attempt()

    def transact(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T:
        if not self.connection.is_current:
            self._open()
        with self.connection.transaction(writes) as db:
            refuse_newer(schema.format_of(db))  # a newer release may have been started meanwhile
            self._recognise(db)
            before = db.total_changes
            result = work(db)
            if has_changed := db.total_changes > before:
                self._sitting.sign(db)
            signature = last_signature(db)
        self._seen = signature
        self.is_backup_due |= has_changed
        return result

    def back_up(self, before: BackupReason | None = None) -> Path:
        """Makes a backup on a connection of its own, so that no move waits for it."""
        with closing(connect(f"{self._path.as_uri()}?mode=ro")) as db:
            return patiently(db, lambda: self.backups.make(db, before))

    def back_up_aside(self) -> None:
        """Makes a backup in a thread, so that no frame or key waits for it."""

        def back_up() -> None:
            try:
                self.back_up()
            except TROUBLE:
                self.is_backup_due = True  # the end of the sitting looks into it

        if not (self._aside and self._aside.is_alive()):
            self._aside = Thread(target=back_up, daemon=True)
            self._aside.start()

    def settle(self) -> None:
        """Waits for any backup that is being made aside."""
        if self._aside:
            self._aside.join()
        self._aside = None

    def close(self) -> None:
        self.settle()
        self.connection.close()
        self.connection.let_go()
        self._sitting.end()
        self._is_alone, self._has_opened, self._seen, self.is_backup_due = None, False, None, False

    def _open(self) -> None:
        with self._lock("opening").held(self.connection.wait_s):
            if self._is_alone is None:
                self._is_alone = not self._sitting.begin()
            newest = None if self._has_opened else next(iter(self.backups.newest_first()), None)
            backed_up = newest.signature() if newest else None
            if not self._is_alone:  # so nerts was open already, whatever has happened since
                self._seen = self._seen or backed_up
            self._check_file(has_backup=bool(newest))
            self.connection.open()
            with self.connection.transaction(writes=False) as db:
                check_shape(db)
                self._recognise(db)
                if newest and not is_signed(db, backed_up):
                    self._compare(newest, db)
                is_new, is_behind = not schema.names_in(db), last_signature(db) != backed_up
                is_up_to_date = migrations.is_up_to_date(db)
            if not is_up_to_date:
                self._upgrade(not is_new, backed_up)
            elif is_behind and self._is_alone and not self._has_opened:
                self.back_up_aside()
            migrations.leave_log(db)
            self.connection.hold()
            self._has_opened = True

    def _check_file(self, has_backup: bool) -> None:
        if not self._path.exists():
            if self._seen:
                raise _Replaced
        elif (has_backup or self._seen) and not self._path.stat().st_size:
            raise Damaged("it is empty")
        elif self._path.is_file() and is_cut_short(self._path):
            raise Damaged("it is cut short")

    def _compare(self, backup: Backup, db: sqlite3.Connection) -> None:
        if more := backup.contents() - contents_of(db):
            self._notices.append(BackupHoldsMore(backup.path, counts_of(more)))

    def _recognise(self, db: sqlite3.Connection) -> None:
        if not is_signed(db, self._seen):
            raise _Replaced

    def _upgrade(self, has_history: bool, given_up: Signature | None) -> None:
        """Makes or upgrades the tables.

        A new file takes the signature of any history that was `given_up`, to tell of it once.
        """
        if has_history:
            self.back_up(BackupReason.UPGRADE)
        with self.connection.transaction(writes=True) as db:
            migrations.bring_up_to_date(db)
            if has_history:
                self._sitting.sign(db)
            elif given_up:
                add_signature(db, given_up)
        self.is_backup_due |= has_history

    def _recover(self, is_replaced: bool) -> None:
        from nerts_cli.store.safety.recovery import recover  # slow to import, and seldom needed

        if self._recovery_error:
            raise self._recovery_error  # trying at every move would freeze the game
        mishap = Mishap.REPLACED if is_replaced else Mishap.DAMAGED
        if not self._path.exists():
            mishap = Mishap.DELETED
        self.settle()
        self.connection.close()
        with suppress(*TROUBLE):
            if (displaced := self.connection.displaced()) and is_signed(displaced, self._seen):
                self.backups.make(displaced)
        self.connection.let_go()
        try:
            recovered = recover(self._path, self.backups, self._sitting, mishap, self._seen)
        except TROUBLE as error:
            self._recovery_error = error
            raise
        self._notices.append(recovered)
        self._seen = None

    def _lock(self, name: str) -> Lock:
        return Lock(self._path.parent / "locks" / name)
