"""The activities that are open, one over another. It is all that a driver runs."""

from dataclasses import replace

from nerts_cli.ui.activity import Activity
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.words.notices import take_warnings


class Stack:
    """The open activities. Only the `top` one is shown, takes lines and has time pass."""

    def __init__(self, first: Activity) -> None:
        self.first = first
        self.warnings: list[str] = []  # all that the store has given
        self._warnings_seen = 0

    @property
    def top(self) -> Activity:
        return self._open()[-1]

    @property
    def done(self) -> bool:
        return self.first.done

    def frame(self) -> Frame:
        frame = self.top.frame()
        warnings = (Note(warning, "warning") for warning in self.new_warnings())
        return replace(frame, notes=(*frame.notes, *warnings))

    def new_warnings(self) -> list[str]:
        """The store's warnings since the last line was typed."""
        self.warnings += take_warnings(self.first.store)
        return self.warnings[self._warnings_seen :]

    def submit(self, line: str) -> bool:
        self._warnings_seen = len(self.warnings)
        accepted = self.top.submit(line)
        self._go_back()
        return accepted

    def tick(self, now_ms: int) -> None:
        self.first.listen()
        self.top.tick(now_ms)
        self._go_back()

    def think(self) -> bool:
        finished = self.top.think()
        self._go_back()
        return finished

    def stop(self) -> None:
        """Makes the driver return. It does nothing else, so a signal handler may call it."""
        self.first.quit()

    def close(self) -> None:
        """Closes all, from the top down. Each is marked `done` first, so that it opens no other."""
        for activity in reversed(self._open()[:-1]):
            activity.quit()
            activity.close_child()
        self.first.close()

    def _open(self) -> list[Activity]:
        activities = [self.first]
        while child := activities[-1].child:
            activities.append(child)
        return activities

    def _go_back(self) -> None:
        while self.top.done and self.top is not self.first:
            self._open()[-2].close_child()
