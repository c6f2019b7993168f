"""Printing a report to whatever standard output turns out to be."""

import io
import sys
from collections.abc import Iterable

from rich.console import Console


def report_console() -> Console:
    """Takes no text as markup, and spells out what the output's encoding lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return Console(markup=False, highlight=False, emoji=False)


def printable(text: object) -> str:
    """Stored or typed text without its control codes."""
    return "".join(char if char.isprintable() else "?" for char in str(text))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"nerts: {printable(warning)}", file=sys.stderr)
