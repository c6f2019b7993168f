"""Samples worlds: whole tables that agree with a view, with each unknown card dealt at random."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import DECK, DECK_SIZE, Card, Cards, count, lowest, previous_in_suit
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.seat import Seat
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN, Hand, View

# A view need not say who played which foundation card. Trading them between players, this often
# at the start and for each world, makes every answer about equally likely.
_FIRST_TRADES: Final = 200
_TRADES: Final = 6


@final
class _Unseen:
    """What a view leaves open about one player's cards."""

    def __init__(self, hand: Hand) -> None:
        known = sum(hand.cards)
        self.cards: Cards = DECK & ~known & ~hand.home
        self.in_talon: Cards = hand.glimpsed & self.cards
        self.to_send_home: i64 = DECK_SIZE - len(hand.cards) - count(hand.home)
        self.home: Cards = 0  # the present guess
        self.piles = vec[i64]([i for i, pile in enumerate(hand.piles) if UNKNOWN in pile])

    def free(self) -> Cards:
        """The cards that might be anywhere."""
        return self.cards & ~self.in_talon & ~self.home


@final
class Worlds:
    """A seeded source of worlds for one view."""

    def __init__(self, view: View, seed: i64) -> None:
        self.dice = Dice(seed)
        self.known = Table.of(view)
        self.unseen = vec[_Unseen]([_Unseen(hand) for hand in view.hands])
        self.pool = vec[i64]([0] * DECK_SIZE)
        self.pool_size: i64 = 0
        for card in _unclaimed(view):
            self._find_owner(card, set())
        self._trade(_FIRST_TRADES)

    def sample(self) -> Table:
        table = self.known.copy()
        self.fill(table)
        return table

    def fill(self, table: Table) -> None:
        """Makes `table` the next world."""
        self._trade(_TRADES)
        table.copy_from(self.known)
        for index in range(len(self.unseen)):
            self._deal(table.seats[index], self.unseen[index])

    def _deal(self, seat: Seat, unseen: _Unseen) -> None:
        seat.layout.home |= unseen.home
        self.pool_size = 0
        self._add_to_pool(unseen.free())
        for pile in unseen.piles:
            card = self._draw()
            seat.layout.lay(card, card, pile)
        self._deal_between(seat, 0, seat.layout.nerts_left)
        self._add_to_pool(unseen.in_talon)
        self._deal_between(seat, seat.waste_start, seat.stock_end)
        seat.show_tops()

    def _deal_between(self, seat: Seat, start: i64, end: i64) -> None:
        for place in range(start, end):
            if not seat.cards[place]:
                seat.cards[place] = self._draw()

    def _add_to_pool(self, cards: Cards) -> None:
        while cards:
            self.pool[self.pool_size] = lowest(cards)
            self.pool_size += 1
            cards &= cards - 1

    def _draw(self) -> Card:
        place = self.dice.below(self.pool_size)
        card = self.pool[place]
        self.pool_size -= 1
        self.pool[place] = self.pool[self.pool_size]
        return card

    def _find_owner(self, card: Card, tried: set[int]) -> bool:
        """Gives a foundation card to a player who could have played it, passing others along.

        Counts typed from a real table may not add up; a card can then be left with no owner.
        """
        for index in range(len(self.unseen)):
            owner = self.unseen[index]
            if index in tried or not card & owner.free():
                continue
            tried.add(index)
            if count(owner.home) < owner.to_send_home:
                owner.home |= card
                return True
            others = owner.home
            while others:
                if self._find_owner(lowest(others), tried):
                    owner.home ^= lowest(others) | card
                    return True
                others &= others - 1
        return False

    def _trade(self, times: i64) -> None:
        for _ in range(times):
            one = self.unseen[self.dice.below(len(self.unseen))]
            other = self.unseen[self.dice.below(len(self.unseen))]
            gives, takes = one.home & other.free(), other.home & one.free()
            if gives and takes:
                traded = self._any_of(gives) | self._any_of(takes)
                one.home ^= traded
                other.home ^= traded

    def _any_of(self, cards: Cards) -> Card:
        for _ in range(self.dice.below(count(cards))):
            cards &= cards - 1
        return lowest(cards)


def _unclaimed(view: View) -> list[Card]:
    """The cards on the foundations that no player is known to have played."""
    claims = [hand.home for hand in view.hands]
    unclaimed: list[Card] = []
    for card in view.foundations:
        while card:
            for index, claim in enumerate(claims):
                if claim & card:
                    claims[index] = claim ^ card
                    break
            else:
                unclaimed.append(card)
            card = previous_in_suit(card)
    return unclaimed
