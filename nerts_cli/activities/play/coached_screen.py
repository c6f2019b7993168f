"""The screen of a seat among virtual rivals, with hints, undo and a clock that can be paused."""

from collections import deque
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from nerts_cli.activities.play import frames
from nerts_cli.activities.play.seat_screen import SeatScreen
from nerts_cli.engine.moves import STUCK, TURN, Move
from nerts_cli.match.match import Match
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Misfit, Refused, Request, Verb, resolve
from nerts_cli.notation.commands.requests import Place
from nerts_cli.ui.activity import Jobs, Verbs
from nerts_cli.ui.frame import Frame, clock
from nerts_cli.ui.words.news import alerts
from nerts_cli.ui.words.stuck import why_not_stuck

if TYPE_CHECKING:
    from nerts_cli.activities.play.coach import Coach

# A running clock ticks every second, so a longer silence means that the process was frozen.
_FROZEN_MS = 5000
_SHORTEST_TOLD_MS = 3000  # of time that the clock has skipped


class PlayState(Enum):
    RACING = auto()  # the only state in which one person's clock runs
    PAUSED = auto()
    EXPLAINING = auto()  # a hint's alternatives are on show
    STOPPED = auto()  # by the tutor, at a costly move
    CORRECTING = auto()  # the tutor shows the better move
    SHEET = auto()


_AT_TABLE = (PlayState.RACING, PlayState.EXPLAINING, PlayState.STOPPED, PlayState.CORRECTING)
_WANTED: dict[Enum, str] = {
    PlayState.PAUSED: "Press Enter to go back to the table first.",
    PlayState.SHEET: "The round is over.",
}


