"""Checks on single stored values. Each returns the value, or raises one of `damage.NONSENSE`."""

import json
from collections.abc import Collection, Mapping
from datetime import MAXYEAR, MINYEAR, datetime
from inspect import get_annotations
from math import isfinite
from typing import Any, TypeVar

T = TypeVar("T")

_LONGEST_MS = 10**12  # thirty years


def moment(text: str) -> datetime:
    """Reads a stored time, which must have its time zone."""
    parsed = datetime.fromisoformat(text)
    if parsed.tzinfo is None or not MINYEAR < parsed.year < MAXYEAR:
        raise ValueError("not a time that can be told in every zone")
    return parsed


def within(value: int, least: int, most: int) -> int:
    if not least <= int(value) <= most:
        raise ValueError("out of range")
    return int(value)


def finite(value: float) -> float:
    if not isfinite(value):
        raise ValueError("not a number")
    return value


def milliseconds(value: int, least: int = 0) -> int:
    return within(value, least, _LONGEST_MS)


def from_json(kind: type[T], stored: Mapping[str, Any], optional: Collection[str] = ()) -> T:
    """Builds a dataclass or a named tuple from a JSON object, and checks each field's type.

    Only the `optional` fields may be missing. Keys from a later release are passed over.
    """
    import msgspec  # slow to import

    names = (name for name in get_annotations(kind) if name in stored or name not in optional)
    values = {name: stored[name] for name in names}
    text = json.dumps(kind(**values) if issubclass(kind, tuple) else values)
    try:
        return msgspec.json.decode(text, type=kind)  # `convert` would take NaN and infinity
    except msgspec.DecodeError as error:
        raise ValueError("a value of the wrong type") from error
