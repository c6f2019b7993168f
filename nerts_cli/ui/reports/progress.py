"""Progress on standard error: bars at a terminal, and otherwise a line for each tenth."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, TaskID


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Gives a function to call with a stage's name, how much of it is done, and its size."""
    console = Console(stderr=True)
    bars: dict[str, TaskID] = {}
    shown: dict[str, int] = {}
    steps = 200 if console.is_terminal else 10
    # Refreshing by hand keeps Rich from starting a thread in a process that is about to fork.
    with Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as display:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                bars[stage], shown[stage] = display.add_task(stage, total=total), 0
            if steps * done // total > shown[stage]:
                shown[stage] = steps * done // total
                display.update(bars[stage], completed=done, refresh=True)
                if not console.is_terminal:
                    print(f"{stage}: {done} of {total}", file=sys.stderr)

        yield report
