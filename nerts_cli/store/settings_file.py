"""The settings file itself: read in any encoding that editors save, and changed in place."""

import codecs
import io
import tomllib
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from nerts_cli.errors import InputError
from nerts_cli.store.folders import settings_path

# Notepad and PowerShell write these marks.
_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}
_WAIT_S = 3.0


def read_settings_file() -> dict[str, Any]:
    """Empty if there is no file. Raises `InputError` if there is one that cannot be read."""
    path = settings_path()
    return _parse(path, _read(path)[0])


def edit_settings_file(edit: Callable[[MutableMapping[str, Any]], None]) -> None:
    """Replaces the file in one step, with its comments and encoding. A broken one is refused."""
    import tomlkit

    from nerts_cli.store.files import replace_file
    from nerts_cli.store.locks import Lock

    path = settings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path.parent / "locks" / "settings").held(_WAIT_S):
            text, mark = _read(path)
            _parse(path, text)
            document = tomlkit.parse(text)
            edit(document)
            if (edited := tomlkit.dumps(document)) != text:
                replace_file(path, io.BytesIO(mark + edited.encode(_ENCODINGS[mark])))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def _read(path: Path) -> tuple[str, bytes]:
    """The text, and the mark of its encoding."""
    try:
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return "", b""
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    mark = next(mark for mark in _ENCODINGS if data.startswith(mark))
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data[len(mark) :].decode(_ENCODINGS[mark])):
            return text, mark
    raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, or delete it to start afresh.")


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}.\n"
            'Each line should look like `level = "easy"` or `opponents = 2`. '
            "Edit the file, or delete it to start afresh."
        ) from error
