"""What is wrong with a plan that moves a card. Hints, reviews and puzzles all ask here."""

from collections.abc import Iterator

from nerts_cli.coach.outgoing import facts
from nerts_cli.coach.outgoing.facts import Fact
from nerts_cli.coach.outgoing.situation import Situation
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source
from nerts_cli.engine.cards import ACE, KING, Card, each, next_in_suit, rank_of, suit_of
from nerts_cli.engine.view import NEARLY_OUT

_ABOUT_A_CARD = (facts.PutsOff, facts.Opens, facts.Covers, facts.BlocksSpace)


def flaw(here: Situation, plan: Plan) -> Fact | None:
    """Harm that can be pointed to on the table."""
    soon = here.layout.tops & next_in_suit(here.wanted)
    buried_soon = (facts.BuriesNext(step.onto) for step in plan.steps if step.onto & soon)
    return (
        here.waiter(plan)
        or here.buried(plan)
        or next(buried_soon, None)
        or here.fed(plan)
        or here.link(plan)
    )


def drawback(here: Situation, plan: Plan) -> Fact:
    """The plainest thing to be said against it."""
    return flaw(here, plan) or next(_costs(here, plan))


def objection(here: Situation, emptying: Plan, declining: Plan) -> Fact:
    """The plainest thing that names a card, against a plan that empties a pile and fills it."""
    costs = (*_put_off(emptying, declining), *_costs(here, emptying))
    return flaw(here, emptying) or next(cost for cost in costs if isinstance(cost, _ABOUT_A_CARD))


def harm_to(card: Card, here: Situation, plan: Plan, declining: Plan) -> facts.Hurts | None:
    """How `plan` gets between one of the player's cards and a foundation, if it does."""
    harms = _harms(card, here, plan, declining)
    return next((facts.Hurts(card, how=how, through=through) for how, through in harms), None)


def _costs(here: Situation, plan: Plan) -> Iterator[Fact]:
    """The plainest first. There is always one."""
    rivals, first, last = here.view.rivals, plan.steps[0], plan.steps[-1]
    scored = [step.card for step in plan.steps if step.scores]
    for number, rival in enumerate(rivals):
        if len(rival.nerts) <= NEARLY_OUT and not scored:
            yield facts.IgnoresEnd(rival=number)
    if last.source is Source.NERTS and last.fills_space and rank_of(last.card) == KING:
        yield facts.KingInSpace(last.card)
    if first.onto & here.layout.bases and first.to_pile is not None:
        yield facts.CoversBase(first.onto, pile=first.to_pile)
    if len(plan.steps) > 1:
        yield facts.Slow(moves=len(plan.steps))
    if first.builds_waste and first.onto and not here.near(first.card):
        yield facts.LeadsNowhere(first.card)
    if first.scores and first.source is Source.PILE and rank_of(first.card) > ACE:
        yield facts.TakesHolder(first.card)
    if rivals and scored and next_in_suit(scored[-1]) & ~here.wanted:
        yield facts.Opens(scored[-1])
    yield from (facts.Covers(step.onto) for step in plan.steps if step.onto)
    if plan.emptying and last.fills_space:
        yield facts.BlocksSpace(last.card)
    yield facts.Slow(moves=len(plan.steps))


def _harms(card: Card, here: Situation, plan: Plan, declining: Plan) -> Iterator[tuple[Fact, Card]]:
    """The plainest first, each with the card that it holds up: `card`, or one lying on it."""
    pile, exposed = here.layout.pile_with(card), card & here.layout.exposed()
    if any(step.onto == card for step in plan.steps):
        yield facts.Covers(card), card
    if waiter := here.waiter(plan):
        yield waiter, card
    if any(step.onto and step.to_pile == pile for step in plan.steps):
        yield facts.PilesOn(card), card
    # A card that has no place yet cannot be raced with: it is the plan that starts the race.
    for step in plan.steps:
        if step.scores and card == next_in_suit(step.card) & ~here.wanted:
            yield facts.Opens(step.card), card
    if exposed & here.wanted and rank_of(card) > ACE:
        yield facts.SlowInRace(card, moves=len(plan.moves)), card
    lying_on = each(here.layout.piles[pile] & card - 1) if pile >= 0 else []
    for needed in (card, *lying_on):
        yield from ((how, needed) for how in _on_the_way(needed, here, plan, declining))
    if exposed & next_in_suit(here.wanted):
        yield facts.SlowNearPlace(card, moves=len(plan.moves)), card


def _on_the_way(card: Card, here: Situation, plan: Plan, declining: Plan) -> Iterator[Fact]:
    """What `plan` does to the lower cards of a suit, which must go up before `card`."""
    for delay in _put_off(plan, declining):
        if delay.card == card or _precedes(delay.card, card):
            yield delay
    yield from (facts.Covers(step.onto) for step in plan.steps if _precedes(step.onto, card))
    for step in reversed(plan.steps):
        if step.scores and _precedes(step.card, card):
            yield facts.StartsRun(step.card, shown=here.shown(card, facts.Shown))


def _put_off(plan: Plan, declining: Plan) -> list[facts.PutsOff]:
    """Cards that declining sends up, and `plan` does not begin with. Nobody can beat an Ace."""
    scored = (step.card for step in declining.steps if step.scores and rank_of(step.card) > ACE)
    return [facts.PutsOff(card) for card in scored if card != plan.steps[0].card]


def _precedes(lower: Card, card: Card) -> bool:
    return bool(lower) and suit_of(lower) == suit_of(card) and rank_of(lower) < rank_of(card)
