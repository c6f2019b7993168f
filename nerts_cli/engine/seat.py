"""All of one player's cards, the hidden ones too."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import DECK_SIZE, NO_CARD, Card, Cards, card_of, each
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import FOUNDATION
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import Hand


@final
class Seat:
    """One player's cards: a `Layout`, and the order of the Nerts pile, the waste and the stock.

    `cards` holds the face-down piles in one row, each with room to grow or shrink in place:

        Nerts pile -> ... | waste -> ...gap... stock ->
        0                   waste_start  waste_end  stock_start  stock_end

    The Nerts pile and the waste end with their tops, and the stock starts with its own.
    """

    def __init__(self, rules: Rules) -> None:
        self.layout = Layout(rules)
        self.cards = vec[i64]([0] * DECK_SIZE)
        self.waste_start: i64 = 0
        self.waste_end: i64 = 0
        self.stock_start: i64 = 0
        self.stock_end: i64 = 0
        self.seen: Cards = 0  # has been on top of the waste
        self.is_person = False  # a person is stuck only by saying so
        self.said_stuck = False

    def deal(self, nerts_size: i64, dice: Dice) -> None:
        cards = self.cards
        for size in range(i64(DECK_SIZE)):
            place = dice.below(size + 1)
            cards[size] = cards[place]
            cards[place] = card_of(1, size)  # suits past the fourth run on into higher ranks
        layout = self.layout
        layout.clear()
        for pile in range(len(layout.piles)):
            card = self.cards[nerts_size + pile]
            layout.lay(card, card, pile)
        layout.nerts_left = nerts_size
        self.waste_start = self.waste_end = self.stock_start = nerts_size + len(layout.piles)
        self.stock_end = DECK_SIZE
        self.seen = 0
        self.said_stuck = False
        self.show_tops()

    def load(self, hand: Hand) -> None:
        """Takes the cards of `hand`. Unknown cards stay unknown, and cannot be played."""
        for place, card in enumerate([*hand.nerts[::-1], *hand.waste[::-1], *hand.stock]):
            self.cards[place] = card
        layout = self.layout
        layout.clear()
        for pile, cards in enumerate(hand.piles):
            if any(cards):
                layout.lay(cards[0], sum(cards), pile)
        layout.nerts_left = self.waste_start = len(hand.nerts)
        layout.home = hand.home
        layout.idle = hand.idle
        self.waste_end = self.stock_start = self.waste_start + len(hand.waste)
        self.stock_end = self.stock_start + len(hand.stock)
        self.seen = hand.glimpsed
        self.said_stuck = hand.stuck
        self.show_tops()

    def hand(self) -> Hand:
        """The seat as a `Hand`, with every card face up. `Table.view` hides what is not known."""
        layout = self.layout
        return Hand(
            nerts=tuple(self.cards[: layout.nerts_left])[::-1],
            piles=tuple([tuple(each(pile)[::-1]) for pile in layout.piles]),
            waste=tuple(self.cards[self.waste_start : self.waste_end])[::-1],
            stock=tuple(self.cards[self.stock_start : self.stock_end]),
            idle=layout.idle,
            stuck=self.said_stuck,
            home=layout.home,
            glimpsed=self.seen & ~layout.built & ~layout.home,
        )

    def move(self, card: Card, place: i64) -> bool:
        """Moves a card, and says whether that was a play: any move but one between work piles."""
        layout = self.layout
        from_nerts, from_waste = card == layout.nerts, card == layout.waste
        layout.move(card, place)
        if from_nerts:
            self._show_nerts()
        elif from_waste:
            self.waste_end -= 1
            self._show_waste()
        return from_nerts or from_waste or place == FOUNDATION

    def turn(self) -> None:
        if self.stock_start == self.stock_end:
            self.stock_end = self.waste_end
            self.stock_start = self.waste_end = self.waste_start
        self._turn_cards(min(self.layout.turn_by, self.stock_end - self.stock_start))
        self._show_waste()

    def rotate(self) -> None:
        """Gathers the waste back onto the stock, and moves the top card to the bottom."""
        self._turn_cards(self.stock_end - self.stock_start)
        self.stock_end = self.waste_end
        self.stock_start = self.waste_end = self.waste_start
        for place in range(self.stock_start, self.stock_end - 1):
            top = self.cards[place]
            self.cards[place] = self.cards[place + 1]
            self.cards[place + 1] = top
        self._show_waste()

    def shuffle(self, dice: Dice) -> None:
        """Shuffles the waste and the stock together, so that nothing is known of their order."""
        self.rotate()
        for place in range(self.stock_start + 1, self.stock_end):
            other = self.stock_start + dice.below(place - self.stock_start + 1)
            card = self.cards[place]
            self.cards[place] = self.cards[other]
            self.cards[other] = card
        self.seen = 0

    def is_stuck(self) -> bool:
        return self.said_stuck or (not self.is_person and self.has_waited_enough())

    def has_waited_enough(self) -> bool:
        """Whether the stock has gone round without a play often enough to count as stuck."""
        return self.layout.stalled(1 if self.layout.turn_by == 1 else 2)

    def show_tops(self) -> None:
        """Brings the layout up to date after `cards` was filled."""
        self.layout.talon_size = (
            self.waste_end - self.waste_start + self.stock_end - self.stock_start
        )
        self._show_nerts()
        self._show_waste()

    def copy_from(self, other: "Seat") -> None:
        self.layout.copy_from(other.layout)
        mine, theirs = self.cards, other.cards
        for place in range(other.stock_end):
            mine[place] = theirs[place]
        self.waste_start = other.waste_start
        self.waste_end = other.waste_end
        self.stock_start = other.stock_start
        self.stock_end = other.stock_end
        self.seen = other.seen
        self.is_person = other.is_person
        self.said_stuck = other.said_stuck

    def _turn_cards(self, number: i64) -> None:
        cards, waste_end, stock_start = self.cards, self.waste_end, self.stock_start
        for step in range(number):
            cards[waste_end + step] = cards[stock_start + step]
        self.waste_end += number
        self.stock_start += number

    def _show_nerts(self) -> None:
        left = self.layout.nerts_left
        self.layout.nerts = self.cards[left - 1] if left else NO_CARD

    def _show_waste(self) -> None:
        top: Card = self.cards[self.waste_end - 1] if self.waste_end > self.waste_start else NO_CARD
        self.layout.waste = top
        self.seen |= top
