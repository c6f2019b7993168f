"""A virtual player, who decides now on what they have noticed and whose move lands later."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.engine.cards import previous_in_suit
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import CALL, Move, duration_ms, moved_card
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight, Style
from nerts_cli.match.record import Event

# A rival notices another player's foundation card after this share of their own pace.
_NOTICE_SHARE = 0.3


@dataclass(frozen=True)
class Intention:
    due_ms: int
    move: Move


@dataclass(frozen=True)
class Rival:
    """Keeps no state: the same history always gives the same intention, so a round can resume."""

    seat: int
    style: Style
    pace_ms: int
    seed: int

    def dice(self, attempts: int) -> Dice:
        """For the move that follows so many of its own, landed or not."""
        return Dice(subseed(self.seed, attempts))

    def decide(self, sight: Sight, history: Sequence[Event], calling_loses: bool) -> Intention:
        now_ms = history[-1].time_ms if history else 0
        sight.foundations = self._noticed(sight.foundations, history, now_ms)
        move = self.style.choose(sight)
        if move == CALL and calling_loses:
            move = usual_move(sight, merges=True, picky=False, calls=False)
        return Intention(now_ms + sight.dice.around(duration_ms(move, self.pace_ms)), move)

    def _noticed(self, real: Foundations, history: Sequence[Event], now_ms: int) -> Foundations:
        tops = real.tops()
        for event in reversed(history):
            if now_ms - event.time_ms >= self.pace_ms * _NOTICE_SHARE:
                break
            if event.scored and event.seat != self.seat and moved_card(event.move) in tops:
                tops[tops.index(moved_card(event.move))] = previous_in_suit(moved_card(event.move))
        return Foundations(tops)
