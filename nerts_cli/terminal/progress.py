"""Progress on standard error: a bar at a terminal, and otherwise a few lines."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_PATIENCE_S = 0.5


@contextmanager
def progress(drawn: bool = True, tenths: bool = True) -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with the name of some work, how much of it is done, and its size.

    With no bar, it prints a line for each tenth of the work if `tenths`, and otherwise just one.
    """
    drawn = drawn and sys.stderr.isatty()
    steps = 200 if drawn else 10 if tenths else 0
    shown: dict[str, int] = {}

    @cache
    def display() -> "Progress":
        from rich.console import Console
        from rich.progress import Progress  # slow to import, and most commands never wait

        # Refreshing by hand keeps Rich from starting a thread in a process that is about to fork.
        bars = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
        return stack.enter_context(bars)

    @cache
    def bar(name: str) -> "TaskID":
        return display().add_task(name)

    def report(name: str, done: int, total: int) -> None:
        if (step := steps * done // total) > shown.get(name, 0 if steps else -1):
            shown[name] = step
            if drawn:
                display().update(bar(name), completed=done, total=total, refresh=True)
            else:
                print(f"{name}: {done} of {total}" if tenths else f"{name}...", file=sys.stderr)

    with ExitStack() as stack:
        yield report


@contextmanager
def slow_progress() -> Iterator[Callable[[str, int, int], None]]:
    """Like `progress`, for work that is usually quick: it shows only at a terminal, if slow."""
    shown_from = time.monotonic() + _PATIENCE_S if sys.stderr.isatty() else math.inf
    with progress() as report:
        yield lambda *work: report(*work) if time.monotonic() > shown_from else None
