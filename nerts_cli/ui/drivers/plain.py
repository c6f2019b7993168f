"""Line by line, saying only what changed: for screen readers and pipes."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress

from nerts_cli.notation.commands.grammar import LONGEST_LINE
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.board import describe, spoken
from nerts_cli.ui.drivers.signals import on_ending
from nerts_cli.ui.frame import Frame
from nerts_cli.ui.look import Look
from nerts_cli.ui.page import Page, read_page


class Narrator:
    """Turns each frame into the sentences that the listener has not heard."""

    def __init__(self) -> None:
        self._table: list[str] = []
        self._page: list[str] = []

    def news(self, frame: Frame) -> list[str]:
        notes = [spoken(str(note)) for note in frame.notes]
        if isinstance(frame.body, Page):
            heard, self._page = self._page, [spoken(each) for each in read_page(frame.body)]
            if self._page == heard and not frame.retell:
                return notes
            keys = ", ".join(f"{key}: {meaning}" if meaning else key for key, meaning in frame.keys)
            return [*notes, *self._page, *([f"{keys}."] if keys else [])]
        alerts = [spoken(str(alert)) for alert in frame.alerts]
        heard, self._page = self._table, []
        self._table = describe(frame.body, in_full=False) + alerts
        if frame.retell or not heard:
            return [
                *notes,
                f"{re.sub(' {2,}', ', ', frame.title)}.",
                *describe(frame.body),
                *alerts,
            ]
        return notes + [each for each in self._table if each not in heard]


def run_plain(activity: Activity, look: Look) -> None:
    narrator = Narrator()
    prompt = "> " if os.isatty(0) and sys.stdout.isatty() else ""
    console = look.console()
    waiting = ""

    def say(_: bool) -> None:
        nonlocal waiting
        waiting = "" if activity.done else prompt
        lines = narrator.news(activity.frame())
        console.file.write("".join(look.paint(each).plain + "\n" for each in lines))
        console.file.write(waiting)
        console.file.flush()

    converse(activity, say)
    if waiting:  # the last prompt got no Enter, so nothing has ended its line
        with suppress(OSError):
            print(file=console.file, flush=True)


def converse(activity: Activity, answer: Callable[[bool], None]) -> None:
    """Calls `answer` at the start and after each line of input, with whether that was accepted."""
    reading = False

    def end() -> None:
        activity.done = True
        if reading:  # at any other time, the line in hand is finished first
            raise KeyboardInterrupt

    try:
        with on_ending(end), suppress(KeyboardInterrupt):
            accepted = True
            while True:
                while activity.thinking:
                    activity.think()
                answer(accepted)
                reading = True
                if activity.done or (line := _read_line()) is None:
                    return
                reading = False
                accepted = activity.submit(line)
    finally:
        activity.close()


def _read_line() -> str | None:
    """A line of any bytes. Of a very long one, only enough is kept to refuse it."""
    if sys.stdin is None:  # closed before the program began
        return None
    most = 4 * (LONGEST_LINE + 1)
    try:
        line = rest = sys.stdin.buffer.readline(most)
        while len(rest) == most and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(most)
    except OSError:  # the terminal has closed
        return None
    encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"
    return line.decode(encoding, "replace").rstrip("\r\n") if line else None
