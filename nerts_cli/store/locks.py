"""Locks between running copies. The system releases one when its holder dies, however that is."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

# This copy's own locks, which it respects even where the disk takes none.
_taken: "WeakValueDictionary[Path, Lock]" = WeakValueDictionary()


def is_busy(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, TimeoutError) or code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class Lock:
    """An exclusive transaction on an empty file: SQLite knows how each system locks a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._holder: sqlite3.Connection | None = None

    def take(self, wait_s: float = 0) -> bool:
        """False only if somebody else holds it: a disk that takes no lock must not stop play."""
        if self._path in _taken and not wait_s:
            return False
        try:
            self._path.parent.mkdir(exist_ok=True)
            self._holder = sqlite3.connect(
                self._path, timeout=wait_s, isolation_level=None, check_same_thread=False
            )
            self._holder.execute("PRAGMA journal_mode = OFF")
            self._holder.execute("BEGIN IMMEDIATE")
        except (OSError, sqlite3.Error) as error:
            self.release()
            if is_busy(error):
                return False
        _taken[self._path] = self
        return True

    @contextmanager
    def held(self, wait_s: float) -> Iterator[None]:
        if not self.take(wait_s):
            raise TimeoutError("another copy of nerts is holding it")
        try:
            yield
        finally:
            self.release()

    def release(self, for_good: bool = False) -> None:
        """`for_good` removes the file, which is safe only once nobody has a reason to take it."""
        if _taken.get(self._path) is self:
            del _taken[self._path]
        if self._holder:
            self._holder.close()
            self._holder = None
        if for_good:
            with suppress(OSError):
                self._path.unlink()
