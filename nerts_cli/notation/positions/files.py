"""From a file, or its bytes, to text."""

import codecs
import os
import re
import sys
from pathlib import Path

from nerts_cli.errors import InputError

MAX_BYTES = 64 * 1024  # eight players with every card given take under 3 KB

_MARKS = (  # UTF-32's begins like UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NEVER_IN_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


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
    return decode(data)


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else Windows-1252."""
    check_size(len(data))
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace") if encoding == "utf-8" else "\0"
    if _NEVER_IN_TEXT.search(text):
        raise InputError("This is binary data, not text. Save the position as plain text.")
    return text.removeprefix("\ufeff")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This is too large for a position: the limit is {MAX_BYTES // 1024} KB.")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # A position is mostly ASCII, so a wide encoding shows in where its zero bytes fall.
    zeros = tuple(data[start::4].count(0) * 8 > len(data) for start in range(4))
    wide: dict[tuple[bool, ...], str] = {
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
    }
    return wide.get(zeros, "utf-8")
