"""The coach at the table: a hint on request, and nudges or the tutor's stops if they are on."""

from collections import deque
from dataclasses import dataclass, replace

from nerts_cli.app.activity import Jobs
from nerts_cli.app.advice import alternative_notes, hint_note
from nerts_cli.app.frame import Note
from nerts_cli.app.moves import to_type
from nerts_cli.app.scene import Scene
from nerts_cli.coach.advice import Advice, deliberate
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.watch import Blunder, Nudge, Watch
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import phrases
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.match.round import Round

_ALTERNATIVES = 3
_MOST_WAITING = 8  # moves that the tutor has yet to judge
_WHERE_TO_LOOK = {
    Theme.NERTS_FIRST: "Look at your {pile} card.",
    Theme.MERGE: "Could you empty a work pile?",
    Theme.PLAY_OUT: "Could you empty a work pile?",
    Theme.WIN_BACK: "A space can be used and won back.",
    Theme.BRIDGE: "Your waste card is more useful than it looks.",
    Theme.SPLIT: "A covered card would help you.",
    Theme.RACE: "A rival wants the same place as you.",
    Theme.SCORE: "Compare your cards with the foundations.",
}


@dataclass
class _Hint:
    view: View
    advice: Advice
    followed: int = 0  # moves of its plan that the player has made

    @property
    def rest(self) -> tuple[Move, ...]:
        return self.advice.best.plan.moves[self.followed :]


class Coach:
    """For one round. Anything that it shows marks the round as assisted."""

    def __init__(self, round: Round, mode: str, recall: bool) -> None:
        self.stop: Blunder | None = None  # the move that the tutor objects to
        self._round, self._mode, self._recall = round, mode, recall
        self._watch = Watch()
        self._hint: _Hint | None = None
        self._withdrawn = False
        self._nudged: Nudge | None = None
        self._stop_at = 0  # the index of its event
        self._asked: Jobs = deque()
        self._answer_due = False
        # As it was at the first hint since a card moved, so that a drift reverses no hint.
        self._pace_ms = 0
        self._unasked: Jobs = deque(maxlen=_MOST_WAITING)

    def jobs(self) -> Jobs:
        """What the player has asked for comes first, and the tutor makes one stop at a time."""
        return self._asked if self._asked or self.stop else self._unasked

    @property
    def hinted(self) -> tuple[Move, ...]:
        return self._hint.rest if self._hint and not self.stop else ()

    @property
    def correction(self) -> Scene | None:
        """The tutor's better move, on the table where it could be made."""
        stop = self.stop
        return Scene(stop.advice.view, hinted=stop.advice.best.plan.moves) if stop else None

    def ask(self) -> bool:
        """Sets about a hint. Says whether there was advice already, so that more is wanted."""
        self._round.record.assisted = self._answer_due = True
        if self._asked or self.stop or (self._hint and not self._hint.followed):
            return True
        self._forget_hint()
        self._asked.append(self._advise())
        return False

    def take_answer(self) -> Advice | None:
        """The hint, once for each time that it was asked for."""
        due, self._answer_due = self._answer_due, False
        return self._hint.advice if due and self._hint and not self._hint.followed else None

    def moved(self, move: Move, before: View) -> None:
        """The player has just made `move`. A hint that is being followed shows its next step."""
        hint, self.stop = self._hint, None
        self._forget_hint()
        if moved_card(move):
            self._pace_ms = 0
        if hint and hint.rest[:1] == (move,):
            hint.followed += 1
            self._hint = hint if hint.rest else None
        elif self._mode == "tutor":
            self._unasked.append(self._judge(move, before, len(self._round.record.events) - 1))

    def take_back(self) -> bool:
        """Undoes the player's last move, or all back to the one that the tutor stopped at."""
        undone = self._round.undo() is not None
        while self.stop and len(self._round.record.events) > self._stop_at:
            self._round.undo()
        if undone:
            self._forget_hint()
            self._unasked.clear()
            self.stop = self._nudged = None
        return undone

    def follow_table(self) -> None:
        """Withdraws what the table has overtaken, and looks out for a chance left standing."""
        if not (self._hint or self._mode == "nudge"):
            return
        view = self._round.view(self._recall)
        if self._hint and _overtaken(self._hint, view):
            self._hint, self._withdrawn = None, True
        if self._nudged and not is_open(view, self._nudged.option.plan.moves):
            self._nudged = None
        if self._mode == "nudge":
            overdue = self._watch.overdue(view, self._round.record.clock_ms)
            if overdue and not (self._unasked or self._hint or self._nudged):
                self._unasked.append(self._nudge(view, overdue))

    def notes(self, explaining: bool, quick: bool) -> list[Note]:
        if blunder := self.stop:
            if explaining:
                best, *others = _explained(blunder.advice, blunder.advice.view, quick)
                better = to_type(blunder.advice.best.plan.moves, blunder.advice.view, quick)
                return [best._replace(lead=f"Better was {better}:"), *others]
            doing = phrases.doing(blunder.advice.view, blunder.played.plan)
            cost = phrases.worth(blunder.advice.view.rules, blunder.played.loss)
            offer = "Type u to take it back, or why to see the better move; or play on."
            return [Note(f"{doing} costs {cost}.", "coach", "Tutor:"), Note(offer)]
        if hint := self._hint:
            if hint.followed:
                return [Note(to_type(hint.rest, self._round.view(), quick), "coach", "Now type")]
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
        rules = self._round.record.deal.rules
        where = _WHERE_TO_LOOK.get(self._nudged.option.theme, "Look at your work piles.")
        worth = phrases.worth(rules, self._nudged.gain.loss)
        words = f"{where.format(pile=rules.pile_name)} There is a move worth {worth}."
        return [Note(words, "coach", "Nudge:")]

    def _forget_hint(self) -> None:
        self._asked.clear()
        self._hint, self._withdrawn = None, False

    def _advise(self) -> Thinking[None]:
        while not self._hint or _overtaken(self._hint, self._round.view()):
            self._hint, view = None, self._round.view(recall=True)
            self._pace_ms = self._pace_ms or view.me.pace_ms
            view = replace(view, hands=(replace(view.me, pace_ms=self._pace_ms), *view.rivals))
            advice = yield from deliberate(view, recall=self._recall)
            self._hint = _Hint(advice.view, advice)

    def _judge(self, move: Move, view: View, event: int) -> Thinking[None]:
        if blunder := (yield from self._watch.blunder(view, move)):
            self.stop, self._stop_at = blunder, event
            self._round.record.assisted = True

    def _nudge(self, view: View, overdue: list[Move]) -> Thinking[None]:
        chance = yield from self._watch.missed_chance(view, overdue)
        if chance and is_open(self._round.view(), chance.option.plan.moves):
            self._nudged = chance
            self._round.record.assisted = True


def _explained(advice: Advice, view: View, quick: bool) -> list[Note]:
    return [hint_note(advice, view, quick), *alternative_notes(advice, view, _ALTERNATIVES, quick)]


def _overtaken(hint: _Hint, now: View) -> bool:
    return not (is_open(now, hint.rest) if hint.followed else hint.advice.holds(now))
