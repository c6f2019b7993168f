"""Changing one setting, in a file that may hold bad values elsewhere."""

from collections.abc import MutableMapping
from typing import Any

from nerts_cli.store.settings import Value, find_key, parse_setting, tidy_key
from nerts_cli.store.settings_file import edit_settings_file, read_settings_file


def set_setting(name: str, *words: str) -> str:
    """Returns the setting's proper key."""
    key = find_key(name)
    _change(key, parse_setting(key, [*words] if key == "against" else " ".join(words)))
    return key


def unset_setting(name: str) -> str:
    """Also removes a line that names no setting at all."""
    key = tidy_key(name)
    if key in map(tidy_key, read_settings_file()):
        _change(key, None)
        return key
    return find_key(name)


def _change(key: str, value: Value | None) -> None:
    def edit(document: MutableMapping[str, Any]) -> None:
        spellings = [name for name in document if tidy_key(name) == key]
        if value is not None:
            # In its old place and spelling, so that its comment stays with it.
            document[spellings.pop(0) if spellings else key] = value
        for name in spellings:
            del document[name]

    edit_settings_file(edit)
