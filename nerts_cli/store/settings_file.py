"""The settings file itself: read in any encoding that editors save, and changed in place."""

import io
import json
import tomllib
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from nerts_cli.errors import InputError
from nerts_cli.store.folders import settings_path

_WAIT_S = 3.0
_LARGEST_BYTES = 100_000  # every setting, with a comment, takes 3 kB


def read_settings_file() -> dict[str, Any]:
    """Reads the file, which may be missing. Raises `InputError` if it cannot be read."""
    path = settings_path()
    return _parse(path, _read(path)[0])


def edit_settings_file(edit: Callable[[MutableMapping[str, Any]], None]) -> None:
    """Replaces the file in one step, with its comments and encoding. A broken one is refused."""
    import tomlkit

    from nerts_cli.files import replace_file
    from nerts_cli.store.locks import Lock

    path = settings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with Lock(path.parent / "locks" / "settings").held(_WAIT_S):
            text, encoding = _read(path)
            _parse(path, text)
            document = tomlkit.parse(text)
            edit(document)
            if (edited := tomlkit.dumps(document)) != text:
                replace_file(path, io.BytesIO(edited.encode(encoding)))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error


def _read(path: Path) -> tuple[str, str]:
    """Returns the file's text and its encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_BYTES + 1)
        if len(data) > _LARGEST_BYTES:
            raise InputError(
                f"{path} is over {_LARGEST_BYTES // 1000} kB, too long for settings. "
                "Edit the file, or delete it to start afresh."
            )
        # Every command reads this file, and `text.decode` would slow the start of each.
        encoding = json.detect_encoding(data)
        return data.decode(encoding), encoding
    except (FileNotFoundError, NotADirectoryError):
        return "", "utf-8"
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as UTF-8, or delete it to start afresh."
        ) from error


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}.\n"
            'Each line should look like `level = "easy"` or `opponents = 2`. '
            "Edit the file, or delete it to start afresh."
        ) from error
