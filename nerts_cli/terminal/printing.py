"""Prints text and pages safely, whether the output is a terminal, a pipe or closed."""

import sys
from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import spoken
from nerts_cli.terminal.page import draw_page, with_commands
from nerts_cli.ui.frame import Page, read_page


def report_console() -> Console:
    return Look.detect().console()


def printable(text: object) -> str:
    """Returns stored or typed text with a `?` for each control code."""
    return Look().safe(str(text))


def instructions(words: str) -> Text:
    """Returns a sentence for a report, with each command in backticks highlighted."""
    return with_commands(Text(words), Look.detect())


def print_lines(lines: Iterable[Text], look: Look) -> None:
    console = look.console()
    for line in lines:
        spelled = look.spell(line).copy()
        spelled.rstrip()
        console.print(spelled, soft_wrap=True)


def print_page(page: Page, look: Look, drawn: bool) -> None:
    """Prints a page: `drawn`, or else as plain sentences."""
    if not drawn:
        return print_lines((Text(look.safe(spoken(each))) for each in read_page(page)), look)
    with suppress(OSError):  # the terminal may have closed
        print_lines([*draw_page(page, look), Text()], look)
    return None


def tell(message: str) -> None:
    """Prints a message on standard error."""
    with suppress(OSError):  # the terminal may have closed
        print(printable(message), file=sys.stderr, flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        tell(f"nerts: {warning}")


def show_stats(page: Page, look: Look, drawn: bool) -> None:
    if drawn:  # without the empty lines round a page, so that the prompt fits under it
        print_lines(draw_page(page, look)[1:], look)
    else:
        print_page(page, look, drawn)
