"""Checked copies of the history, numbered in the order in which they were made."""

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from nerts_cli.store.damage import TROUBLE, check_pages
from nerts_cli.store.locks import Lock
from nerts_cli.store.parts import IS_LATER_PART
from nerts_cli.store.rows import connect, connect_frozen, copy_database
from nerts_cli.store.safety.sittings import Signature, last_signature

_NAME = re.compile(r"([0-9]+)(?:-before-([a-z]+))?\.db")
_NEWEST = 2
_AGES = (timedelta(days=1), timedelta(weeks=1), timedelta(days=30))
_WAIT_S = 30  # for another copy's backup
# What each thing in a history is known by, in every format.
_KEYS = {
    "games": "started",
    "rounds": "ended",
    "attempts": "started || puzzle",
    "days": "day",
    "lessons": "lesson",
    "rushes": "started",
    "sightings": "answered",
    "sheets": "started",
    "sheet_rounds": "sheet || played",
}

Contents = set[tuple[str, object]]


class BackupReason(StrEnum):
    """What a backup was made to undo. The values are in the files' names."""

    IMPORT = "import"
    RESTORE = "restore"
    REPLACE = "replace"
    DELETE = "delete"
    UPGRADE = "upgrade"


class Backup(NamedTuple):
    """One backup file."""

    number: int
    path: Path
    made: datetime
    before: str | None

    def signature(self) -> Signature | None:
        with suppress(*TROUBLE), closing(connect_frozen(self.path)) as db:
            return last_signature(db)
        return None

    def contents(self) -> Contents:
        with suppress(*TROUBLE), closing(connect_frozen(self.path)) as db:
            return contents_of(db)
        return set()


class Backups:
    """The folder of backups."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "backups"
        self._lock = home / "locks" / "backups"

    def newest_first(self) -> list[Backup]:
        found = []
        for path in self.folder.glob("*.db"):
            with suppress(OSError):  # another copy has just removed it
                if name := _NAME.fullmatch(path.name):
                    made = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                    found.append(Backup(int(name[1]), path, made, name[2]))
        return sorted(found, reverse=True)

    def make(self, db: sqlite3.Connection, before: BackupReason | None = None) -> Path:
        """Makes a backup. If the copy is not sound, it raises `Damaged` and changes nothing."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with Lock(self._lock).held(_WAIT_S):
            earlier, signature = self.newest_first(), last_signature(db)
            if earlier and not before and signature and earlier[0].signature() == signature:
                return earlier[0].path
            number = earlier[0].number + 1 if earlier else 1
            path = self.folder / (f"{number}-before-{before}.db" if before else f"{number}.db")
            _copy_checked(db, self.folder / "draft", path)
            for backup in surplus(self.newest_first(), datetime.now().astimezone()):
                backup.path.unlink()
        return path


def surplus(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    """Returns the backups that need not be kept. `backups` has the newest first."""
    wanted = set(backups[:_NEWEST])
    for age in _AGES:
        wanted.update([each for each in backups if now - age < each.made <= now][-1:])
    # A message has named each of these as the way to undo something.
    wanted.update(each for each in backups if each.before and now - each.made < max(_AGES))
    found, newer = [], backups[0]
    for backup in backups:
        # So whatever was deleted, replaced or lost from the history is never lost from here.
        if backup in wanted or backup.contents() - newer.contents():
            newer = backup
        else:
            found.append(backup)
    return found


def contents_of(db: sqlite3.Connection) -> Contents:
    """Returns a key for each game, attempt and so on that can be read, with its table's name."""
    contents: Contents = set()
    for table, key in _KEYS.items():
        with suppress(*TROUBLE):
            query = f"SELECT {key} FROM {table} WHERE {key} NOT NULL"
            contents.update((table, row[0]) for row in db.execute(query))
    with suppress(*TROUBLE):  # a game counts once, and its rounds still stand for each part
        query = f"SELECT started FROM games WHERE {IS_LATER_PART}"
        contents -= {("games", row[0]) for row in db.execute(query)}
    return contents


def counts_of(contents: Contents) -> Counter[str]:
    return Counter(table for table, _ in contents)


def _copy_checked(db: sqlite3.Connection, draft: Path, path: Path) -> None:
    draft.unlink(missing_ok=True)  # left by a copy that was killed
    try:
        with closing(connect(draft.as_uri())) as copy:
            copy.execute("PRAGMA journal_mode = OFF")  # a draft is whole, or it is thrown away
            copy_database(db, copy)
            copy.execute("PRAGMA journal_mode = OFF")  # again: it has taken the source's mode
            check_pages(copy)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
