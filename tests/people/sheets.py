"""Sheets for the tests, through the commands that a player would use."""

import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.store.commands import nerts


def pad(arguments, *lines):
    """Each object that `nerts score --json` prints."""
    with patch("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines))):
        words = arguments.split() if isinstance(arguments, str) else arguments
        result = nerts("score", "--json", *words)
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def add(text, *flags, encoding="utf-8"):
    """What `nerts score --json --from` prints of a file with that text, or its error."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, "sheet.csv")).write_bytes(text.encode(encoding))
        result = nerts("score", "--json", "--from", file, *flags)
    assert result.code in (0, 2)
    return json.loads(result.out) if result.code == 0 else " ".join(result.err.split())


def totals(state):
    return dict(zip(state["players"], state["totals"], strict=True))


def people():
    return {each["name"]: each for each in json.loads(nerts("people", "--json").out)["people"]}


def evening(rounds=10):
    """Mum is 9 points a round ahead of the player, and Sam 6 behind."""
    return pad("me Mum Sam --target 1000", *["2, 11, -4"] * rounds)
