"""Bringing another file's history into the store: beside its own, or in its place."""

import io
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from nerts_cli.errors import InputError
from nerts_cli.store.database import Store
from nerts_cli.store.folders import is_own_file
from nerts_cli.store.merging import MERGED, Progress, merge
from nerts_cli.store.merging.checks import known_games, take_out_nonsense
from nerts_cli.store.merging.sources import read_database, read_export, scratch
from nerts_cli.store.rows import Row
from nerts_cli.store.safety.backups import BackupReason

LARGEST_BYTES = 1 << 30  # some 30,000 rounds
_LONGEST_LINE = 1 << 20
_DATABASE_MARK = b"SQLite format 3\0"


class Imported(NamedTuple):
    """What an import or a restore did."""

    added: Counter[str]  # by table
    left_out: Counter[str]  # likewise: what makes no sense
    damaged: bool  # the file is, so it may have held more
    settings: Row  # an export's, which are not applied
    undo: Path  # the backup of the history as it was, if anything has changed


def import_file(store: Store, path: Path, report: Progress) -> Imported:
    """Adds all of a file that makes sense, or else adds nothing and raises `InputError`."""
    return _bring_in(store, path, report, BackupReason.IMPORT)


def restore_file(store: Store, path: Path, report: Progress) -> Imported:
    """Like `import_file`, but the file's history replaces the store's."""
    return _bring_in(store, path, report, BackupReason.RESTORE)


def _bring_in(store: Store, path: Path, report: Progress, what: BackupReason) -> Imported:
    if not os.path.lexists(path) and os.path.lexists(backup := store.keeper.backups.folder / path):
        path = backup  # by the name that `nerts restore` lists
    replaces, added = what is BackupReason.RESTORE, list[Counter[str]]()

    def take(db: sqlite3.Connection) -> None:
        for table in (*MERGED, "waiting") if replaces else ():
            db.execute(f"DELETE FROM {table} WHERE 1")  # with a condition, each row is counted
        added.append(merge(db, theirs))

    with scratch() as theirs:
        try:
            settings, is_whole = _read(theirs, path, report)
            if replaces and not is_whole:
                raise InputError("it is damaged. `nerts import` adds what can be read of it")
            known = () if replaces else store.read(known_games, ())
            left_out = take_out_nonsense(theirs, known, report)
        except (InputError, OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot {what} {path}: {cause}. Nothing was changed.") from error
        report("Saving", 1, 2)
        if not ((undo := store.back_up(what)) and store.write(take)):
            raise InputError(f"Cannot {what} {path}. Nothing was changed.")
    if not (replaces or added[-1]):
        undo.unlink(missing_ok=True)
    return Imported(added[-1], left_out, not is_whole, settings, undo)


def _read(into: sqlite3.Connection, path: Path, report: Progress) -> tuple[Row, bool]:
    """Copies a file into scratch tables. Returns its settings, and whether all could be read."""
    if path.is_dir():
        raise InputError("it is a folder. Name the export or the nerts.db in it")
    if is_own_file(path):
        raise InputError("it is where nerts keeps your data already")
    with path.open("rb") as file:
        _check_size(size := os.fstat(file.fileno()).st_size)
        if not (start := file.peek()).startswith(_DATABASE_MARK):
            text = io.TextIOWrapper(file, json.detect_encoding(start))
            try:
                return read_export(into, _lines(text, size, report)), True
            except UnicodeError as error:
                raise InputError("it is neither a nerts.db nor text, as an export is") from error
    before = into.total_changes
    if not (is_whole := read_database(into, path)) and into.total_changes == before:
        raise InputError("it is neither an export nor a nerts.db of which anything can be read")
    return {}, is_whole


def _lines(text: io.TextIOWrapper, size: int, report: Progress) -> Iterator[str]:
    """Yields the lines, and checks the size as they come, since a pipe has none."""
    read = 0
    while line := text.readline(_LONGEST_LINE):
        _check_size(read := read + len(line))
        report("Reading", read, max(size, read))
        yield line


def _check_size(size: int) -> None:
    if size > LARGEST_BYTES:
        raise InputError(f"it is over {LARGEST_BYTES >> 30} GB, which is more than any history")
