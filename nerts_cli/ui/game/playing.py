"""A round in progress: its clock, the player's moves, and the coach beside them."""

from collections.abc import Sequence

from nerts_cli.engine.moves import CALL, FOUNDATION, Move, place_of
from nerts_cli.match.round import Round
from nerts_cli.notation.commands import Refused, Request
from nerts_cli.store.settings import Settings
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Note
from nerts_cli.ui.game import moves
from nerts_cli.ui.game.coaching import Coaching
from nerts_cli.ui.game.news import Chronicle, alerts


class Playing:
    def __init__(self, round: Round, settings: Settings, live: bool, on_screen: bool) -> None:
        self.round = round
        self.coach = Coaching(round, settings.coach, settings.recall)
        self._live, self._on_screen = live, on_screen
        self._chronicle = Chronicle(round.record)
        self.coach.follow_table()

    def run_clock(self, elapsed_ms: int) -> list[Note]:
        self.round.advance_to(self.round.record.clock_ms + elapsed_ms)
        return self._news()

    def wake_ms(self) -> int:
        """Until a rival's move lands, or the clock shows another second."""
        now_ms = self.round.record.clock_ms
        second_ms = 1000 - now_ms % 1000
        due_ms = self.round.next_due_ms
        return second_ms if due_ms is None else min(second_ms, due_ms - now_ms)

    def play(self, requests: Sequence[Request]) -> tuple[bool, list[Note]]:
        """Plays a chain up to its first refusal. Off the live clock, its time then passes."""
        chain: list[Move] = []
        deeds, refusal = [], ""
        for request in requests:
            if self.round.over:
                refusal = "" if request.action == CALL else "The round is over."
                break
            before = self.coach.before_move()
            try:
                move = moves.play(request, self.round, self._live)
            except Refused as refused:
                refusal = str(refused)
                break
            chain.append(move)
            deeds.append(moves.said(move, before[0], self.round.view()))
            self.coach.moved(move, before)
        if chain and not self._live:
            # A round begun against the clock is no longer a fair race without it.
            self.round.record.assisted |= self.round.record.live
            self.round.spend(chain)
        if self._on_screen and len(deeds) > 3:
            deeds = ["…", *deeds[-2:]]
        scored = any(place_of(move) == FOUNDATION for move in chain)
        notes = [Note(" ".join(deeds).strip(), "good" if scored else "plain")] if chain else []
        if refusal:
            notes.append(Note(f"{'Stopped there. ' if chain else ''}{refusal}", "warning"))
        return not refusal, notes + self._news()

    def undo(self) -> bool:
        if not self.coach.take_back():
            return False
        self._chronicle = Chronicle(self.round.record)
        return True

    def scene(self, settings: Settings, banner: str = "") -> Scene:
        coach, view = self.coach, self.round.view()
        scores = () if view.rules.first_out else tuple(self.round.scores())
        plays = tuple(self._chronicle.plays)
        if coach.mistake and coach.explaining:  # the better move is shown where it could be made
            view, scores, plays = coach.mistake.advice.view, (), ()
        return Scene(view, settings.marks, coach.hinted, scores, plays, settings.fold, banner)

    def alerts(self, quick: bool) -> tuple[Note, ...]:
        return (*self.coach.nudges(), *alerts(self.round, self.round.view(), quick))

    def _news(self) -> list[Note]:
        self.coach.follow_table()
        return self._chronicle.news(every_play=not self._on_screen)
