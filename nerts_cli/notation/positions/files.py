"""From a file to its text."""

import os
import sys
from pathlib import Path

from nerts_cli.errors import InputError
from nerts_cli.text import decode

MAX_BYTES = 64 * 1024  # eight players with every card given take under 3 KB


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`. It never reads far past the limit."""
    name = os.fspath(path)
    try:
        if name != "-":
            with Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        else:
            data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        if isinstance(error, OSError) and os.path.isdir(name):  # noqa: PTH112 - it never raises
            cause = "it is a directory, not a file"
        raise InputError(f"Cannot read {name!r}: {cause}.") from None
    check_size(len(data))
    return decode(data)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This is too large for a position: the limit is {MAX_BYTES // 1024} KB.")
