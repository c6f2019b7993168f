"""Bringing another file's history into the store."""

import os
import sqlite3
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nerts_cli.errors import InputError
from nerts_cli.store.damage import has_log
from nerts_cli.store.database import Store
from nerts_cli.store.folders import is_own_file
from nerts_cli.store.merging import merge
from nerts_cli.store.merging.sources import Source, empty_source, read_database, read_export
from nerts_cli.store.rows import Row
from nerts_cli.text import decode

_DATABASE_MARK = b"SQLite format 3\0"


class Imported(NamedTuple):
    added: Counter[str]  # by table
    left_out: Counter[str]  # likewise: what makes no sense
    damaged: bool  # the file is, so it may have held more
    settings: Row  # an export's, which are not applied


def import_file(store: Store, path: Path) -> Imported:
    """All of it that makes sense, or else nothing and an `InputError`."""
    added: list[Counter[str]] = []
    with empty_source() as source:
        try:
            _read(source, path)
            left_out = source.take_out_nonsense()
        except (InputError, OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"Cannot import {path}: {cause}. Nothing was changed.") from error
        if not store.write(lambda db: added.append(merge(db, source.tables))):
            raise InputError("\n".join([*store.take_warnings(), "Nothing was imported."]))
    return Imported(added[-1], left_out, source.damaged, source.settings)


def _read(source: Source, path: Path) -> None:
    real = Path(os.path.realpath(path))  # its log is beside this
    if path.is_dir():
        raise InputError("it is a folder. Name the export or the nerts.db in it")
    if is_own_file(path):
        raise InputError("it is where nerts keeps your data already")
    data, text = path.read_bytes(), None
    if not data.startswith(_DATABASE_MARK) and not has_log(real):
        with suppress(InputError):  # what is not text may be a database that has lost its mark
            text = decode(data)
    if text is None:
        read_database(source, real)
    else:
        read_export(source, text)
    if source.damaged and not source.tables.total_changes:
        raise InputError("it is neither an export nor a nerts.db of which anything can be read")
