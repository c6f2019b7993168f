"""The files that hold the secrets of shared tables, and a hosted game as it stands.

They lie in a private folder beside the history, so that no export or backup has them.
"""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import SEEK_END, BytesIO
from pathlib import Path

from nerts_cli.files import replace_file
from nerts_cli.store.folders import database_path
from nerts_cli.store.locks import Lock

_MOST_KEPT = 5


class TableFile:
    """The file of a table that this copy is hosting. No other can resume it until `close`."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, Lock(path.with_suffix(".lock"))

    @staticmethod
    def new() -> "TableFile":
        """Claims a new file, and removes the oldest ones that are not in use."""
        for path in _latest_first()[_MOST_KEPT - 1 :]:
            if (old := TableFile(path))._lock.take():
                old.close(for_good=True)
        table = TableFile(_folder() / f"{secrets.token_hex(8)}.json")
        table._lock.take()
        return table

    def write(self, contents: bytes) -> bool:
        """Replaces the file, and says whether it could. It does not wait for the disk."""
        with suppress(OSError):
            replace_file(self.path, BytesIO(contents), lasting=False)
            return True
        return False

    def append(self, contents: bytes) -> bool:
        """Adds to the file, and says whether it could."""
        with suppress(OSError):
            with self.path.open("r+b") as file:
                file.seek(0, SEEK_END)
                file.write(contents)
            return True
        return False

    def close(self, for_good: bool = False) -> None:
        if for_good:
            with suppress(OSError):
                self.path.unlink()
        self._lock.release(for_good)


def free_tables() -> Iterator[TableFile]:
    """Yields the tables that no other copy is hosting, the latest first, and claims each."""
    return (table for table in map(TableFile, _latest_first()) if table._lock.take())


def close_tables(is_unwanted: Callable[[bytes], bool]) -> tuple[int, int]:
    """Removes unwanted tables. Returns how many went, and how many are still being hosted."""
    closed = in_use = 0
    for table in map(TableFile, _latest_first()):
        with suppress(OSError):  # another copy has just closed it
            if not is_unwanted(table.path.read_bytes()):
                continue
            if table._lock.take():
                table.close(for_good=True)
                closed += 1
            else:
                in_use += 1
    return closed, in_use


def token_for(key: str) -> str:
    """Returns the token by which this history is known at the table with that secret alone."""
    path, own = _folder() / "token", secrets.token_bytes()
    with suppress(OSError), path.open("xb") as file:
        file.write(own)
    with suppress(OSError):
        own = path.read_bytes() or own
    return hmac.new(own, key.encode(), "sha256").hexdigest()


def _folder() -> Path:
    folder = database_path().parent / "tables"
    with suppress(OSError):  # the game can go on without it
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def _latest_first() -> list[Path]:
    written = {}
    for path in _folder().glob("*.json"):
        with suppress(OSError):  # another copy has just closed it
            written[path] = path.stat().st_mtime
    return sorted(written, key=written.__getitem__, reverse=True)
