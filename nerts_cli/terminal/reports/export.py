"""Runs `nerts export`. It writes the whole export or nothing, and never over a file unasked."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from nerts_cli.errors import InputError
from nerts_cli.files import replace_file
from nerts_cli.store.export import checked_copy, csv_lines, json_lines
from nerts_cli.store.folders import is_own_file
from nerts_cli.store.settings_file import read_settings_file
from nerts_cli.terminal.printing import warn
from nerts_cli.terminal.progress import slow_progress
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.words.notices import take_warnings

_IN_MEMORY_BYTES = 32 << 20


def export_to(path: Path | None, as_csv: bool, force: bool) -> None:
    """Writes the export to `path`, or to standard output for None."""
    if path and is_own_file(path):
        raise InputError(f"{path} is where nerts keeps your data. Choose another name.")
    if path and os.path.isfile(path) and not force:  # noqa: PTH113 (this one never raises)
        raise InputError(f"{path} already exists. Choose another name, or add --force.")
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as draft:
        _gather(draft, as_csv)
        draft.seek(0)
        try:
            if path:
                _deliver(draft, path)
                warn([f"wrote {path}"])
            else:
                shutil.copyfileobj(draft, sys.stdout.buffer)
                sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InputError(f"Cannot write {path or 'the export'}: {error.strerror}.") from error


def _gather(draft: IO[bytes], as_csv: bool) -> None:
    with opened_store() as store, slow_progress() as report, checked_copy(store, report) as db:
        warnings = take_warnings(store)
        if warnings or not db:
            # Even after a recovery: what is left must not replace a fuller export unasked.
            again = ["Run it again to export what there is now."] if db else []
            raise InputError("\n".join([*warnings, "Nothing was exported.", *again]))
        draft.writelines(map(str.encode, csv_lines(db) if as_csv else json_lines(db, _settings())))


def _settings() -> dict[str, object]:
    try:
        return read_settings_file()
    except InputError as error:
        warn([*str(error).splitlines(), "the settings are left out of this export"])
        return {}


def _deliver(draft: IO[bytes], path: Path) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device; a folder raises
        with path.open("wb") as stream:
            shutil.copyfileobj(draft, stream)
    else:
        replace_file(path, draft)
