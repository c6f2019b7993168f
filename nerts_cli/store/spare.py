"""A copy of the database, by which a history outlives the file being replaced while in use.

As long as there is a log, every change goes into it and the file stays as it is. So a file that
changes under its log is another one, and the log belongs with the copy of the first.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread, get_native_id

from nerts_cli.store.damage import Stamp, has_log, log_of, salt_of_log, stamp_of, unused_name

_PAGES_AT_A_TIME = 256


class Spare:
    """Running copies share it. Its files are named after the salt that tells one log from another.

    Only `keep` may be called without the lock for opening.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._salt = ""  # of the log that this copy last wrote to
        self._copier: Thread | None = None
        self._stop = Event()

    def keep(self, reader: sqlite3.Connection, file: Path, stamp: Stamp) -> None:
        """Notes whose log it is, and copies that file in a thread: play must not wait for it."""
        if self._copier or not (salt := salt_of_log(file)):
            return
        self._salt, self._stop = salt, Event()
        with suppress(OSError):  # play goes on without
            self._folder.mkdir(exist_ok=True)
            self._note(salt).write_text(stamp.contents)
        self._copier = Thread(target=self._make, args=(reader, file, stamp), daemon=True)
        self._copier.start()

    def wait(self) -> None:
        if self._copier:
            self._copier.join()

    def finish(self, is_needed: bool) -> None:
        """The reader is free after this."""
        if not is_needed:
            self._stop.set()
        self.wait()
        self._copier = None

    def rescue(self, file: Path) -> Path | None:
        """If `file` has taken another's place, puts that one together beside it, and says where."""
        salt, ours, self._salt = salt_of_log(file), self._salt, ""
        # Unless the newcomer has brought a log of its own, in place of ours.
        owner = next((each for each in (salt, ours) if self._has_changed(file, each)), None)
        if not owner:
            return None
        aside = unused_name(file, "replaced")
        if self._copy(owner).exists():
            shutil.move(self._copy(owner), aside)
        else:
            aside.touch()
        if owner == salt:
            log_of(file).rename(log_of(aside))
        Path(f"{file}-shm").unlink(missing_ok=True)
        self.discard()
        return aside

    @contextmanager
    def folding(self, file: Path) -> Iterator[None]:
        """Wrap closing in this: the last copy to close changes the file, by folding the log in."""
        note, noted = self._note(salt_of_log(file)), ""
        with suppress(OSError):
            noted = note.read_text()
            note.unlink()
        self._salt = ""
        yield
        if not has_log(file):
            self.discard()
        elif noted:
            note.write_text(noted)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _has_changed(self, file: Path, salt: str) -> bool:
        try:
            return self._note(salt).read_text() not in ("", stamp_of(file).contents)
        except OSError:
            return False

    def _make(self, reader: sqlite3.Connection, file: Path, stamp: Stamp) -> None:
        def go_on(*_: int) -> None:
            if self._stop.is_set():
                raise InterruptedError

        copy, draft = self._copy(self._salt), self._folder / f"{get_native_id()}.tmp"
        with suppress(OSError, sqlite3.Error):
            if copy.exists():
                return
            try:
                with closing(sqlite3.connect(draft)) as db, reader:
                    db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
                    # Holds one state, or each move would start the copying again.
                    reader.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
                    reader.backup(db, pages=_PAGES_AT_A_TIME, progress=go_on)
                now = stamp_of(file)
                if now == stamp or now.inode != stamp.inode:  # else it was written over meanwhile
                    draft.replace(copy)
            finally:
                draft.unlink(missing_ok=True)

    def _note(self, salt: str) -> Path:
        return self._folder / f"{salt}.stamp"

    def _copy(self, salt: str) -> Path:
        return self._folder / f"{salt}.copy"
