"""Guards standard output and error, which may be full, closed or no longer read."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BY_SIGNAL = 128  # plus its number, the exit status after a signal
_IS_WINDOWS = sys.platform == "win32"


class _Remarks(io.FileIO):
    """Standard error. A remark that cannot be made is no reason to stop the work."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            _silence(self.fileno())  # so that Python's last flush cannot fail too
            self.failed(error)
            return super().write(data)

    def failed(self, error: OSError) -> None:
        pass


class _Results(_Remarks):
    """Standard output. Without it a command has failed."""

    def failed(self, error: OSError) -> None:
        # The reader has all it wants, as with `| head`. Windows calls that an invalid argument.
        if isinstance(error, BrokenPipeError) or (_IS_WINDOWS and error.errno == errno.EINVAL):
            sys.exit(1)
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror
        print(f"nerts: Cannot write to standard output: {cause}.", file=sys.stderr)
        sys.exit(2)


@contextmanager
def guarded_streams() -> Iterator[None]:
    if is_real := sys.stdout is sys.__stdout__:
        sys.stdout = _guarded(sys.stdout, _Results)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a letter that its encoding lacks is shown as ?
    if sys.stderr is sys.__stderr__:
        sys.stderr = _guarded(sys.stderr, _Remarks)
    try:
        yield
    except SystemExit as stop:
        # Told by a signal to end, the program must not wait on a reader who has paused.
        if is_real and isinstance(stop.code, int) and stop.code > BY_SIGNAL:
            _silence(sys.stdout.fileno())
        raise
    finally:
        sys.stdout.flush()


def _silence(descriptor: int) -> None:
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), descriptor)


def _guarded(stream: TextIO | None, kind: type[io.FileIO]) -> TextIO:
    if stream is None:  # closed before the program began: every write to this stand-in fails
        closed = kind(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
        return io.TextIOWrapper(io.BufferedWriter(closed), "utf-8", "backslashreplace")
    # A terminal never fills, its closing is a signal, and on Windows it is no plain file.
    if stream.isatty() or not isinstance(stream, io.TextIOWrapper):
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(kind(stream.fileno(), "w", closefd=False)),
        stream.encoding,
        stream.errors,
        line_buffering=stream.line_buffering or stream.write_through,
    )
