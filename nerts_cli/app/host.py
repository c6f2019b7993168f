"""An activity that runs others within it, on the same screen."""

from collections import deque
from dataclasses import replace

from nerts_cli.app.activity import Activity, Context, Jobs
from nerts_cli.app.frame import Frame


class Host(Activity):
    """While it has a `guest`, that is shown and takes all that is typed.

    A subclass shows its own pages between guests. To quit a guest is to quit the host.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.guest: Activity | None = None

    def guest_ended(self, guest: Activity) -> None:
        """It is closed by now."""

    def receive(self, guest: Activity) -> None:
        self.guest = guest
        if self.now_ms is not None:
            guest.tick(self.now_ms)
            guest.shown_ms = self.now_ms
        self._follow()

    def frame(self) -> Frame:
        if not self.guest:
            return super().frame()
        frame = self.guest.frame()
        return replace(frame, notes=(*self.notes, *frame.notes))

    def submit(self, line: str) -> bool:
        if not self.guest:
            return super().submit(line)
        self.notes = []
        accepted = self.guest.submit(line)
        self._follow()
        return accepted

    def tick(self, now_ms: int) -> None:
        self.now_ms = now_ms
        if self.guest:
            self.guest.tick(now_ms)
            self._follow()

    def think(self) -> bool:
        finished = bool(self.guest and self.guest.think())
        self._follow()
        return finished

    def jobs(self) -> Jobs:
        return self.guest.jobs() if self.guest else deque()

    def preview(self, typed: str) -> str:
        return self.guest.preview(typed) if self.guest else ""

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        return self.guest.shortcut(typed) if self.guest else None

    @property
    def enter_is_costly(self) -> bool:
        return not self.guest or self.guest.enter_is_costly

    def wake_ms(self) -> int | None:
        return self.guest.wake_ms() if self.guest else None

    def suspend(self) -> None:
        if self.guest:
            self.guest.suspend()

    def close(self) -> None:
        if guest := self.guest:
            self.guest, self.keys = None, {}
            guest.close()
            self.warnings += guest.warnings
            self.guest_ended(guest)

    def _follow(self) -> None:
        if not (guest := self.guest):
            return
        self.keys, self.shown_ms = guest.keys, guest.shown_ms
        if guest.done:
            self.done = guest.left
            self.close()
