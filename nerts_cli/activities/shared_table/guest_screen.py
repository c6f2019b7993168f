"""The game's own screen, at a table that is somewhere else."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from nerts_cli.activities.play import frames
from nerts_cli.activities.play.seat_screen import SeatScreen
from nerts_cli.activities.play.sheet_review import SheetReview
from nerts_cli.activities.shared_table.history import History
from nerts_cli.activities.shared_table.received import HostConnection
from nerts_cli.engine.moves import Move
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Illegal, Misfit, Refused, Request, Verb
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key, enter_key
from nerts_cli.room import messages
from nerts_cli.room.hosted_round import FACE_DOWN
from nerts_cli.room.lobby import lobby
from nerts_cli.room.notes import LOST, is_ready, notes
from nerts_cli.room.score_sheet import sheet
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.saving import SavedGame
from nerts_cli.ui.activity import Context, Jobs, Verbs
from nerts_cli.ui.frame import Frame, Note, Page
from nerts_cli.ui.words.news import alerts


class GuestScreen(SeatScreen):
    is_shared = True
    meanings = {  # noqa: RUF012
        Verb.NEXT: "say that you are ready",
        Verb.PAUSE: "pause for everybody",
        Verb.QUIT: "leave your seat",
    }

    def __init__(self, context: Context, line: HostConnection, teaches: bool = True) -> None:
        super().__init__(context)
        self._line, self._received, self._teaches = line, line.received, teaches
        assert line.received.rules
        self.rules = line.received.rules
        self._history, self._kept = History(context), 0
        self._saved: SavedGame | None = None  # it ends with the round on the sheet
        self._review = SheetReview(self)
        self._stage: object = None
        self._events_shown = 0  # when the player began to type
        line.on_news = lambda: self.wake()
        self.listen()

    @property
    def name(self) -> str:
        return self._received.name

    @property
    def room(self) -> messages.RoomState:
        assert self._received.state
        return self._received.state

    @property
    def is_dealt(self) -> bool:
        return self._received.seen is not None

    @property
    def seen(self) -> SeatView:
        assert self._received.seen
        return self._received.seen

    @property
    def in_round(self) -> bool:
        return self.is_dealt and not self.seen.round_over

    @property
    def is_open(self) -> bool:
        return self._received.live and not self.room.closed

    @property
    def at_table(self) -> bool:
        playing = self.in_round and self.is_open and self.room.phase == "playing"
        return playing and not self.seen.watching

    def ask(self, request: Callable[[int], messages.FromGuest]) -> None:
        """Raises `Refused`, in the host's words."""
        if not self.is_open:
            raise Refused(self.wanted())
        try:
            answer = self._line.ask(request)
        finally:
            self._take_in()
        if answer.outcome != "done":
            raise Illegal(answer.text)

    def move_for(self, request: Request, seen: SeatView) -> Move:
        if not self.at_table:  # somebody paused in the middle of a chain
            raise Refused(self.wanted())
        return super().move_for(request, seen)

    def land(self, move: Move) -> None:
        self.ask(lambda id: messages.PlayMove(id, encode_move(move), self._events_shown))

    def cause_of(self, refusal: Refused) -> str:
        """Where the card does fit would be a hint."""
        return refusal.cause if isinstance(refusal, Misfit) else str(refusal)

    def preview(self, typed: str) -> str:
        return super().preview(typed) if self.room.marks else ""

    def listen(self) -> None:
        self._take_in()
        self.changed()
        self.notes = self.notes[-2:] if self.on_screen else self.notes

    def changed(self) -> None:
        if self.room.is_face_down:
            return  # any news waits for the cards
        if self.in_round or (self.is_dealt and not self.on_screen):
            super().changed()

    def shown(self) -> Frame:
        if self.in_round:
            return self._table()
        return self._sheet() if self.is_dealt else self.lobby()

    def lobby(self) -> Frame:
        page, title = lobby(self.room, self.rules, self.name), (f"{self.rules.name} rules",)
        keys = (*self._ready_keys(), *WAYS_OUT)
        return Frame(page, title, self._corner(), keys, alerts=tuple(self.standing()))

    def verbs(self) -> Verbs:
        review: Verbs = {Verb.REVIEW: self._ask_for_review} if self._teaches else {}
        own: Verbs = {
            Verb.NEXT: self._next,
            Verb.PAUSE: lambda: self._pause(self.room.phase != "paused"),
            Verb.RESUME: lambda: self._pause(False),
        }
        return review | own | super().verbs()

    def look(self) -> None:
        self.ask(messages.AskForState)
        super().look()

    def enter(self) -> None:
        if self.at_table or not (self.on_screen and self.is_open):
            super().enter()
        elif self.room.phase == "paused":
            self._pause(False)
        elif not self.in_round:
            self.ask(lambda id: messages.Ready(id, not self._is_ready))

    def wanted(self) -> str:
        if not self.is_open:
            return str(next(self.standing()))
        if not self.in_round:
            so_far = "The round is over." if self.is_dealt else "The cards are not dealt yet."
            return (
                f"{so_far} {'Press Enter' if self.on_screen else 'Type next'} when you are ready."
            )
        if self.seen.watching:
            return "You are watching this round."
        if self.room.phase == "paused":
            how = "Press Enter" if self.on_screen else "Type resume"
            return f"{self.room.banner} {how} to play on."
        return "" if self.at_table else FACE_DOWN

    def shortcut(self, typed: str) -> tuple[str | None, str] | None:
        return super().shortcut(typed) if self.at_table else None

    @property
    def enter_is_costly(self) -> bool:
        return self.is_dealt and not self.at_table

    def jobs(self) -> Jobs:
        return self._review.jobs

    def close(self) -> None:
        self._take_in()
        self._history.close()

    def farewell(self) -> Page | None:
        words = [self._received.ended or self.parting()]
        if self._kept and not self.store.failures:
            words.append("`nerts review` shows what cost you most.")
        return Page(said) if (said := " ".join(filter(None, words))) else None

    def standing(self) -> Iterator[Note]:
        """What holds just now, and the player should know."""
        if not (self._received.live or self.room.closed):
            yield Note(self._received.ended or LOST, "warning")
            return
        yield from notes(self.room, self.name)
        if self.in_round and self.seen.watching:
            yield Note(f"These are {self.seen.view.me.name}'s cards.", "muted")

    def parting(self) -> str:
        is_over = self.room.closed or (self.is_dealt and self.seen.game_over)
        return "" if is_over else "The same command gets your seat back."

    @property
    def _is_ready(self) -> bool:
        return is_ready(self.room, self.name)

    @property
    def _events_so_far(self) -> int:
        """`seen` has none while the cards are face down."""
        return self.room.table.events if self.room.table else 0

    def _take_in(self) -> None:
        was = self.at_table, self.is_open
        received = self._received = self._line.received
        self.done |= bool(received.ended)
        table = self.room.table
        if was != (self.at_table, self.is_open):
            self.notes = []
            self.appear()  # so that an Enter meant for the stock does not end a pause
        stage = table and (table.game, table.round, table.round_over)
        if stage != self._stage:
            self._stage = stage
            self._begin_stage()
        for finished in received.finished[self._kept :]:
            self._saved = self._history.keep(finished)
            self._kept += 1
        if self._saved and self._teaches and not (self.in_round or self._review.lesson):
            self._review.find_lesson(self._saved)
        if self.room.phase == "countdown":  # whatever covers the table makes way for it
            self.helping = False
            if self.child:
                self.child.quit()

    def _begin_stage(self) -> None:
        """The cards have been dealt, or the round has ended."""
        self._review, self.notes = SheetReview(self), []
        if self.in_round:
            self.told = self._events_shown = self._events_so_far
            self._saved = None
        self.appear(retell=True)

    def _table(self) -> Frame:
        seen, room = self.seen, self.room
        if not self.typing:
            self._events_shown = self._events_so_far
        settings = replace(self.settings, marks=room.marks and not seen.watching)
        frame = frames.table(seen, settings, self.quick, ())
        keys = (*frames.playing_keys(seen, self.quick), Verb.PAUSE.key("pause"), *WAYS_OUT)
        standing = [*self.standing(), *(alerts(seen, self.quick, False) if self.at_table else ())]
        if room.phase == "paused":
            keys = (enter_key("play on"), *WAYS_OUT)
        if (
            banner := room.banner
            if self._received.live or room.closed
            else "Looking for the table…"
        ):
            frame = frames.paused(seen, settings, banner)
            standing += [] if self.on_screen else [Note(banner)]
        keys = WAYS_OUT if seen.watching or not self.is_open else keys
        return replace(frame, corner=self._corner(), keys=keys, alerts=tuple(standing))

    def _sheet(self) -> Frame:
        review = (Verb.REVIEW.key("review"),) if self._saved and self._teaches else ()
        page = sheet(self.seen, self.room, self.name, self._review.lesson)
        keys, standing = (*self._ready_keys(), *review, Verb.QUIT.key()), tuple(self.standing())
        return Frame(page, frames.title(self.seen), self._corner(), keys, alerts=standing)

    def _ready_keys(self) -> tuple[Key, ...]:
        does = "another game" if self.is_dealt and self.seen.game_over else "ready"
        if not self.is_open:
            return ()
        if not self.on_screen:
            return (Verb.NEXT.key(does),)
        return (enter_key("not ready" if self._is_ready else does),)

    def _corner(self) -> str:
        return f"{self.name} · {sum(each.present for each in self.room.guests)} here"

    def _next(self) -> None:
        if self.room.phase == "paused":
            self._pause(False)
        else:
            self.ask(lambda id: messages.Ready(id, True))

    def _pause(self, paused: bool) -> None:
        self.ask(lambda id: messages.Pause(id, paused))

    def _ask_for_review(self) -> None:
        if (
            self.in_round
            or not self._saved
            or not self._saved.record.rounds[-1].has_moved(self._saved.seat)
        ):
            raise Refused("A round that you have played is reviewed from its score sheet.")
        if self.is_open:  # the deal would cut it short
            self.ask(lambda id: messages.Ready(id, False))
        self.say("Opening the review…", "muted")
        self._review.open(self._saved)
