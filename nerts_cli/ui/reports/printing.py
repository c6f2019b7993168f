"""Printing a report to whatever standard output turns out to be."""

import sys
from collections.abc import Iterable

from rich.console import Console

from nerts_cli.ui.look import Look


def report_console() -> Console:
    return Look.detect().console()


def printable(text: object) -> str:
    """Stored or typed text without its control codes."""
    return Look().safe(str(text))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"nerts: {printable(warning)}", file=sys.stderr)
