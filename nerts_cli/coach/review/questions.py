"""The real decisions in a round: what was played, and what else could have been.

Skipping a merge once costs next to nothing, since a playout makes it one move later. So a chance
that the player left open is asked about once, against keeping off it for as long as they did.
Until it closes, every other question keeps off it too, so that nothing is charged twice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nerts_cli.coach.plans import LONGEST_PLAN, Plan, left_alone_ms, plan_of
from nerts_cli.coach.review.moments import PAUSES, Moment
from nerts_cli.coach.steps import is_open
from nerts_cli.engine.cards import Card, Cards, next_in_suit
from nerts_cli.engine.moves import (
    CALL,
    FOUNDATION,
    duration_ms,
    moved_card,
    place_of,
    to_foundation,
)
from nerts_cli.engine.standings import winner
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate
from nerts_cli.engine.view import View
from nerts_cli.match.record import PLAYER

# A chance that stands through this many of the player's moves was left open, not just put off.
_LEFT_OPEN_MOVES = 2


@dataclass(frozen=True)
class Question:
    step: int  # its place among the moments
    moment: Moment
    played: tuple[Plan, ...]  # the move, and the line that it began: the better reading counts
    others: tuple[Plan, ...]
    held: Cards  # of chances that earlier questions answer for
    for_ms: int  # how long `held`, and a plan's `left_alone`, stay where they are

    @cached_property
    def plans(self) -> tuple[Plan, ...]:
        return self.played + self.others

    def candidate(self, plan: Plan) -> Candidate:
        return Candidate(plan.moves, plan.left_alone | self.held, self.for_ms)


def chance_of(plan: Plan) -> int:
    """What makes two plans, at different moments, the same chance: the card moved, or calling."""
    return CALL if plan.moves[0] == CALL else moved_card(plan.moves[0])


def open_until(moments: Sequence[Moment], step: int, chance: int) -> int:
    """The last step at which a chance stands: there it is taken, spoiled or lost."""
    while (
        step + 1 < len(moments)
        and moved_card(moments[step].move) != chance
        and any(chance_of(plan) == chance for plan in moments[step + 1].plans)
    ):
        step += 1
    return step


def questions_of(moments: Sequence[Moment], totals: Sequence[int] = ()) -> Iterator[Question]:
    """`totals` are the game's scores before the round."""
    closing: dict[Card, int] = {}  # the step at which each chance that was left open closes
    for step, moment in enumerate(moments):
        closing = {card: until for card, until in closing.items() if until > step}
        wins = moment.move == CALL and _winner_on_call(moment.view, totals) == PLAYER
        if wins or _begins_run(moments, step):
            continue
        others = _alternatives(moment, sum(closing), totals)
        for until, cards in _left_open(moments, step, others):
            played = Plan((moment.move,), left_alone=cards)
            takers = tuple(plan for plan in others if _first_card(plan) & cards)
            yield Question(step, moment, (played,), takers, sum(closing), _ms(moments, step, until))
            closing |= {_first_card(plan): until for plan in takers}
            others = [plan for plan in others if plan not in takers]
        if others := [plan for plan in others if not plan.cards & sum(closing)]:
            yield _one_move(moments, step, others, closing)


def _begins_run(moments: Sequence[Moment], step: int) -> bool:
    """Whether the next card of the suit went up in the same chain, so no rival could cut in.

    In a playout one could, and the move would be blamed for a risk that the player did not run.
    """
    first, *rest = moments[step : step + 2]
    follower = to_foundation(next_in_suit(moved_card(first.move)))
    chained = any(later.move == follower and later.time_ms == first.time_ms for later in rest)
    return chained and place_of(first.move) == FOUNDATION


def _alternatives(moment: Moment, held: Cards, totals: Sequence[int]) -> list[Plan]:
    same = PAUSES if moment.move in PAUSES else (moment.move,)
    return [
        plan
        for plan in moment.plans
        if plan.moves[0] not in same
        and not plan.cards & held
        and not (
            plan.moves[0] == CALL and _winner_on_call(moment.view, totals) not in (None, PLAYER)
        )
    ]


def _left_open(moments: Sequence[Moment], step: int, plans: list[Plan]) -> list[tuple[int, Cards]]:
    """The cards that the player begins to pass over, by when that ends; the longest first."""
    if moments[step].move not in PAUSES:
        return []
    by_end: dict[int, Cards] = {}
    for card in filter(None, map(_first_card, plans)):
        until = open_until(moments, step, card)
        if until - step >= _LEFT_OPEN_MOVES:
            by_end[until] = by_end.get(until, 0) | card
    return sorted(by_end.items(), reverse=True)


def _one_move(
    moments: Sequence[Moment], step: int, others: list[Plan], closing: dict[Card, int]
) -> Question:
    moment = moments[step]
    view = moment.view
    # Declining for a while is an alternative only to the move that took the chance.
    others = [
        plan
        if moved_card(moment.move) & plan.left_alone and not closing
        else replace(plan, left_alone=0)
        for plan in others
    ]
    for_ms = _ms(moments, step, min(closing.values())) if closing else left_alone_ms(view)
    played = (plan_of(view, [moment.move]), *_line_to_nerts(moments, step))
    return Question(step, moment, played, tuple(others), sum(closing), for_ms)


def _line_to_nerts(moments: Sequence[Moment], step: int) -> list[Plan]:
    """The player's own way to the Nerts card, which a playout might not think of."""
    view = moments[step].view
    moves = [moment.move for moment in moments[step : step + LONGEST_PLAN]]
    cards = [moved_card(move) for move in moves]
    if not view.me.nerts or view.me.nerts_top not in cards[1:]:
        return []
    length = cards.index(view.me.nerts_top) + 1
    known = all(cards[:length]) and is_open(view, moves[:length])
    return [plan_of(view, moves[:length])] if known else []


def _winner_on_call(view: View, totals: Sequence[int]) -> int | None:
    """Who would win the game if the player called, which outweighs any points in the round."""
    called = Table.of(view)
    called.play(PLAYER, CALL)
    before = totals or [0] * len(view.hands)
    final = [total + score for total, score in zip(before, called.scores(), strict=True)]
    return winner(view.rules, final)


def _ms(moments: Sequence[Moment], step: int, until: int) -> int:
    """At the player's pace: a long think over one move is charged to speed instead."""
    return sum(duration_ms(each.move, each.view.me.pace_ms) for each in moments[step:until])


def _first_card(plan: Plan) -> Card:
    return moved_card(plan.moves[0])
