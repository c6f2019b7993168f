"""The coach who speaks unasked: of a chance left standing, or of a costly move.

Either must be both large and sure, and each chance is spoken of once.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

from nerts_cli.coach.advice import DEFAULT_PLAYOUTS, Advice, deliberate
from nerts_cli.coach.plans import list_plans, pause_move
from nerts_cli.coach.weighing import Gap, Option, Thinking, point
from nerts_cli.engine.cards import Card, Cards
from nerts_cli.engine.moves import Move, moved_card
from nerts_cli.engine.view import View

# A plain merge, left alone, loses a little under a point: worth a nudge, but not a stop.
NUDGE_POINTS = 0.5
TUTOR_POINTS = 1.5
SURE_ERRORS = 3.0
# A chance is missed once it has stood for this many of the player's card moves: three turns.
PATIENCE_MOVES = 1.5
LEAST_PATIENCE_MS = 2000
# The tutor weighs every move, and its large gaps need fewer playouts than close calls.
_TUTOR_PLAYOUTS = DEFAULT_PLAYOUTS // 3


@dataclass(frozen=True)
class Nudge:
    option: Option
    gain: Gap  # over leaving it alone


@dataclass(frozen=True)
class Blunder:
    advice: Advice  # before the move
    played: Option


class Watch:
    """Watches one round."""

    def __init__(self) -> None:
        self._open_since: dict[Move, int] = {}
        self._spoken: defaultdict[Card, Cards] = defaultdict(int)  # by the Nerts card of the time

    def overdue(self, view: View, now_ms: int) -> list[Move]:
        """The sensible moves that have stood open for a while since last returned. It is cheap."""
        firsts = [plan.moves[0] for plan in list_plans(view) if plan.steps]
        self._open_since = {
            move: min(now_ms, self._open_since.get(move, now_ms))
            for move in firsts
            if not moved_card(move) & self._spoken[view.me.nerts_top]
        }
        patience_ms = max(PATIENCE_MOVES * view.me.pace_ms, LEAST_PATIENCE_MS)
        due = [move for move, since in self._open_since.items() if now_ms - since >= patience_ms]
        self._open_since |= dict.fromkeys(due, now_ms)
        return due

    def missed_chance(self, view: View, overdue: list[Move]) -> Thinking[Nudge | None]:
        pause = pause_move(view)
        advice = yield from deliberate(view, also=[pause])
        leaving = advice.option_for(pause)
        option = next((each for each in advice.options if each.plan.moves[0] in overdue), None)
        if not option or not leaving:
            return None
        gain = Gap(leaving.loss - option.loss, math.hypot(leaving.error, option.error))
        cards = moved_card(option.plan.moves[0]) | leaving.plan.left_alone
        return Nudge(option, gain) if self._speaks(view, cards, gain, NUDGE_POINTS) else None

    def blunder(self, view: View, move: Move) -> Thinking[Blunder | None]:
        advice = yield from deliberate(view, _TUTOR_PLAYOUTS, also=[move])
        played = advice.option_for(move)
        if not played:
            return None
        cards = played.plan.left_alone | moved_card(advice.best.plan.moves[0]) or moved_card(move)
        speaks = self._speaks(view, cards, played.gap, TUTOR_POINTS)
        return Blunder(advice, played) if speaks else None

    def _speaks(self, view: View, cards: Cards, gap: Gap, least_points: float) -> bool:
        """`cards` are those that the chance is about."""
        nerts = view.me.nerts_top
        sure = gap.is_clear(least_points * point(view.rules), SURE_ERRORS)
        if not sure or cards & self._spoken[nerts]:
            return False
        self._spoken[nerts] |= cards
        return True
