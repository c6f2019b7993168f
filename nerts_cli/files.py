"""Reading a file that a person names, and replacing one safely."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from nerts_cli.errors import InputError


def first_bytes(path: str | os.PathLike[str], size: int) -> bytes:
    """Of a file, or of standard input for `-`."""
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
    """In one step, so that a crash or a full disk leaves the old one whole.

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
