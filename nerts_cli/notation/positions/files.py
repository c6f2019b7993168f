"""From a file to its text."""

import os

from nerts_cli.errors import InputError
from nerts_cli.files import first_bytes
from nerts_cli.text import decode

MAX_BYTES = 64 * 1024  # eight players with every card given take under 3 KB


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`. It never reads far past the limit."""
    data = first_bytes(path, MAX_BYTES + 1)
    check_size(len(data))
    return decode(data)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This is too large for a position: the limit is {MAX_BYTES // 1024} KB.")
