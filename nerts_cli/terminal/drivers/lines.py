"""The line-by-line drivers: plain words, for screen readers and pipes, and JSON for scripts."""

import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

from nerts_cli.clock import now_ms
from nerts_cli.notation.commands.grammar import LONGEST_LINE
from nerts_cli.terminal.drivers import on_ending
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import Narrator, read_notes
from nerts_cli.terminal.printing import warn
from nerts_cli.ui.stack import Stack


def run_plain(stack: Stack, look: Look) -> None:
    """Runs a stack on lines of input, and after each prints only what has changed."""
    narrator = Narrator()
    prompt = "> " if os.isatty(0) and sys.stdout.isatty() else ""
    console = look.console()
    waiting = ""

    def say(unasked: bool = False) -> None:
        nonlocal waiting
        lines = read_notes(tuple(stack.top.notes)) if stack.done else narrator.news(stack.frame())
        if lines or not unasked:
            console.file.write("\n" if unasked and waiting else "")
            waiting = "" if stack.done else prompt
            console.file.write("".join(look.paint(each).plain + "\n" for each in lines) + waiting)
            console.file.flush()

    read = _listening(stack, lambda: say(unasked=True)) if stack.first.is_shared else None
    _converse(stack, lambda _: say(), read)
    if waiting:  # the last prompt got no Enter, so nothing has ended its line
        with suppress(OSError):
            print(file=console.file, flush=True)


def run_json(stack: Stack, answer: Callable[[Stack, bool], dict[str, object]]) -> None:
    """Runs a stack for a script: prints one object at the start, and one for each line of input."""

    def say(accepted: bool) -> None:
        state = answer(stack, accepted)
        warn(stack.new_warnings())
        print(json.dumps(state), flush=True)

    _converse(stack, say)


def _listening(stack: Stack, tell: Callable[[], None]) -> Callable[[], str | None]:
    """Returns a line reader that, while it waits, calls `tell` when others act at the table."""
    inbox = SimpleQueue[str | bool | None]()  # lines, their end, and True for news
    # Python cannot exit while a thread reads its own standard input.
    typed = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115

    def pass_on() -> None:
        while (line := _read_line(typed)) is not None:
            inbox.put(line)
        inbox.put(None)

    def read() -> str | None:
        while isinstance(line := inbox.get(), bool):
            stack.top.forget_answer()
            stack.tick(now_ms())
            _think(stack)
            if stack.done:
                return None
            tell()
        return line

    stack.first.wake = lambda: inbox.put(True)
    Thread(target=pass_on, daemon=True).start()
    return read


def _think(stack: Stack) -> None:
    while stack.top.thinking and not stack.done:
        stack.think()


def _converse(
    stack: Stack, answer: Callable[[bool], None], read: Callable[[], str | None] | None = None
) -> None:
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
            _think(stack)
            answer(accepted)
            may_stop = True
            if stack.done or (line := read() if read else _read_line(sys.stdin)) is None:
                return
            may_stop = False
            stack.tick(now_ms())
            accepted = stack.submit(line)


def _read_line(typed: TextIO | None) -> str | None:
    """Reads a line, or None at the end. Of a very long one, it keeps only enough to refuse it."""
    most = LONGEST_LINE + 2
    try:
        line = rest = typed.readline(most) if typed else ""
        while typed and len(rest) == most and not rest.endswith("\n"):
            rest = typed.readline(most)
    except OSError:  # the terminal has closed
        return None
    return line.rstrip("\r\n") if line else None
