"""Practice against a stopwatch, which stops whenever the cards cannot be seen."""

from enum import Enum, auto

from nerts_cli.app.activity import Activity, Context, Verbs
from nerts_cli.notation.commands import Verb

PAUSED = "Paused. Press Enter to go on."


class State(Enum):
    WELCOME = auto()
    RUNNING = auto()
    PAUSED = auto()
    VERDICT = auto()  # on an answer, or on the whole run


class Timed(Activity):
    state: State

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.elapsed_ms = 0
        self.go(State.WELCOME)

    @property
    def running(self) -> bool:
        return self.state is State.RUNNING

    def verbs(self) -> Verbs:
        return {Verb.PAUSE: self.suspend}

    def wanted(self) -> str:
        return "" if self.running else "Press Enter to go on."

    def wake_ms(self) -> int | None:
        return 1000 - self.elapsed_ms % 1000 if self.running else None

    def run_clock(self, elapsed_ms: int) -> None:
        self.elapsed_ms += elapsed_ms

    def suspend(self) -> None:
        if self.running:
            self.go(State.PAUSED)

    def help(self) -> None:
        self.suspend()
        super().help()
