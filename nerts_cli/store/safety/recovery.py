"""Making the history again, from a backup and from what SQLite can still read of its file."""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nerts_cli.files import replace_file
from nerts_cli.store.merging import merge
from nerts_cli.store.merging.checks import known_games, take_out_nonsense
from nerts_cli.store.merging.sources import copy_files, read_database, scratch
from nerts_cli.store.notices import Mishap, Recovered, SecondHistory
from nerts_cli.store.rows import connect, copy_database
from nerts_cli.store.safety.backups import Backups, Contents, contents_of, counts_of
from nerts_cli.store.safety.sittings import (
    Signature,
    Sitting,
    add_signature,
    is_signed,
    last_signature,
)


class _Taken(NamedTuple):
    added: Counter[str]
    contents: Contents  # all that could be read, whether or not it made sense
    is_readable: bool  # to its end
    is_sound: bool  # and all of it made sense
    signature: Signature | None


def recover(
    file: Path, backups: Backups, sitting: Sitting, mishap: Mishap, seen: Signature | None
) -> Recovered:
    """Makes the history again. `seen` is the last change that it is known to have had.

    Killed at any step, it leaves the file as it was, or else empty with all of it in a backup.
    """
    with scratch() as db:
        older, backup, of_backup = iter(backups.newest_first()), None, None
        for backup in older:
            if (of_backup := _take_in(db, backup.path)).is_readable:
                break
        found = _take_in(db, file) if _has_bytes(file) else None
        known = {thing for taken in (of_backup, found) if taken for thing in taken.contents}
        for each in older:  # a row that was bad already is bad in the newest backup too
            if (lost := known - contents_of(db)) and lost & each.contents():
                _take_in(db, each.path)
        if mishap is Mishap.DAMAGED and found:
            seen = found.signature or seen
        has_all = of_backup and of_backup.is_sound and seen and of_backup.signature == seen
        if has_all and mishap is Mishap.DAMAGED:
            known = set()  # whatever else the file seemed to hold was noise
        is_whole = has_all or (found and found.is_readable and is_signed(db, seen))
        lost = known - contents_of(db)
        sitting.sign(db)
        db.commit()
        backups.make(db)
        kept = _keep(file, "damaged" if mishap is Mishap.DAMAGED else "replacement")
        _put_in_place(db, file)
    return Recovered(mishap, kept, backup and backup.made, counts_of(lost), bool(is_whole))


def take_in_second(db: sqlite3.Connection, other: Path) -> SecondHistory:
    """Merges a second history. The caller renames it to `kept`, once that is committed."""
    return SecondHistory(_take_in(db, other).added, _unused_name(other, "merged"))


def _take_in(db: sqlite3.Connection, path: Path) -> _Taken:
    with scratch() as theirs:
        is_readable = read_database(theirs, path)
        contents = contents_of(theirs)
        left_out = take_out_nonsense(theirs, known_games(db))
        for row in theirs.execute("SELECT * FROM sittings ORDER BY rowid"):
            if not is_signed(db, Signature(*row)):  # or other copies would take it for a stranger
                add_signature(db, Signature(*row))
        is_sound = is_readable and not left_out
        return _Taken(merge(db, theirs), contents, is_readable, is_sound, last_signature(theirs))


def _keep(file: Path, why: str) -> Path | None:
    if not _has_bytes(file):
        return None
    kept = _unused_name(file.resolve(), why)
    copy_files(file, kept)
    return kept


def _put_in_place(db: sqlite3.Connection, file: Path) -> None:
    replace_file(file, BytesIO())  # SQLite itself discards any journal that is beside an empty file
    with closing(connect(file.as_uri(), wait_s=1)) as fresh:
        copy_database(db, fresh)


def _has_bytes(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _unused_name(beside: Path, why: str) -> Path:
    stem = f"{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (beside.with_name(f"{stem}-{number}.db") for number in count(1))
    return next(name for name in names if not name.exists())
