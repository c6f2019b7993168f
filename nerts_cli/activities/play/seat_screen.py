"""One person's screen at a table, whether that runs in this program or on a host's machine."""

from dataclasses import replace

from nerts_cli.activities.play.lost_races import resolve_racing
from nerts_cli.activities.play.quick_keys import quick_line
from nerts_cli.engine.moves import CALL, FOUNDATION, Move, place_of
from nerts_cli.engine.view import View
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Refused, Request, Verb
from nerts_cli.notation.commands.vocabulary import ACTIONS
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.words.moves import said
from nerts_cli.ui.words.news import news


class SeatScreen(Activity):
    """Makes moves of what is typed, and tells what happens. A subclass supplies the table."""

    about = "`nerts rules` explains the game itself."
    actions = ACTIONS

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.quick = self.on_screen and context.settings.quick
        self.settings = context.settings
        self.told = 0  # events of the round that the player has had news of

    # For subclasses to write.

    @property
    def seen(self) -> SeatView:
        raise NotImplementedError

    @property
    def at_table(self) -> bool:
        """Whether the cards are on show, and a move can be made."""
        raise NotImplementedError

    @property
    def takes_quick_moves(self) -> bool:
        return self.at_table

    def land(self, move: Move) -> None:
        """Sends a move to the table, and returns once `seen` shows it or the race that it lost."""
        raise NotImplementedError

    def move_for(self, request: Request, seen: SeatView) -> Move:
        return resolve_racing(request, seen, self.land)

    def make(self, move: Move) -> str:
        """Makes a move, and returns a warning if it calls for one."""
        self.land(move)
        return ""

    def end_chain(self, chain: list[Move], deeds: list[str]) -> None:
        scored = any(place_of(move) == FOUNDATION for move in chain)
        self.say(" ".join(deeds).strip(), "good" if scored else "plain")

    def cause_of(self, refusal: Refused) -> str:
        return str(refusal)

    # As an activity.

    def verbs(self) -> Verbs:
        return {Verb.FOLD: self._switch_fold}

    def play(self, requests: list[Request]) -> None:
        """Plays a chain up to its first refusal."""
        if not self.at_table:
            raise Refused(self.wanted())
        chain, deeds = list[Move](), list[str]()
        refusal, doubt = None, ""
        try:
            for request in requests:
                before = self.seen
                if before.round_over and request.action == CALL:
                    break
                if before.round_over:
                    raise Refused("The round is over.")
                move = self.move_for(request, before)
                doubt = self.make(move) or doubt
                chain.append(move)
                deeds.append(said(move, before.view, self.seen.view))
        except Refused as error:
            refusal = error
        if chain:
            is_long = self.on_screen and len(deeds) > 3
            self.end_chain(chain, ["…", *deeds[-2:]] if is_long else deeds)
        if doubt:
            self.say(doubt, "warning")
        if refusal:
            cause = self.cause_of(refusal)
            raise Refused(f"Stopped there. {cause}" if chain else cause)

    def view(self) -> View | None:
        return self.seen.view if self.at_table else None

    def preview(self, typed: str) -> str:
        return super().preview(typed) if self.at_table and not self.seen.real else ""

    def shortcut(self, typed: str) -> tuple[str | None, str] | None:
        if not self.quick or typed.endswith("?"):
            return super().shortcut(typed)
        racing = self.takes_quick_moves and not self.helping
        line = quick_line(typed, self.view() if racing else None, self.verbs())
        return None if line is None else (line, "")

    def changed(self) -> None:
        seen = self.seen
        # A screen shows rivals' plays on the felt, so it needs no words for them.
        self.notes += news(seen, self.told, every_play=not self.on_screen)
        self.told = len(seen.events)

    def _switch_fold(self) -> None:
        self.settings = replace(self.settings, fold=not self.settings.fold)
        self.say(f"Fold: {'on' if self.settings.fold else 'off'}.")
