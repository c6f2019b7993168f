"""What is wrong with a plan: harm that can be pointed to on the table."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Flaw, short_of
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import Card, Cards, each, next_in_suit, suit_of

Ranked = Iterator[tuple[int, Flaw]]  # the lower, the graver

# How many cards may have to go up before one, for harm to it to be worth naming.
_NEAR = 2
_NEAR_FOR_A_SPACE_OR_NERTS_CARD = 3


def flaws(here: Situation, plan: Plan) -> list[Flaw]:
    """The gravest first."""
    if not plan.steps:
        return []
    wanted = here.wanted_after(plan)
    found = [*_feeding(here, plan, wanted), *_own(here, plan)]
    for step in plan.steps:
        found += _burying(here, plan, step, wanted)
    return [flaw for _, flaw in sorted(found, key=lambda ranked: ranked[0])]


def _burying(here: Situation, plan: Plan, step: Step, wanted: Cards) -> Ranked:
    layout = here.layout
    if not step.onto & layout.built & ~plan.cards:
        return
    pile = layout.piles[layout.pile_with(step.onto)]
    lone = pile == step.onto
    short = short_of(step.onto, wanted)
    if short <= (_NEAR_FOR_A_SPACE_OR_NERTS_CARD if lone else _NEAR):
        yield 2 * short + (not lone), facts.Buries(step.onto, by=step.card, short=short)
    elif lone and step.source is Source.WASTE:
        yield 9, facts.CoversLone(step.onto, by=step.card)
    for card in each(pile & ~plan.cards & -2 * step.onto):
        if (short := short_of(card, wanted)) <= 1:
            yield 5 + 2 * short, facts.PilesOn(card, by=step.card, short=short)


def _feeding(here: Situation, plan: Plan, wanted: Cards) -> Ranked:
    sent = [step.card for step in plan.steps if step.scores]
    shown = 0
    for rival in here.view.rivals:
        shown |= rival.exposed
    for number, rival in enumerate(here.view.rivals if sent else ()):
        lone = sum(pile[0] for pile in rival.piles if len(pile) == 1)
        for card in each(rival.exposed):
            short = short_of(card, wanted)
            by = max((c for c in sent if suit_of(c) == suit_of(card) and c < card), default=0)
            if not by or short >= short_of(card, here.wanted):
                continue
            missing = _not_shown(by, card, shown)
            if card == rival.nerts_top and short <= _NEAR_FOR_A_SPACE_OR_NERTS_CARD:
                rank = 2 * missing + short
                yield rank, facts.FeedsNerts(card, by=by, rival=number, short=short)
            elif card & lone and short <= _NEAR:
                rank = 2 + 2 * missing + short
                yield rank, facts.FeedsLone(card, by=by, rival=number, short=short)
            elif not short:
                yield 4, facts.Feeds(card, by=by, rival=number, short=short)


def _not_shown(low: Card, high: Card, shown: Cards) -> int:
    """How many cards of the suit between these two no rival has ready."""
    between = next_in_suit(low)
    return 0 if between == high else (not between & shown) + _not_shown(between, high, shown)


def _own(here: Situation, plan: Plan) -> Ranked:
    if link := here.link(plan):
        yield 1 if link.fitting == here.layout.nerts else 5, link
    nerts = here.layout.nerts
    spends = any(step.card == nerts and step.fills_space for step in plan.steps)
    if spends and not plan.steps[-1].empties and short_of(nerts, here.wanted) == 1:
        yield 6, facts.SpendsSpace(nerts, by=nerts, short=1)
