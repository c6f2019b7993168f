"""Opening and closing the database, so that no log is folded into a damaged file or another one."""

import math
import os
import sqlite3
import time
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from nerts_cli.store import damage, schema
from nerts_cli.store.locks import Lock
from nerts_cli.store.rows import connect
from nerts_cli.store.spare import Spare
from nerts_cli.store.strays import note_stray

_LONGEST_LOG_BYTES = 16 << 20  # several rounds; only closing folds a log in
_DEAF_S = 0.25
_STILL_S = 1.0  # a file that has not grown for so long is no longer being copied in


class Connection:
    def __init__(self, path: Path, wait_s: float, warnings: list[str]) -> None:
        self.path = path
        self.wait_s = wait_s
        self.read_only: sqlite3.Error | None = None  # why it would not open for writing
        self.spare = Spare(path.parent / "spare")
        self._warnings = warnings
        self._file = _real(path)  # SQLite keeps the log beside this, and not beside a link to it
        self._stamp = damage.stamp_of(self._file)
        self._db: sqlite3.Connection | None = None
        # The last connection to close folds the log in, unless it is one that only reads.
        self._reader: sqlite3.Connection | None = None

    @property
    def is_replaced(self) -> bool:
        return bool(self._db) and damage.stamp_of(self.path) != self._stamp

    def current(self) -> sqlite3.Connection:
        """To whatever file is there now."""
        if self.is_replaced or damage.size_of(damage.log_of(self._file)) > _LONGEST_LOG_BYTES:
            self.close()
        self._db = self._db or self._open()
        return self._db

    def after_use(self) -> None:
        if self.read_only:
            self.close()  # the disk may be better next time
        elif self._reader:
            self.spare.keep(self._reader, self._file, self._stamp)

    def begin(self, statement: str) -> None:
        """Waits for another copy in short spells, since SQLite is deaf to Ctrl-C meanwhile."""
        assert self._db
        tries = max(1, math.ceil(self.wait_s / _DEAF_S))
        self._db.execute(f"PRAGMA busy_timeout = {round(1000 * self.wait_s / tries)}")
        for left in reversed(range(tries)):
            try:
                self._db.execute(statement)
                return
            except sqlite3.Error as error:
                if not (left and damage.is_busy(error)):
                    raise

    def close(self) -> None:
        if self._db and self._reader and damage.stamp_of(self._file) == self._stamp:
            self.spare.finish(is_needed=False)
            with suppress(OSError, sqlite3.Error), self._alone(), self.spare.folding(self._file):
                self._reader.close()
                self._db.close()
        self._let_go()

    def set_aside(self, cause: str) -> None:
        with self._alone():
            self._let_go()
            if damage.stamp_of(self._file) == self._stamp:  # else another copy has done it
                aside = damage.unused_name(self._file, "damaged")
                note_stray(self.path.parent, aside, cause)
                damage.move(self._file, aside)
                self.spare.discard()

    def _let_go(self) -> None:
        """Closes, and leaves the file and the log as they are."""
        self.spare.finish(is_needed=True)
        for db in filter(None, (self._db, self._reader)):
            with suppress(sqlite3.Error):
                db.close()
        self._db = self._reader = None

    def _alone(self) -> AbstractContextManager[None]:
        return Lock(self.path.parent / "locks" / "opening").held(self.wait_s)

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._alone():
            try:
                self._look_for_replacement()
                self._inspect()
                return self._connect()
            finally:
                self._stamp = damage.stamp_of(self._file)

    def _look_for_replacement(self) -> None:
        earlier = self.spare.rescue(self._file)
        if self._file != _real(self.path):  # it is the link that was replaced
            earlier, self._file = earlier or self._file, _real(self.path)
        if earlier:
            cause = f"{self.path.name} was replaced while in use."
            try:
                note_stray(self.path.parent, earlier, cause)
            except OSError:
                self._warnings.append(f"{cause} `nerts import {earlier}` brings back the old one.")
            stamp = None
            while stamp != (stamp := damage.stamp_of(self._file)) and damage.is_short(self._file):
                time.sleep(_STILL_S)

    def _inspect(self) -> None:
        """Looks without touching: an ordinary connection would fold the log into the file."""
        if not damage.size_of(self._file):
            if damage.has_log(self._file):
                raise damage.Damaged("it is empty")
            return
        with closing(self._to_read()) as db:
            refuse_newer(db)
            damage.check_file(db, self._file)
        if damage.has_garbled_log(self._file):
            aside = damage.log_of(damage.unused_name(self._file, "damaged"))
            damage.log_of(self._file).rename(aside)
            self._warnings.append(f"The log of your latest moves was damaged. It is now {aside}.")

    def _connect(self) -> sqlite3.Connection:
        db, self.read_only = None, None
        try:
            db = self._with("mode=rwc")
            # With a log, a commit survives `kill -9` without waiting for the disk.
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA wal_autocheckpoint = 0")  # `spare` relies on this
            if not schema.is_up_to_date(db):
                schema.bring_up_to_date(db)
            self._reader = self._with("mode=ro")
            schema.format_of(self._reader)  # a connection counts only once it has read
        except sqlite3.Error as error:
            self._db = db
            self._let_go()
            if damage.is_busy(error) or damage.is_damage(error) or not damage.size_of(self._file):
                raise
            # A full or read-only disk has no room for a log, but its games can still be read.
            self.read_only = error
            return self._to_read()
        return db

    def _to_read(self) -> sqlite3.Connection:
        return self._with("mode=ro" if damage.has_log(self._file) else "immutable=1")

    def _with(self, mode: str) -> sqlite3.Connection:
        return connect(f"{self._file.as_uri()}?{mode}", self.wait_s)


def refuse_newer(db: sqlite3.Connection) -> None:
    if schema.format_of(db) > schema.current_format():
        raise OSError("a newer release of nerts wrote it, so it is left alone: please upgrade")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, this never raises
