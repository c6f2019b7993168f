"""A pace as people type it: the seconds for one card move."""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.words import quote

FASTEST_PACE_MS, SLOWEST_PACE_MS = 10, 3_600_000

_SECONDS = (
    r"(\d+|\d*[.,]\d+)\.? ?(?:s|secs?|seconds?)?"
    r"(?: (?:per|a) (?:move|card|play|turn|action|go)s?)?"
)


def parse_pace(text: str, key: str = "pace") -> int:
    """Reads seconds such as `2.5 s`, and returns milliseconds. `key` is what an error calls it."""
    match = re.fullmatch(_SECONDS, text.lower())
    seconds = float(match[1].replace(",", ".")) if match else 0
    least, most = FASTEST_PACE_MS / 1000, SLOWEST_PACE_MS / 1000
    if not least <= seconds <= most:
        raise InputError(
            f"{key} must be from {least:g} to {most:g} seconds a move, not {quote(text)}."
        )
    return round(seconds * 1000)
