"""The cards that a round starts with, all face up, for the record."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from nerts_cli.engine.cards import Card
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.engine.worlds import Worlds
from nerts_cli.match.seating import YOU, Seating

NAMES = (YOU, "Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")


def fresh_deal(rules: Rules, players: int, seed: int, seats: Sequence[Seating] = ()) -> View:
    """Shuffles and deals for each player. `seats` give any handicaps."""
    table = Table(rules, players)
    for seat, seating in enumerate(seats):
        table.nerts_sizes[seat] = seating.nerts_size(rules)
    table.deal(Dice(seed))
    return table.reveal()


def laid_out(rules: Rules, seats: Sequence[Seating], decks: Iterable[Iterable[Card]]) -> View:
    """Deals from decks that were shuffled elsewhere. `Hand.cards` gives each back in its order."""
    shape, hands = fresh_deal(rules, len(seats), 0, seats), []
    for hand, deck in zip(shape.hands, map(iter, decks), strict=True):
        nerts, stock = (tuple(islice(deck, len(pile))) for pile in (hand.nerts, hand.stock))
        hands.append(replace(hand, nerts=nerts, stock=stock, piles=tuple((c,) for c in deck)))
    return replace(shape, hands=tuple(hands))


def completed_deal(position: View, seed: int) -> View:
    """`position` with its unknown cards dealt. Its player has seen the waste cards it names."""
    me = replace(position.me, glimpsed=position.me.glimpsed | sum(position.me.waste))
    deal = Worlds(replace(position, hands=(me, *position.rivals)), seed).sample().reveal()
    hands = (
        replace(dealt, name=given.name, pace_ms=given.pace_ms, style=given.style)
        for dealt, given in zip(deal.hands, position.hands, strict=True)
    )
    return replace(deal, hands=tuple(hands))


def seated(deal: View, players: View, paces_ms: list[int], people: Collection[int]) -> View:
    """`deal` with the names and styles from `players`, and these paces."""
    names = named([hand.name for hand in players.hands], people)
    hands = (
        replace(hand, name=names[seat], pace_ms=paces_ms[seat], style=players.hands[seat].style)
        for seat, hand in enumerate(deal.hands)
    )
    return replace(deal, hands=tuple(hands))


def named(names: Sequence[str], people: Collection[int]) -> list[str]:
    """Gives a free name to anyone without one. A table's only person is always "you"."""
    spare = spare_names(names)
    return [YOU if {seat} == {*people} else name or next(spare) for seat, name in enumerate(names)]


def spare_names(names: Iterable[str]) -> Iterator[str]:
    """Yields names for virtual rivals that are not among `names`."""
    taken = {name.lower() for name in names}
    return (name for name in NAMES[1:] if name.lower() not in taken)
