"""The coach at the table: a hint on request, and nudges or the tutor's stops if they are on."""

from collections import deque
from dataclasses import dataclass

from nerts_cli.coach.advice import Advice, deliberate
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.watch import Blunder, Nudge, Watch
from nerts_cli.coach.weighing import Thinking
from nerts_cli.coach.words import phrases
from nerts_cli.engine.moves import TURN, Move
from nerts_cli.engine.view import View
from nerts_cli.match.round import Round
from nerts_cli.ui.frame import Note
from nerts_cli.ui.hints import alternative_notes, hint_note, to_type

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


class Coaching:
    """For one round. Anything that it shows marks the round as assisted."""

    def __init__(self, round: Round, mode: str, recall: bool) -> None:
        self.explaining = False
        self.mistake: Blunder | None = None
        self._round, self._mode, self._recall = round, mode, recall
        self._watch = Watch()
        self._hint: _Hint | None = None
        self._withdrawn = False
        self._chance: Nudge | None = None
        self._mistake_at = 0  # the index of its event
        self._asked: Thinking[None] | None = None
        self._unasked: deque[Thinking[None]] = deque(maxlen=_MOST_WAITING)

    @property
    def thinking(self) -> bool:
        return bool(self._asked or (self._unasked and not self.mistake))

    @property
    def stops_clock(self) -> bool:
        return self.explaining or self.mistake is not None

    @property
    def awaits_enter(self) -> bool:
        """Whether Enter only starts the clock again. Where the hint is to turn, it turns."""
        return self.mistake is not None or (self.explaining and self.hinted != (TURN,))

    @property
    def hinted(self) -> tuple[Move, ...]:
        if self.mistake:
            return self.mistake.advice.best.plan.moves if self.explaining else ()
        return self._hint.rest if self._hint else ()

    def think(self) -> bool:
        """One slice. Says whether a piece of work was finished."""
        try:
            next(self._asked or self._unasked[0])
        except StopIteration:
            if self._asked:
                self._asked = None
            else:
                self._unasked.popleft()
            return True
        return False

    def ask(self, why: bool) -> None:
        """A second `?` is `why`."""
        fresh = self._hint is not None and not self._hint.followed
        self.explaining = why or fresh or bool(self._asked or self.mistake)
        self._round.record.assisted = True
        if not (fresh or self._asked or self.mistake):
            self._hint, self._withdrawn, self._asked = None, False, self._advise()

    def play_on(self) -> None:
        self.explaining, self.mistake = False, None

    def before_move(self) -> tuple[View, int]:
        return self._round.view(self._recall), len(self._round.record.events)

    def moved(self, move: Move, before: tuple[View, int]) -> None:
        """The player has made `move`. A hint that is being followed shows its next step."""
        hint = self._hint
        self.play_on()
        self._asked, self._hint, self._withdrawn = None, None, False
        if hint and hint.rest[:1] == (move,):
            hint.followed += 1
            self._hint = hint if hint.rest else None
        elif self._mode == "tutor":
            self._unasked.append(self._judge(move, *before))

    def take_back(self) -> bool:
        """Undoes the player's last move, or all back to the one that the tutor stopped at."""
        undone = self._round.undo() is not None
        while self.mistake and len(self._round.record.events) > self._mistake_at:
            self._round.undo()
        if undone:
            self.play_on()
            self._unasked.clear()
            self._asked, self._hint, self._chance, self._withdrawn = None, None, None, False
        return undone

    def follow_table(self) -> None:
        """Withdraws what the table has overtaken, and looks out for a chance left standing."""
        if not (self._hint or self._mode == "nudge"):
            return
        view = self._round.view(self._recall)
        if self._hint and _overtaken(self._hint, view):
            self._hint, self._withdrawn, self.explaining = None, True, False
        if self._chance and not is_open(view, self._chance.option.plan.moves):
            self._chance = None
        if self._mode == "nudge":
            overdue = self._watch.overdue(view, self._round.record.clock_ms)
            if overdue and not (self._unasked or self._hint or self._chance):
                self._unasked.append(self._nudge(view, overdue))

    def notes(self, quick: bool) -> list[Note]:
        if mistake := self.mistake:
            if self.explaining:
                best, *others = _explained(mistake.advice, mistake.advice.view, quick)
                better = to_type(self.hinted, mistake.advice.view, quick)
                return [best._replace(lead=f"Better was {better}:"), *others]
            doing = phrases.doing(mistake.advice.view, mistake.played.plan)
            cost = phrases.worth(mistake.advice.view.rules, mistake.played.loss)
            offer = "Type u to take it back, or why to see the better move; or play on."
            return [Note(f"{doing} costs {cost}.", "coach", "Tutor:"), Note(offer)]
        if hint := self._hint:
            if hint.followed:
                return [Note(to_type(hint.rest, self._round.view(), quick), "coach", "Now type")]
            if self.explaining:
                return _explained(hint.advice, hint.view, quick)
            return [hint_note(hint.advice, hint.view, quick)]
        if self._asked:
            return [Note("Thinking…", "muted")]
        if self._withdrawn:
            return [Note("The table has changed, so the hint is withdrawn. ? asks again.", "muted")]
        return []

    def nudges(self) -> list[Note]:
        if not self._chance or self._hint or self._asked:
            return []
        rules = self._round.record.deal.rules
        where = _WHERE_TO_LOOK.get(self._chance.option.theme, "Look at your work piles.")
        worth = phrases.worth(rules, self._chance.gain.loss)
        words = f"{where.format(pile=rules.pile_name)} There is a move worth {worth}."
        return [Note(words, "coach", "Nudge:")]

    def _advise(self) -> Thinking[None]:
        while not self._hint or _overtaken(self._hint, self._round.view()):
            self._hint, view = None, self._round.view(self._recall)
            self._hint = _Hint(view, (yield from deliberate(view)))

    def _judge(self, move: Move, view: View, event: int) -> Thinking[None]:
        if mistake := (yield from self._watch.blunder(view, move)):
            self.mistake, self._mistake_at = mistake, event
            self._round.record.assisted = True

    def _nudge(self, view: View, overdue: list[Move]) -> Thinking[None]:
        chance = yield from self._watch.missed_chance(view, overdue)
        if chance and is_open(self._round.view(), chance.option.plan.moves):
            self._chance = chance
            self._round.record.assisted = True


def _explained(advice: Advice, view: View, quick: bool) -> list[Note]:
    return [hint_note(advice, view, quick), *alternative_notes(advice, view, _ALTERNATIVES, quick)]


def _overtaken(hint: _Hint, now: View) -> bool:
    return not (is_open(now, hint.rest) if hint.followed else hint.advice.holds(now))
