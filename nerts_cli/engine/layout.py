"""What lies face up in front of one player, and where it may go. It holds no hidden card."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import NO_CARD, Card, Cards, builds_on, each, lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import (
    CALL,
    FOUNDATION,
    STUCK,
    TURN,
    WAIT,
    Move,
    moved_card,
    place_of,
    to_foundation,
    to_pile,
)
from nerts_cli.engine.rules import Rules


@final
class Layout:
    """One player's face-up cards.

    A work pile is a set of cards: it always runs downward, so its lowest card is its top.
    """

    def __init__(self, rules: Rules) -> None:
        self.whole_piles: bool = rules.stacks == "whole"
        self.nerts_spaces: bool = rules.spaces == "nerts"
        self.piles = vec[i64]([0] * rules.work_piles)
        self.built: Cards = 0  # every card in a work pile
        self.tops: Cards = 0
        self.bases: Cards = 0
        self.spaces: i64 = rules.work_piles
        self.nerts: Card = NO_CARD  # the top card
        self.nerts_left: i64 = 0
        self.waste: Card = NO_CARD  # the top card
        self.talon_size: i64 = 0  # the stock and the waste together
        self.turn_by: i64 = 3
        self.home: Cards = 0  # played to the foundations
        self.idle: i64 = 0  # actions since a play: see `Hand.idle`

    def exposed(self) -> Cards:
        """The cards with nothing on them, which alone may go to a foundation."""
        return self.tops | self.nerts | self.waste

    def movable(self) -> Cards:
        """The cards that may go onto a work pile where they fit, with any cards on them."""
        return (self.bases if self.whole_piles else self.built) | self.nerts | self.waste

    def playable_to(self, pile: i64) -> Cards:
        """The cards that may go to one work pile."""
        if self.piles[pile]:
            return self.movable() & builds_on(lowest(self.piles[pile]))
        return self.fillers()

    def fillers(self) -> Cards:
        """The cards that may go into a space."""
        return self.nerts if self.nerts_spaces and self.nerts_left else self.movable() | self.tops

    def allows(self, move: Move, foundations: Foundations) -> bool:
        card, place = moved_card(move), place_of(move)
        if move == CALL:
            return not self.nerts_left
        if not card:
            return move in (TURN, WAIT, STUCK)
        if place == FOUNDATION:
            return card & self.exposed() & foundations.wanted != 0
        return place < len(self.piles) and card & self.playable_to(place) != 0

    def card_moves(self, foundations: Foundations) -> list[Move]:
        """Every legal move of a card."""
        moves = [to_foundation(card) for card in each(self.exposed() & foundations.wanted)]
        for pile in range(len(self.piles)):
            moves += [to_pile(card, pile) for card in each(self.playable_to(pile))]
        return moves

    def pile_with(self, cards: Cards) -> i64:
        """The first work pile that holds any of `cards`, or -1."""
        # No early return: which pile it is cannot be predicted, and a missed branch costs more.
        found: i64 = -1
        for pile in range(len(self.piles) - 1, -1, -1):
            found += (pile - found) * i64(self.piles[pile] & cards != 0)
        return found

    def first_space(self) -> i64:
        for pile in range(len(self.piles)):
            if not self.piles[pile]:
                return pile
        return -1

    def stalled(self, passes: i64) -> bool:
        """Whether this player has been through the stock `passes` times without a play."""
        return self.idle >= passes and self.idle * self.turn_by >= passes * (
            self.talon_size + self.turn_by - 1
        )

    def move(self, card: Card, place: i64) -> None:
        """Moves a card. What lay under a Nerts or waste card is for `Seat` to turn up."""
        run = card
        if card == self.nerts:
            self.nerts = NO_CARD
            self.nerts_left -= 1
        elif card == self.waste:
            self.waste = NO_CARD
            self.talon_size -= 1
        else:
            run = self.lift(card)
        if place == FOUNDATION:
            self.home |= card
        else:
            self.lay(card, run, place)

    def lift(self, card: Card) -> Cards:
        """Takes `card` and the cards on it off their work pile, and returns them."""
        pile = self.pile_with(card)
        run = self.piles[pile] & (2 * card - 1)
        rest = self.piles[pile] ^ run
        self.piles[pile] = rest
        self.built ^= run
        self.tops ^= lowest(run) | lowest(rest)
        self.bases &= ~card
        self.spaces += 0 if rest else 1
        return run

    def lay(self, card: Card, run: Cards, pile: i64) -> None:
        """Puts `run`, whose highest card is `card`, on a work pile."""
        under = self.piles[pile]
        self.piles[pile] = under | run
        self.built |= run
        self.tops ^= lowest(run) | lowest(under)
        self.bases |= 0 if under else card
        self.spaces -= 0 if under else 1

    def clear(self) -> None:
        for pile in range(len(self.piles)):
            self.piles[pile] = 0
        self.built = self.tops = self.bases = self.home = self.idle = 0
        self.spaces = len(self.piles)

    def copy_from(self, other: "Layout") -> None:
        for pile in range(len(self.piles)):
            self.piles[pile] = other.piles[pile]
        self.built = other.built
        self.tops = other.tops
        self.bases = other.bases
        self.spaces = other.spaces
        self.nerts = other.nerts
        self.nerts_left = other.nerts_left
        self.waste = other.waste
        self.talon_size = other.talon_size
        self.turn_by = other.turn_by
        self.home = other.home
        self.idle = other.idle
