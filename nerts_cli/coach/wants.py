"""With nothing to play: what to watch for."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, short_of
from nerts_cli.coach.flaws import kept_clear
from nerts_cli.coach.situation import Situation
from nerts_cli.engine.cards import (
    DECK,
    Card,
    Cards,
    builds_on,
    each,
    leads_to,
    previous_in_suit,
    rank_of,
)

# A card with more than this many to go up before it is not worth watching for.
_NEAR = 2
_MOST_NAMED = 3


def wants(here: Situation) -> tuple[Fact, ...]:
    """All that would give the Nerts card a place at once, or else the next best thing."""
    nerts = here.layout.nerts
    direct = (next(_bridges(here, nerts, 1), None), next(_risers(here, nerts, _NEAR), None))
    return tuple(filter(None, direct)) or (next(_longer_ways(here)),)


def _longer_ways(here: Situation) -> Iterator[Fact]:
    layout = here.layout
    if layout.nerts_left:
        lone = layout.bases & layout.tops
        yield from _risers(here, lone, 1)
        yield from _bridges(here, layout.bases, 1)
        yield from _risers(here, lone, _NEAR)
        yield from _bridges(here, layout.nerts, 2)
        yield from _bridges(here, layout.bases, 2)
    # The high cards first: anybody looks out for an Ace.
    held = here.feeding | previous_in_suit(here.feeding)
    wanted = each(here.wanted & _to_come(here) & ~held)[::-1]
    yield facts.WantsAny(layout.nerts, cards=tuple(wanted[:_MOST_NAMED]))


def _to_come(here: Situation) -> Cards:
    """The cards that turning might show, for all that the player knows."""
    layout, talon = here.layout, here.view.me.waste + here.view.me.stock
    return sum(talon) if all(talon) else DECK & ~(layout.built | layout.home | layout.nerts)


def _risers(here: Situation, cards: Cards, most: int) -> Iterator[Fact]:
    """But for those that a rival shows too: the hint may well decline that race."""
    for card in each(cards & ~here.shown_by_rivals):
        if 0 < (short := short_of(card, here.wanted)) <= most:
            yield facts.WantsUp(card, short=short)


def _bridges(here: Situation, cards: Cards, length: int) -> Iterator[Fact]:
    """Work piles that so many waste cards would bring within reach of one of `cards`."""
    layout = here.layout
    for card in each(cards if layout.talon_size else 0):
        for top in each(layout.tops & ~kept_clear(here)):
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
