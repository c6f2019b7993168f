"""Finds what to watch for when there is nothing to play, and what turning will bring."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, short_of
from nerts_cli.coach.plans import sensible
from nerts_cli.coach.situation import FEW_CARDS, Situation
from nerts_cli.coach.steps import practice_table
from nerts_cli.engine.cards import (
    DECK,
    Card,
    Cards,
    builds_on,
    count,
    each,
    leads_to,
    rank_of,
)
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.styles.ways import left_clear, spared
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View


def wants(here: Situation) -> tuple[Fact, ...]:
    """Lists all that would give the Nerts card a place at once, or else the nearest way to one."""
    nerts = here.layout.nerts
    if not nerts:
        return ()
    direct = (next(_bridges(here, nerts, 1), None), next(_rising(here, 1), None))
    return tuple(filter(None, direct)) or (next(_longer_ways(here), facts.WantsPlace(nerts)),)


def _longer_ways(here: Situation) -> Iterator[Fact]:
    """The ways to a place: the shortest first, and of those the ones whose cards are showing."""
    layout, shown = here.layout, facts.showing(here.view)
    outs = [facts.WantsOut(base, missing=cards) for base, cards in here.near_piles.items()]
    outs.sort(key=lambda out: count(out.missing & ~shown))
    for length in range(1, FEW_CARDS + 1):
        yield from _rising(here, length)
        yield from (out for out in outs if count(out.missing) == length)
        yield from _bridges(here, layout.nerts, length)
        yield from _bridges(here, layout.bases, length)


def _rising(here: Situation, length: int) -> Iterator[Fact]:
    if short_of(here.layout.nerts, here.wanted) == length:
        yield facts.WantsUp(here.layout.nerts, short=length)


def _to_come(here: Situation) -> Cards:
    """The cards that turning might show, for all that the player knows."""
    layout, talon = here.layout, here.view.me.waste + here.view.me.stock
    return sum(talon) if all(talon) else DECK & ~(layout.built | layout.home | layout.nerts)


def _bridges(here: Situation, cards: Cards, length: int) -> Iterator[Fact]:
    """The work piles on which `length` waste cards would make a place for one of `cards`."""
    layout = here.layout
    kept = left_clear(layout, here.wanted)
    if length == 1:
        kept = spared(layout, here.wanted, facts.showing(here.view))
    for card in each(cards if layout.talon_size else 0):
        for top in each(layout.tops & ~kept):
            if _gap(top, card) == length and _can_bridge(here, top, card):
                yield facts.WantsBridge(card, onto=top, short=length)


def _gap(top: Card, card: Card) -> int | None:
    return rank_of(top) - rank_of(card) - 1 if card & leads_to(top) else None


def _can_bridge(here: Situation, top: Card, card: Card) -> bool:
    """Whether the player may yet turn up a card of each rank between the two."""
    link = builds_on(top)
    while link and not link & card:
        if not link & _to_come(here):
            return False
        link = builds_on(link)
    return True


def coming(view: View) -> Fact | None:
    """The first play that turning is known to bring, or else that it brings cards yet unseen."""
    table = practice_table(view)
    unseen = False
    for card in _passes(table):
        if card in map(moved_card, sensible(table)):
            return facts.Coming(card, scores=bool(card & table.foundations.wanted))
        unseen |= not card
    # To a player who remembers nothing all cards are unseen, so only their idle turns count.
    return facts.Unseen() if unseen and view.me.remembers else None


def _passes(table: Table) -> Iterator[Card]:
    """Turns through the rest of the stock and all of it again, giving each waste card."""
    layout = table.seats[0].layout
    for _ in range(2 * (layout.talon_size // layout.turn_by + 1)):
        table.seats[0].turn()
        yield layout.waste
