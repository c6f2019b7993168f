"""Locks between running copies. The system releases one when its holder dies, however that is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from filelock import FileLock, Timeout

# This copy's own locks, which it respects even where the disk takes none.
_taken: "WeakValueDictionary[Path, Lock]" = WeakValueDictionary()


class Lock:
    """A lock on one file, which only one running copy can hold."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = FileLock(path, thread_local=False)

    def take(self, wait_s: float = 0) -> bool:
        """Takes the lock unless another holds it. A disk that has no locks must not stop play."""
        if self._path in _taken and not wait_s:
            return False
        try:
            self._file.acquire(wait_s)
        except OSError as error:
            if isinstance(error, Timeout):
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
        """Lets go. `for_good` removes the file, which is safe only once nobody will take it."""
        if _taken.get(self._path) is self:
            del _taken[self._path]
        self._file.release()
        if for_good:
            with suppress(OSError):
                self._path.unlink()
