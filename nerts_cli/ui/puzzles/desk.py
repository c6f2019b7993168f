"""Where training is run: the store, the clock and the terminal."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from random import Random

from nerts_cli.store.database import Store, open_store
from nerts_cli.store.settings import load_settings
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.board import spoken
from nerts_cli.ui.drivers import has_screen, run
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.look import Look
from nerts_cli.ui.page import Page, draw_page, read_page
from nerts_cli.ui.puzzles.practice import Practice
from nerts_cli.ui.reports.printing import warn


@dataclass(frozen=True)
class Desk:
    store: Store
    now: Callable[[], datetime]  # local, with its time zone
    on_screen: bool
    look: Look = field(default_factory=Look)
    random: Random = field(default_factory=Random)


def sit_down(start: Callable[[Desk], Practice], plain: bool = False) -> None:
    """Runs what `start` makes, on the full screen if there is one, and prints its farewell."""
    settings = load_settings()
    look = Look.detect(settings.ascii, settings.four_colour)
    on_screen = not plain and not settings.plain and has_screen()
    with open_store() as store:
        practice = start(Desk(store, lambda: datetime.now().astimezone(), on_screen, look))
        if not practice.done:
            run(_Attended(practice, store), look, plain=not on_screen)
        with suppress(OSError):  # the terminal may have closed
            if page := practice.farewell():
                _print(page, look, on_screen)
            warn(store.take_warnings())


def _print(page: Page, look: Look, on_screen: bool) -> None:
    console = look.console()
    if on_screen:
        console.print(*draw_page(page, look), "", sep="\n", soft_wrap=True)
    else:
        console.file.writelines(look.paint(spoken(each)).plain + "\n" for each in read_page(page))
        console.file.flush()


class _Attended(Activity):
    """Shows the store's warnings, and tells the time where the plain driver does not."""

    def __init__(self, practice: Practice, store: Store) -> None:
        self._practice, self._store = practice, store
        self._warnings = store.take_warnings()

    def frame(self) -> Frame:
        frame = self._practice.frame()
        if self.done:  # only the answer to the last line is left to say
            frame = Frame("", Page(""), tuple(self._practice.notes))
        warnings = (Note(warning, "warning") for warning in self._warnings)
        return replace(frame, notes=(*warnings, *frame.notes))

    def submit(self, line: str) -> bool:
        if not self._practice.on_screen:
            self.tick(time.monotonic_ns() // 1_000_000)
        accepted = self._practice.submit(line)
        self.done = self.done or self._practice.done
        self._warnings = [] if self.done else self._store.take_warnings()
        return accepted

    def preview(self, typed: str) -> str:
        return "" if self._practice.helping else self._practice.preview(typed)

    def tick(self, now_ms: int) -> None:
        self._practice.tick(now_ms)

    def wake_ms(self) -> int | None:
        return self._practice.wake_ms()

    def suspend(self) -> None:
        self._practice.suspend()
