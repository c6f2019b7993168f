"""Reading a file that a person names, and replacing one safely."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from nerts_cli.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def first_bytes(path: str | os.PathLike[str], size: int) -> bytes:
    """Reads the start of a file, or of standard input for `-`."""
    name = os.fspath(path)
    try:
        if name != "-":
            with Path(name).open("rb") as file:
                data = file.read(size)
        else:
            data = sys.stdin.buffer.read(size) if sys.stdin else b""
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        if isinstance(error, OSError) and os.path.isdir(name):  # noqa: PTH112 - it never raises
            cause = "it is a directory, not a file"
        raise InputError(f"Cannot read {name!r}: {cause}.") from None
    return data


def replace_file(path: Path, contents: IO[bytes], lasting: bool = True) -> None:
    """Replaces a file in one step, so that a crash or a full disk leaves the old one whole.

    Unless it is `lasting`, this does not wait for the disk, and a power cut may spoil it.
    """
    path = path.resolve()  # so that a link, as into somebody's dotfiles, stays a link
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            shutil.copyfileobj(contents, file)
            file.flush()
            if lasting:
                os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def decode(data: bytes) -> str:
    """Turns a file's bytes into text, as `decode_and_check` does."""
    return decode_and_check(data)[0]


def decode_and_check(data: bytes) -> tuple[str, bool]:
    """Returns a file's text, and whether it was Unicode and so cannot have been misread.

    The encoding is as its byte-order mark says, else UTF-8 if that is valid, else Windows-1252.
    Raises `InputError` for what is not text.
    """
    from charset_normalizer import from_bytes  # slow to import

    # Cards look nothing like prose, so the library is given no sample of the text to judge.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise InputError(
            "This is binary data, or UTF-16 without its byte-order mark. "
            "Save it as plain text, in UTF-8."
        )
    return text, found.encoding.startswith("utf")
