"""What a plan that moves a card is for."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, short_of
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Step
from nerts_cli.engine.cards import NO_CARD, builds_on, each, lowest, with_twins

# A card with more than this many to go up before it gains too little to speak of.
_NEAR = 2


def purposes(here: Situation, plan: Plan) -> tuple[Fact, ...]:
    """The most telling first."""
    return tuple(_purposes(here, plan)) if plan.steps else ()


def borrowing(here: Situation, plan: Plan) -> facts.BorrowsSpace | None:
    """Why a waste card may have a space, against the guide's weightiest rule."""
    layout = here.layout
    card = next((s.card for s in plan.steps if s.builds_waste and s.fills_space), NO_CARD)
    if not (card and layout.nerts_left):
        return None
    moved = (step.card for step in plan.steps if step.onto == card)
    follower = next(moved, None) or lowest(builds_on(card) & (layout.nerts | layout.bases))
    return facts.BorrowsSpace(card, follower=follower) if follower else None


def _purposes(here: Situation, plan: Plan) -> Iterator[Fact]:
    first = plan.steps[0]
    if race := here.race(first):
        yield race
    if borrows := borrowing(here, plan):
        yield borrows
    if plan.plays_nerts:
        yield from _of_nerts_play(here, plan)
        return
    if plan.emptying and first.fills_space:
        yield facts.WinsSpaceBack(first.card)
    elif plan.emptying and (here.layout.nerts_left or not first.scores):
        yield facts.MakesSpace(plan.emptying.card)
    if scored := [step for step in plan.steps if step.scores]:
        yield from _of_scoring(here, plan)
        yield facts.Scores(scored[-1].card, uncovers=scored[-1].uncovers)
    elif first.builds_waste and not plan.emptying:
        yield from _of_building(here, first)


def _of_nerts_play(here: Situation, plan: Plan) -> Iterator[Fact]:
    nerts, left = here.layout.nerts, here.layout.nerts_left - 1
    filled = any(step.fills_space for step in plan.steps)
    if left and filled and plan.steps[-1].empties:
        yield facts.WinsSpaceBack(nerts)
    elif left and here.layout.spaces and not filled:
        yield facts.KeepsSpace(nerts)
    yield facts.PlaysNerts(nerts, left=left)


def _of_scoring(here: Situation, plan: Plan) -> Iterator[Fact]:
    layout, wanted = here.layout, here.wanted_after(plan)
    if freed := plan.steps[-1].uncovers & wanted & here.wanted & ~plan.cards:
        yield facts.Frees(freed)
    for cards, most in ((layout.nerts, _NEAR), (layout.tops & ~plan.cards, 1)):
        for card in each(cards):
            short = short_of(card, wanted)
            if short <= most and short < short_of(card, here.wanted):
                yield facts.BringsUp(card, short=short)


def _of_building(here: Situation, step: Step) -> Iterator[Fact]:
    nears = here.follower(step.card)
    if nears and nears.short <= _NEAR:
        yield nears
    if 0 < (short := short_of(step.card, here.wanted)) <= _NEAR:
        yield facts.StaysInReach(step.card, short=short)
    if nears and nears.short > _NEAR:
        yield nears
    tops = here.layout.tops
    twin = with_twins(step.onto) & tops & ~step.onto
    if twin and builds_on(step.card) & ~builds_on(tops):
        yield facts.Spares(twin)
