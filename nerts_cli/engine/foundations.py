"""The shared piles in the middle, which go up in suit from any Ace."""

from collections.abc import Iterable
from typing import final

from nerts_cli.engine.cards import (
    ACES,
    Card,
    Cards,
    each,
    next_in_suit,
    previous_in_suit,
    rank_of,
    suit_of,
)


@final
class Foundations:
    """The foundations, as a count of how many each card tops. Which pile is which never matters.

    The counts are binary numbers with one set of cards for each digit, so a copy is cheap.
    """

    def __init__(self, tops: Iterable[Card] = ()) -> None:
        self.ones: Cards = 0
        self.twos: Cards = 0
        self.fours: Cards = 0
        self.eights: Cards = 0
        self.wanted: Cards = ACES  # the cards that can be played now
        for card in tops:
            self._add_top(card)

    def play(self, card: Card) -> None:
        self._remove_top(previous_in_suit(card))
        self._add_top(card)

    def wanted_twice(self) -> Cards:
        """The cards that would still have a place after somebody played the same card."""
        return ACES | next_in_suit(self.twos | self.fours | self.eights)

    def wanted_after(self, card: Card) -> Cards:
        return self.wanted & ~(card & ~self.wanted_twice()) | next_in_suit(card)

    def tops(self) -> list[Card]:
        """The top cards, by suit and highest first, so that no pile ever overtakes another."""
        tops = each(self.ones) + each(self.twos) * 2 + each(self.fours) * 4 + each(self.eights) * 8
        return sorted(tops, key=lambda card: (suit_of(card), -rank_of(card)))

    def copy_from(self, other: "Foundations") -> None:
        self.ones = other.ones
        self.twos = other.twos
        self.fours = other.fours
        self.eights = other.eights
        self.wanted = other.wanted

    def _add_top(self, card: Card) -> None:
        self._count(card, 0)
        self.wanted = ACES | next_in_suit(self.ones | self.twos | self.fours | self.eights)

    def _remove_top(self, card: Card) -> None:
        self._count(card, card)

    def _count(self, carry: Card, down: Card) -> None:
        # Counting up carries where a digit turns to 0, and counting down where it turns to 1.
        self.ones ^= carry
        carry &= ~self.ones ^ down
        self.twos ^= carry
        carry &= ~self.twos ^ down
        self.fours ^= carry
        carry &= ~self.fours ^ down
        self.eights ^= carry
