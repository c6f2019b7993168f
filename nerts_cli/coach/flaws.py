"""Finds a plan's flaws: harm that can be pointed to on the cards.

Hints, reviews and puzzles all blame a move for one of these, or for a chance that it passed over.
"""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Flaw, at_stake, missing_for, short_of, shown_by_rivals
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Step
from nerts_cli.engine.cards import (
    NO_CARD,
    Card,
    Cards,
    count,
    each,
    next_in_suit,
    suit_of,
)
from nerts_cli.engine.styles.ways import in_sight, left_clear, pointless, spared
from nerts_cli.engine.table import Table

Ranked = Iterator[tuple[int, Flaw]]  # each flaw with a rank: the lower, the worse

_NEAR = 2  # the most cards that may have to go up before a rival's, for help to be worth naming


def flaws(here: Situation, plan: Plan) -> list[Flaw]:
    """Lists the flaws of `plan`, the worst first."""
    waste = here.layout.waste
    if here.is_waiting(plan):
        found = _helps_rival(here, [waste], here.wanted | next_in_suit(waste))
    else:
        found = _of_moving(here, plan)
    first = plan.steps[0].card if plan.steps else NO_CARD
    ranked = (flaw for _, flaw in sorted(found, key=lambda ranked: ranked[0]))
    return [flaw if flaw.by == first else replace(flaw, after=first) for flaw in ranked]


def _of_moving(here: Situation, plan: Plan) -> Ranked:
    if not plan.steps:
        return
    wanted = here.wanted_after(plan)
    # A card that is moved aside and goes up only later would take too long to explain.
    aside = NO_CARD if plan.steps[0].scores else plan.steps[0].card
    sent_up = [step.card for step in plan.steps if step.scores and step.card != aside]
    yield from _helps_rival(here, sent_up, wanted)
    for number, (table, step) in enumerate(here.walk(plan)):
        if not any(later.uncovers == step.onto for later in plan.steps[number:]):
            yield from _burying(here, plan, table, step)
    if link := here.link(plan):
        yield 1 if link.fitting == here.layout.nerts else 5, link
    first = plan.steps[0]
    if first.builds_waste and first.onto and not (plan.is_chance or here.follower(first.card)):
        yield 8, facts.LeadsNowhere(first.onto, by=first.card)
    is_a_point = first.scores and not (plan.plays_nerts or plan.emptying or here.race(first))
    if is_a_point and first.card & pointless(here.sight):
        yield -1, facts.Pointless(first.card, by=first.card)


def _burying(here: Situation, plan: Plan, table: Table, step: Step) -> Ranked:
    """Finds a card that `step` should not cover.

    The test is `spared` for a move that gains a place, and `left_clear` for a mere build.
    """
    layout, wanted, card = table.seats[0].layout, table.foundations.wanted, step.onto
    shown, gains = layout.exposed() | shown_by_rivals(here.view), step.gains_on(layout)
    is_mere = not (gains or plan.plays_nerts)
    kept = left_clear(layout, wanted) if is_mere else spared(layout, wanted, shown)
    if card & (wanted | kept) & here.layout.built:
        short, seen = short_of(card, wanted), bool(card & in_sight(wanted, shown))
        fact = facts.Covers(card, by=step.card, short=short, seen=seen, gains=gains)
        yield 2 * short + (not card & layout.bases), fact


def _helps_rival(here: Situation, sent: list[Card], wanted: Cards) -> Ranked:
    """Finds the rivals' cards that are helped when the cards in `sent` go up."""
    shown, own = shown_by_rivals(here.view), here.layout.built | here.layout.exposed()
    # Holding a card back stops nothing where a rival has the same one ready.
    free = ~shown & ~here.watched
    for number, rival in enumerate(here.view.rivals if sent else ()):
        for card in each(at_stake(rival)):
            short, is_nerts = short_of(card, wanted), card == rival.nerts_top
            by = max((c for c in sent if suit_of(c) == suit_of(card) and c < card), default=0)
            helps = by & free and short < short_of(card, here.wanted)
            if helps and short <= _NEAR:
                unseen = count(missing_for(card, wanted) & ~shown)
                rank = 2 * (unseen + (not is_nerts)) + short
                yield rank, facts.HelpsRival(card, by=by, rival=number, short=short)
        raced = next_in_suit(sent[0]) & rival.exposed & own & ~here.wanted
        if raced and sent[0] & free:
            yield 4, facts.HelpsRival(raced, by=sent[0], rival=number)
