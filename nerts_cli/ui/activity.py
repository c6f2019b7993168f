"""What a driver runs: a game, a puzzle, a lesson. An activity never reads a clock or a key."""

from nerts_cli.ui.frame import Frame


class Activity:
    """Only `frame` and `submit` must be written; both drivers in `ui.drivers` can then run it.

    The live driver calls `tick` before each `submit` and whenever `wake_ms` asks, calls `think`
    while no key is waiting, and asks for a new `frame` after any of them has changed something.
    The plain driver has no clock: it submits a line, thinks to the end, and says what changed.
    """

    done = False  # set it, and the driver returns

    def frame(self) -> Frame:
        """What to show now."""
        raise NotImplementedError

    def submit(self, line: str) -> bool:
        """Carries out any line, and says whether it was accepted. The notes tell the rest."""
        raise NotImplementedError

    def preview(self, typed: str) -> str:
        """What Enter would do, shown beside the text so far. It changes nothing."""
        return ""

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        """If the last key acts without Enter: the line to submit, and the typing that stays."""
        return ("?", typed[:-1]) if typed.endswith("?") else None

    def tick(self, now_ms: int) -> None:
        """Lets time pass. `now_ms` starts anywhere, and never goes back."""

    def wake_ms(self) -> int | None:
        """How long after the last `tick` the next is needed, if ever."""
        return None

    @property
    def thinking(self) -> bool:
        """Whether there is background work to do."""
        return False

    def think(self) -> bool:
        """Does about 2 ms of background work, and says whether that changed the frame."""
        return False

    def suspend(self) -> None:
        """The player cannot see the screen: it is too small, or the process is being stopped."""

    def close(self) -> None:
        """The driver has stopped, for whatever reason. Called once."""
