"""What is wrong with a plan: harm that can be pointed to on the table."""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Flaw, short_of
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import NO_CARD, Card, Cards, each, next_in_suit, suit_of

Ranked = Iterator[tuple[int, Flaw]]  # the lower, the graver

# How many cards may have to go up before one, for harm to it to be worth naming.
_NEAR = 2
_NEAR_IF_LONE = 3


def flaws(here: Situation, plan: Plan) -> list[Flaw]:
    """The gravest first."""
    found = _of_waiting(here) if here.is_waiting(plan) else _of_moving(here, plan)
    first = plan.steps[0].card if plan.steps else NO_CARD
    ranked = (flaw for _, flaw in sorted(found, key=lambda ranked: ranked[0]))
    return [flaw if flaw.by == first else replace(flaw, after=first) for flaw in ranked]


def kept_clear(here: Situation) -> Cards:
    """Top cards on which the hint might refuse even a bridge, for what that would bury."""
    clear = 0
    for pile in filter(None, here.view.me.piles):
        *under, top = (short_of(card, here.wanted) for card in pile)
        near = top <= (_NEAR if under else _NEAR_IF_LONE) or min(under, default=2) <= 1
        clear |= pile[-1] * near
    return clear


def _of_moving(here: Situation, plan: Plan) -> Ranked:
    if not plan.steps:
        return
    wanted = here.wanted_after(plan)
    # A card that is moved aside and goes up only later would take too long to explain.
    aside = NO_CARD if plan.steps[0].scores else plan.steps[0].card
    yield from _feeding(here, [s.card for s in plan.steps if s.scores and s.card != aside], wanted)
    yield from _racing(here, plan)
    for step in plan.steps:
        yield from _burying(here, plan, step, wanted)
    if link := here.link(plan):
        yield 1 if link.fitting == here.layout.nerts else 5, link
    first = plan.steps[0]
    if first.builds_waste and first.onto and not (plan.is_chance or here.follower(first.card)):
        yield 8, facts.LeadsNowhere(first.onto, by=first.card)


def _of_waiting(here: Situation) -> Ranked:
    waste = here.layout.waste
    if copy := here.shown(waste, facts.WaitsInVain):
        yield -1, copy
    yield from _feeding(here, [waste], here.wanted | next_in_suit(waste))
    if (short := short_of(waste, here.wanted)) > 1:
        yield 5, facts.WaitsLong(waste, by=waste, short=short)


def _burying(here: Situation, plan: Plan, step: Step, wanted: Cards) -> Ranked:
    layout = here.layout
    if not step.onto & layout.built & ~plan.cards:
        return
    pile = layout.piles[layout.pile_with(step.onto)]
    lone = pile == step.onto
    if any(later.card & pile for later in plan.steps[plan.steps.index(step) :]):
        return  # the pile moves on, or is uncovered again
    short = short_of(step.onto, wanted)
    if short <= (_NEAR_IF_LONE if lone else _NEAR):
        yield 2 * short + (not lone), facts.Covers(step.onto, by=step.card, short=short)
    elif lone and step.source is Source.WASTE:
        yield 9, facts.CoversLone(step.onto, by=step.card)
    # A card that takes the place of one that the plan moved makes the pile no deeper.
    for card in each(0 if pile & plan.cards else pile & ~step.onto):
        if (short := short_of(card, wanted)) <= 1:
            yield 5 + 2 * short, facts.PilesOn(card, by=step.card, short=short)


def _feeding(here: Situation, sent: list[Card], wanted: Cards) -> Ranked:
    shown = here.shown_by_rivals
    for number, rival in enumerate(here.view.rivals if sent else ()):
        lone = sum(pile[0] for pile in rival.piles if len(pile) == 1)
        for card in each(rival.exposed):
            short = short_of(card, wanted)
            by = max((c for c in sent if suit_of(c) == suit_of(card) and c < card), default=0)
            # Holding a card back stops nothing where a rival has the same one ready.
            if not by & ~shown or short >= short_of(card, here.wanted):
                continue
            missing = _not_shown(by, card, shown)
            if card == rival.nerts_top and short <= _NEAR:
                rank = 2 * missing + short
                yield rank, facts.FeedsNerts(card, by=by, rival=number, short=short)
            elif card & lone and short <= 1:
                rank = 2 + 2 * missing + short
                yield rank, facts.FeedsLone(card, by=by, rival=number, short=short)
            elif not short:
                yield 4, facts.Feeds(card, by=by, rival=number, short=short)


def _racing(here: Situation, plan: Plan) -> Ranked:
    first = plan.steps[0]
    follower = next_in_suit(first.card) & ~here.wanted
    follows = first.scores and any(step.scores and step.card == follower for step in plan.steps)
    if follows and not first.card & here.shown_by_rivals:
        for number, rival in enumerate(here.view.rivals):
            if follower & rival.exposed:
                yield 4, facts.FeedsRace(follower, by=first.card, rival=number)


def _not_shown(low: Card, high: Card, shown: Cards) -> int:
    """How many cards of the suit between these two no rival has ready."""
    between = next_in_suit(low)
    return 0 if between == high else (not between & shown) + _not_shown(between, high, shown)
