"""Line by line: in words that say only what changed, for screen readers and pipes, or as JSON."""

import io
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from nerts_cli.app.stack import Stack
from nerts_cli.notation.commands.grammar import LONGEST_LINE
from nerts_cli.terminal.drivers import on_ending
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import Narrator, read_notes
from nerts_cli.terminal.printing import warn


def run_plain(stack: Stack, look: Look) -> None:
    narrator = Narrator()
    prompt = "> " if os.isatty(0) and sys.stdout.isatty() else ""
    console = look.console()
    waiting = ""

    def say(_: bool) -> None:
        nonlocal waiting
        waiting = "" if stack.done else prompt
        lines = read_notes(tuple(stack.top.notes)) if stack.done else narrator.news(stack.frame())
        console.file.write("".join(look.paint(each).plain + "\n" for each in lines))
        console.file.write(waiting)
        console.file.flush()

    _converse(stack, say)
    if waiting:  # the last prompt got no Enter, so nothing has ended its line
        with suppress(OSError):
            print(file=console.file, flush=True)


def run_json(stack: Stack, answer: Callable[[Stack, bool], dict[str, object]]) -> None:
    """One object at the start, and one for each line of input."""

    def say(accepted: bool) -> None:
        state = answer(stack, accepted)
        warn(stack.new_warnings())
        print(json.dumps(state), flush=True)

    _converse(stack, say)


def _converse(stack: Stack, answer: Callable[[bool], None]) -> None:
    """Calls `answer` at the start and after each line of input, with whether that was accepted."""
    may_stop = False

    def end() -> None:
        stack.stop()
        if may_stop:  # at any other time, the line in hand is finished first
            raise KeyboardInterrupt

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
    with on_ending(end), suppress(KeyboardInterrupt):
        accepted = True
        while True:
            while stack.top.thinking and not stack.done:
                stack.think()
            answer(accepted)
            may_stop = True
            if stack.done or (line := _read_line()) is None:
                return
            may_stop = False
            stack.tick(time.monotonic_ns() // 1_000_000)
            accepted = stack.submit(line)


def _read_line() -> str | None:
    """Of a very long one, only enough is kept to refuse it."""
    most = LONGEST_LINE + 2
    try:
        line = rest = sys.stdin.readline(most) if sys.stdin else ""
        while len(rest) == most and not rest.endswith("\n"):
            rest = sys.stdin.readline(most)
    except OSError:  # the terminal has closed
        return None
    return line.rstrip("\r\n") if line else None
