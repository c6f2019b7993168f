"""Coaching during play: a nudge about a play left standing, and a stop after a costly move.

Both agree with the hint. A nudge points at the hint's own move, and the tutor's stop is the review
of one move.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nerts_cli.coach.advice import DEFAULT_PLAYOUTS, Advice, deliberate
from nerts_cli.coach.choosing import Chooser
from nerts_cli.coach.plans import LONGEST_PLAN, Plan, left_alone_ms, list_plans
from nerts_cli.coach.review.differences import PAUSES, chance_in
from nerts_cli.coach.review.findings import Finding, finding_of
from nerts_cli.coach.review.hints import Hints
from nerts_cli.coach.review.moments import moments_of, seen_tables
from nerts_cli.coach.review.suspects import suspect_for
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Thinking
from nerts_cli.engine.cards import Card, Cards
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import View
from nerts_cli.match.record import HumanSeat, RoundRecord

# A plain merge, left alone, loses a little under a point: worth a nudge, but not a stop.
TUTOR_POINTS = 1.5
# A play is missed once it has stood for this many of the player's card moves: three turns.
PATIENCE_MOVES = 1.5
LEAST_PATIENCE_MS = 2000
# The tutor's large gaps need fewer playouts than close calls.
_TUTOR_PLAYOUTS = DEFAULT_PLAYOUTS // 6


@dataclass(frozen=True)
class Nudge:
    """A pointer to a play that the player has left standing."""

    plan: Plan  # the hint's
    theme: Theme


@dataclass(frozen=True)
class Blunder:
    """A move that was costly enough for the tutor to stop the game."""

    finding: Finding
    advice: Advice  # before the move


class RoundWatcher:
    """Follows one round, to find the plays that are overdue and the moves that are blunders."""

    def __init__(self, recall: bool = False) -> None:
        self._recall = recall
        self._open_since: dict[Card, int] = {}
        self._stopped: defaultdict[Card, Cards] = defaultdict(int)  # cards, by the Nerts card then

    def overdue(self, view: View, now_ms: int) -> Cards:
        """The cards that have had a sensible move for a while. It is cheap."""
        cards = [plan.steps[0].card for plan in list_plans(view) if plan.steps]
        self._open_since = {card: min(now_ms, self._open_since.get(card, now_ms)) for card in cards}
        patience_ms = max(PATIENCE_MOVES * view.me.pace_ms, LEAST_PATIENCE_MS)
        return sum(card for card, ms in self._open_since.items() if now_ms - ms >= patience_ms)

    def blunder(
        self, played: RoundRecord, seat: int, totals: Sequence[int] = ()
    ) -> Thinking[Blunder | None]:
        """Judges the move that `played` ends with. It reports each missed chance only once."""
        mine = [n for n, event in enumerate(played.events) if event.seat == seat and event.landed]
        if mine[-1:] != [len(played.events) - 1]:
            return None
        since = mine[-LONGEST_PLAN - 1] if len(mine) > LONGEST_PLAN else 0
        # Ignore that hints were taken: the caller knows which hint was shown, however long ago.
        played = replace(played, people=dict.fromkeys(played.people, HumanSeat()))
        seen = yield from seen_tables(played, seat, totals, since)
        moments = moments_of(played, seat, seen, self._recall)
        hints, moment = Hints(), moments[-1]
        better = yield from hints.on(moment.view, self._recall)
        nerts = moment.view.me.nerts_top
        cards = moved_card(better.moves[0]) or moved_card(moment.move)
        if cards & self._stopped[nerts] or not (suspect := suspect_for([moment], better)):
            return None
        if (possible_hints := (yield from hints.possible_hints(moments))) is None:
            return None
        if moment.move in PAUSES:
            suspect = suspect.kept_off(1, left_alone_ms(moment.view))
        finding = finding_of(suspect, (yield from suspect.cost(_TUTOR_PLAYOUTS)))
        costly = finding.is_mistake and finding.points >= TUTOR_POINTS
        if not costly or (yield from hints.any_gave(possible_hints)):
            return None
        self._stopped[nerts] |= cards
        advice = yield from deliberate(moment.view, also=[moment.move], recall=self._recall)
        # The move must show the same loss in the stop and under `why`.
        options = (
            replace(each, gap=finding.gap) if each.plan.moves[0] == moment.move else each
            for each in advice.options[1:]
        )
        ranked = sorted(options, key=lambda each: each.loss)
        return Blunder(finding, replace(advice, options=(advice.best, *ranked)))


def nudge(view: View, overdue: Cards, recall: bool = False) -> Thinking[Nudge | None]:
    """A nudge toward the hint, if its first move is with one of the `overdue` cards."""
    plan = (yield from Chooser(recall=recall).choose(view)).plan
    if not moved_card(plan.moves[0]) & overdue:
        return None
    chance = chance_in(Situation(view), plan)
    return Nudge(plan, chance.theme if chance else Theme.BUILD)
