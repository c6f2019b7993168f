"""Practice against a stopwatch, which stops whenever the cards cannot be seen."""

from nerts_cli.notation.commands import Refused
from nerts_cli.ui.puzzles.desk import Desk
from nerts_cli.ui.puzzles.practice import Practice

PAUSED = "Paused. Press Enter to go on."


class Timed(Practice):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.on_screen)
        self.desk = desk
        self.running = False
        self.elapsed_ms = 0
        self._now_ms: int | None = None

    def tick(self, now_ms: int) -> None:
        if self.running and self._now_ms is not None:
            self.elapsed_ms += now_ms - self._now_ms
        self._now_ms = now_ms

    def wake_ms(self) -> int | None:
        return 1000 - self.elapsed_ms % 1000 if self.running else None

    def submit(self, line: str) -> bool:
        accepted = super().submit(line)
        if self.helping:
            self.suspend()
        return accepted

    def instead_of_moves(self) -> str:
        return "" if self.running else "Press Enter to go on."

    def suspend(self) -> None:
        self.running = False

    def pause(self) -> None:
        self.suspend()

    def hint(self) -> None:
        raise Refused("There are no hints against the clock.")
