"""The coach at the table: a hint on request, and nudges or the tutor's stops if they are on."""

from collections import deque
from dataclasses import dataclass, replace

from nerts_cli.activities.hint.answer import alternative_notes, hint_note
from nerts_cli.coach.advice import Advice, deliberate
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.tutor import Blunder, Nudge, RoundWatcher, nudge
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import phrases, reviews
from nerts_cli.coach.words.hints import where_to_look
from nerts_cli.engine.cards import Cards
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.match.match import Match
from nerts_cli.match.seat_view import SeatView
from nerts_cli.ui.activity import Jobs
from nerts_cli.ui.frame import Note
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words.moves import to_type

_ALTERNATIVES = 3
_MOST_WAITING = 8  # moves that the tutor has yet to judge


@dataclass
class _Hint:
    view: View
    advice: Advice
    followed: int = 0  # moves of its plan that the player has made

    @property
    def rest(self) -> tuple[Move, ...]:
        return self.advice.best.plan.moves[self.followed :]


class Coach:
    """The hints, nudges and tutor for one person's round. Any of them marks it as assisted."""

    def __init__(self, match: Match, seat: int, mode: str, recall: bool) -> None:
        self.stop: Blunder | None = None  # the move that the tutor objects to
        self._match, self._seat, self._mode, self._recall = match, seat, mode, recall
        self._watch = RoundWatcher(recall)
        self._hint: _Hint | None = None
        self._withdrawn: tuple[Move, ...] = ()  # the next move of a hint that was overtaken
        self._nudged: Nudge | None = None
        self._looked_at: tuple[View, Cards] | None = None  # for a nudge, with what was overdue
        self._asked: Jobs = deque()
        self._answer_due = False
        # The player's pace is held until a card moves, so that a drift in it reverses no hint.
        self._pace_ms = 0
        self._unasked: Jobs = deque(maxlen=_MOST_WAITING)

    def jobs(self) -> Jobs:
        """The thinking to do now. A hint comes first, and the tutor makes one stop at a time."""
        return self._asked if self._asked or self.stop else self._unasked

    @property
    def hinted(self) -> tuple[Move, ...]:
        return self._hint.rest if self._hint and not self.stop else ()

    @property
    def correction(self) -> Scene | None:
        """The tutor's better move, on the table where it could be made."""
        stop = self.stop
        if not stop:
            return None
        return Scene(
            stop.finding.view, hinted=stop.finding.better.moves, wrong=stop.finding.played.moves
        )

    def ask(self) -> bool:
        """Starts work on a hint. Returns whether there was one already, and so more is wanted."""
        self._match.assist(self._seat)
        self._answer_due = True
        if self._asked or self.stop or (self._hint and not self._hint.followed):
            return True
        self._forget_hint()
        self._asked.append(self._advise())
        return False

    def take_answer(self) -> Advice | None:
        """The hint, once for each time that it was asked for."""
        due, self._answer_due = self._answer_due, False
        return self._hint.advice if due and self._hint and not self._hint.followed else None

    def moved(self, move: Move) -> None:
        """Notes the player's move. A hint that is being followed then shows its next step."""
        hint, withdrawn, self.stop = self._hint, self._withdrawn, None
        self._forget_hint()
        if moved_card(move):
            self._pace_ms = 0
        if hint and hint.rest[:1] == (move,):
            hint.followed += 1
            self._hint = hint if hint.rest else None
        elif self._mode == "tutor" and move not in withdrawn:
            self._unasked.append(self._judge(len(self._seen().events)))

    def take_back(self) -> bool:
        """Undoes the player's last move, or all back to the one that the tutor stopped at."""
        undone = self._match.undo(self._seat)
        while self.stop and len(self._seen().events) > self.stop.finding.event:
            self._match.undo(self._seat)
        if undone:
            self._forget_hint()
            self._unasked.clear()
            self.stop = self._nudged = self._looked_at = None
        return undone

    def follow_table(self) -> None:
        """Withdraws advice that no longer holds, and looks for a missed play to nudge at."""
        if not (self._hint or self._mode == "nudge"):
            return
        seen = self._seen(self._recall)
        view = seen.view
        if self._hint and _overtaken(self._hint, view):
            self._withdrawn, self._hint = self._hint.rest[:1], None
        if self._mode != "nudge":
            return
        overdue = self._watch.overdue(view, seen.clock_ms)
        if self._nudged and not (overdue and is_open(view, self._nudged.plan.moves)):
            self._nudged = None
        if overdue and not self._unasked and self._looked_at != (view, overdue):
            self._looked_at = (view, overdue)
            self._unasked.append(self._nudge(view, overdue))

    def notes(self, explaining: bool, quick: bool) -> list[Note]:
        if blunder := self.stop:
            if explaining:
                best, *others = _explained(blunder.advice, blunder.advice.view, quick)
                better = to_type(blunder.advice.best.plan.moves, blunder.advice.view, quick)
                return [best._replace(lead=f"Better was {better}:"), *others]
            finding = blunder.finding
            cost = phrases.worth(finding.view.rules, finding.gap.loss)
            offer = "Type u to take it back, or why to see the better move; or play on."
            said = reviews.why(finding)
            return [Note(said, "coach", f"Tutor ({cost} lost):"), Note(offer)]
        if hint := self._hint:
            if hint.followed:
                return [Note(to_type(hint.rest, self._seen().view, quick), "coach", "Now type")]
            if explaining:
                return _explained(hint.advice, hint.view, quick)
            return [hint_note(hint.advice, hint.view, quick)]
        if self._asked:
            return [Note("Thinking…", "muted")]
        if self._withdrawn:
            return [Note("The table has changed, so the hint is withdrawn. ? asks again.", "muted")]
        return []

    def nudges(self) -> list[Note]:
        if not self._nudged or self._hint or self._asked:
            return []
        return [Note(where_to_look(self._seen().rules, self._nudged), "coach", "Nudge:")]

    def _seen(self, recall: bool = False) -> SeatView:
        return self._match.seen_by(self._seat, recall)

    def _forget_hint(self) -> None:
        self._asked.clear()
        self._hint, self._withdrawn = None, ()

    def _advise(self) -> Thinking[None]:
        while not self._hint or _overtaken(self._hint, self._seen().view):
            self._hint, view = None, self._seen(recall=True).view
            self._pace_ms = self._pace_ms or view.me.pace_ms
            view = replace(view, hands=(replace(view.me, pace_ms=self._pace_ms), *view.rivals))
            advice = yield from deliberate(view, recall=self._recall)
            self._hint = _Hint(advice.view, advice)

    def _judge(self, events: int) -> Thinking[None]:
        record, totals = self._match.game.round.record, self._match.game.round.totals
        so_far = replace(record, events=record.events[:events])
        if blunder := (yield from self._watch.blunder(so_far, self._seat, totals)):
            self.stop = blunder
            self._match.assist(self._seat)

    def _nudge(self, view: View, overdue: Cards) -> Thinking[None]:
        found = yield from nudge(view, overdue, self._recall)
        self._nudged = found if found and is_open(self._seen().view, found.plan.moves) else None
        if self._nudged:
            self._match.assist(self._seat)


def _explained(advice: Advice, view: View, quick: bool) -> list[Note]:
    return [hint_note(advice, view, quick), *alternative_notes(advice, view, _ALTERNATIVES, quick)]


def _overtaken(hint: _Hint, now: View) -> bool:
    return not (is_open(now, hint.rest) if hint.followed else hint.advice.holds(now))