class CoachedScreen(SeatScreen):
    """Shows the round given to `take_round`, and runs that round's clock."""

    match: Match
    seat: int
    coach: "Coach"
    _advising = False  # line by line, the coach's words are said only when they are new

    def take_round(self, match: Match, seat: int) -> None:
        # Imported here, because the coach is not needed for the first frame.
        from nerts_cli.activities.play.coach import Coach

        self.match, self.seat = match, seat
        seen = self.seen
        # Unasked, it would spoil every match on the ladder.
        unasked = "off" if seen.on_ladder else self.settings.coach
        self.coach = Coach(match, seat, unasked, self.settings.recall)
        self.rules, self.told = seen.rules, len(seen.events)
        self.go(PlayState.RACING, retell=True)
        self.race()

    @property
    def seen(self) -> SeatView:
        return self.match.seen_by(self.seat)

    @property
    def at_table(self) -> bool:
        return self.state in _AT_TABLE

    @property
    def takes_quick_moves(self) -> bool:
        return self.state in (PlayState.RACING, PlayState.EXPLAINING)

    def shown(self) -> Frame:
        seen, coach = self.seen, self.coach
        if self.state is PlayState.SHEET:
            return frames.sheet(seen)
        if self.state is PlayState.PAUSED:
            return frames.paused(seen, self.settings)
        explaining = self.state in (PlayState.EXPLAINING, PlayState.CORRECTING)
        frame = frames.table(seen, self.settings, self.quick, coach.hinted)
        if coach.stop:
            frame = frames.stopped(frame, coach.correction if explaining else None)
        elif self._enter_plays_on:
            frame = frames.explaining(frame)
        if self.match.live and self.state is not PlayState.RACING:
            frame = replace(frame, corner="clock stopped")
        advice = coach.notes(explaining, self.quick) if self.on_screen or self._advising else ()
        warnings = (*coach.nudges(), *alerts(seen, self.quick, bool(coach.hinted)))
        return replace(frame, notes=tuple(advice), alerts=warnings)

    def submit(self, line: str) -> bool:
        self._advising = False
        return super().submit(line)

    def verbs(self) -> Verbs:
        own: Verbs = {
            Verb.HINT: partial(self._ask, why=False),
            Verb.WHY: partial(self._ask, why=True),
            Verb.UNDO: self._undo,
            Verb.RETRY: self._retry,
            Verb.PAUSE: self._pause,
            Verb.RESUME: self.resume,
            Verb.MARKS: self._switch_marks,
        }
        return own | super().verbs()

    def enter(self) -> None:
        if self.state is PlayState.PAUSED:
            self.race()
        elif self.on_screen and self.at_table and self._enter_plays_on:
            self.coach.stop = None
            self.race()
        else:
            super().enter()

    def land(self, move: Move) -> None:
        self.match.submit(self.seat, move)

    def move_for(self, request: Request, seen: SeatView) -> Move:
        if seen.real and request.target is Place.ANY_PILE:
            raise Refused("Say which pile, as in n2: here nothing finds it for you.")
        return super().move_for(request, seen) if self.match.live else resolve(request, seen.view)

    def make(self, move: Move) -> str:
        # The hint says `stuck` with a move open, where that move would lose the game.
        is_unasked = move == STUCK and self.coach.hinted != (STUCK,)
        doubt = why_not_stuck(self.seen) if is_unasked else ""
        self.land(move)
        self.coach.moved(move)
        return doubt

    def end_chain(self, chain: list[Move], deeds: list[str]) -> None:
        super().end_chain(chain, [*deeds, _ran_on(self.match.end_chain(self.seat, chain))])
        self._advising = True
        self.coach.follow_table()
        self.race()

    def cause_of(self, refusal: Refused) -> str:
        """Why a move was refused. At a real table a misfit also costs a beat, and gets no tip."""
        if not (isinstance(refusal, Misfit) and self.seen.real):
            return str(refusal)
        if self.seen.round_over:
            return refusal.cause
        beat_ms = self.match.fumble(self.seat)
        self.race()
        return f"{refusal.cause} That cost you a beat: {round(beat_ms / 1000, 1) or 0.1:g} s."

    def wanted(self) -> str:
        return _WANTED.get(self.state, "")

    @property
    def enter_is_costly(self) -> bool:
        return self.state in (PlayState.SHEET, PlayState.STOPPED)

    def wake_ms(self) -> int | None:
        return self.match.wake_ms() if self.state is PlayState.RACING and not self.helping else None

    def run_clock(self, elapsed_ms: int) -> None:
        if elapsed_ms > _FROZEN_MS:
            return self.suspend()
        if ran_on := _ran_on(self.match.tick(elapsed_ms)):
            self.say(ran_on, "muted")
        if over := self.seen.round_over:
            self.race()
        self.changed()
        self.notes = [] if over else self.notes[-2:]
        return None

    def suspend(self) -> None:
        if self.wake_ms() is not None:
            self.notes = []
            self.go(PlayState.PAUSED)

    def jobs(self) -> Jobs:
        return self.coach.jobs() if self.at_table and not self.helping else deque()

    def changed(self) -> None:
        super().changed()
        self.coach.follow_table()
        if self.coach.stop and self.state in (PlayState.RACING, PlayState.EXPLAINING):
            self.go(PlayState.STOPPED)

    def need_table(self, *or_states: Enum) -> None:
        if self.state not in (*_AT_TABLE, *or_states):
            raise Refused(self.wanted())

    def race(self) -> None:
        """Goes on with the round, or to its score sheet."""
        if self.seen.round_over:
            self.show_sheet()
        elif self.state is not PlayState.RACING:
            self.go(PlayState.RACING)

    def show_sheet(self) -> None:
        self.go(PlayState.SHEET)

    def resume(self) -> None:
        if self.state is PlayState.PAUSED:
            self.race()

    def _undo(self) -> None:
        self.need_table(PlayState.SHEET)
        self._keep_rung()
        if not self.coach.take_back():
            raise Refused("You have no move to take back in this round.")
        self.told = len(self.seen.events)
        self.say("Taken back: the whole table is as it was before that move.")
        self.race()

    def _retry(self) -> None:
        self.need_table(PlayState.SHEET, PlayState.PAUSED)
        self._keep_rung()
        self.match.retry()
        self.take_round(self.match, self.seat)
        self.say("The same deal again.")

    @property
    def _enter_plays_on(self) -> bool:
        """Whether Enter only starts the clock again. Where the hint is to turn, it turns."""
        explaining = self.state is PlayState.EXPLAINING and self.coach.hinted != (TURN,)
        return explaining or self.coach.stop is not None

    def _keep_rung(self) -> None:
        if self.seen.has_climbed:
            raise Refused(f"That would take back your win. {self.wanted()}")

    def _ask(self, why: bool) -> None:
        """Asks for a hint. A second `?` explains it, as `why` does."""
        self.need_table()
        self._advising = True
        if self.coach.ask() or why:
            self.go(PlayState.CORRECTING if self.coach.stop else PlayState.EXPLAINING)

    def _pause(self) -> None:
        self.need_table(PlayState.PAUSED)
        if self.state is PlayState.PAUSED:
            self.race()
        elif self.on_screen:
            self.go(PlayState.PAUSED)
        else:
            self.say("The clock moves only when you act.")

    def _switch_marks(self) -> None:
        if isinstance(self.state, PlayState) and self.seen.real:
            raise Refused("A real table has no marks.")
        self.settings = replace(self.settings, marks=not self.settings.marks)
        self.say(f"Marks: {'on' if self.settings.marks else 'off'}.")


def _ran_on(skipped_ms: int) -> str:
    return f"The clock ran on by {clock(skipped_ms)}." if skipped_ms >= _SHORTEST_TOLD_MS else ""
