"""Replacing a file in one step, so that a crash or a full disk leaves the old one whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO


def replace_file(path: Path, contents: IO[bytes], lasting: bool = True) -> None:
    """Unless it is `lasting`, this does not wait for the disk, and a power cut may spoil it."""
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
