"""One round as it truly is: every seat, the foundations, and how the round ends."""

from dataclasses import replace
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import KINGS, Card, Cards, count
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import CALL, FOUNDATION, STUCK, TURN, Move, moved_card, place_of
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.seat import Seat
from nerts_cli.engine.view import UNKNOWN, Hand, View

NOBODY: Final = -1
MAX_REMEDIES: Final = 3  # rotations or shuffles with no play between them
_BARE: Final = Foundations()


@final
class Table:
    """The true state of a round, hidden cards included. Moves change it in place."""

    def __init__(self, rules: Rules, players: i64) -> None:
        """An empty table: `deal` or `copy_from` puts cards on it."""
        self.rules = rules
        self.seats = vec[Seat]([Seat(rules) for _ in range(players)])
        self.foundations = Foundations()
        self.over = False
        self.out: i64 = NOBODY  # who emptied their Nerts pile and ended the round
        self.remedies: i64 = 0  # how often all were stuck since the last play
        self.nerts_sizes = vec[i64]([rules.nerts_size] * players)  # for each `deal`
        self.dice = Dice(0)  # for the `shuffle` remedy: whoever runs a round seeds it
        # Playouts read these at every move or score, where `rules` would be slow.
        self.auto_call: bool = rules.call == "auto"
        self.first_out: bool = rules.first_out
        self.packet: i64 = int(rules.flip)
        self.shuffles: bool = rules.stuck == "shuffle"
        self.penalty: i64 = rules.penalty
        self.call_bonus: i64 = rules.call_bonus
        self.king_bonus: i64 = rules.king_bonus

    @staticmethod
    def of(view: View) -> "Table":
        """The table that `view` shows. Its unknown cards cannot be played."""
        table = Table(view.rules, len(view.hands))
        table.foundations.copy_from(Foundations(view.foundations))
        for index, hand in enumerate(view.hands):
            table.seats[index].load(hand)
        table._turn_by(view.packet)
        table.remedies = int(view.packet < table.packet)
        return table

    def deal(self, dice: Dice) -> None:
        for index in range(len(self.seats)):
            self.seats[index].deal(self.nerts_sizes[index], dice)
        self.foundations.copy_from(_BARE)
        self._turn_by(self.packet)
        self.over = False
        self.out = NOBODY
        self.remedies = 0

    def allows(self, index: i64, move: Move) -> bool:
        return not self.over and self.seats[index].layout.allows(move, self.foundations)

    def play(self, index: i64, move: Move) -> None:
        """Makes a move that `allows` accepts. It is not checked again."""
        seat = self.seats[index]
        card = moved_card(move)
        if card:
            if place_of(move) == FOUNDATION:
                self.foundations.play(card)
            if seat.move(card, place_of(move)):
                self._after_play(index, seat)
                return
        elif move == TURN:
            seat.turn()
        elif move == CALL:
            self._end(index)
            return
        elif move == STUCK:
            seat.said_stuck = True
        seat.layout.idle += 1
        if move == STUCK or (seat.has_waited_enough() and seat.is_stuck()):
            self._after_stuck(index, seat)

    def score(self, index: i64) -> i64:
        """The round's points so far. Under `first-out`: 1 for going out, otherwise 0."""
        if self.first_out:
            return 1 if self.out == index else 0
        layout = self.seats[index].layout
        bonus: i64 = self.call_bonus if self.out == index else 0
        bonus += self.king_bonus * count(layout.home & KINGS)
        return count(layout.home) - self.penalty * layout.nerts_left + bonus

    def scores(self) -> list[int]:
        return [self.score(index) for index in range(len(self.seats))]

    def margin(self, index: i64) -> float:
        """A score less the mean of the rivals' scores. Alone or under `first-out`, the score."""
        mine = self.score(index)
        if self.first_out or len(self.seats) == 1:
            return float(mine)
        total: i64 = 0
        for seat in range(len(self.seats)):
            total += self.score(seat)
        return float(mine) - float(total - mine) / float(len(self.seats) - 1)

    def reveal(self) -> View:
        """Every card face up, for the record of a deal."""
        hands = tuple([seat.hand() for seat in self.seats])
        view = View(self.rules, hands, tuple(self.foundations.tops()))
        return replace(view, turn_by=1) if self.seats[0].layout.turn_by < self.packet else view

    def view(self, index: int, recall: bool = False) -> View:
        """What one player has seen; the rivals follow in seat order, going round the table.

        With `recall`, the player also remembers where each card seen on the waste now lies.
        """
        truth = self.reveal()
        me = truth.hands[index]
        mine = _conceal(me, me.glimpsed if recall else 0)
        others = truth.hands[index + 1 :] + truth.hands[:index]
        rivals = [replace(_conceal(hand, 0), glimpsed=0) for hand in others]
        return replace(truth, hands=(mine, *rivals))

    def copy_from(self, other: "Table") -> None:
        """Becomes the same as `other`, which has the same rules and number of seats."""
        for index in range(len(self.seats)):
            self.seats[index].copy_from(other.seats[index])
        self.foundations.copy_from(other.foundations)
        self.over = other.over
        self.out = other.out
        self.remedies = other.remedies
        self.dice.state = other.dice.state

    def copy(self) -> "Table":
        table = Table(self.rules, len(self.seats))
        table.copy_from(self)
        return table

    def _after_play(self, index: i64, seat: Seat) -> None:
        seat.layout.idle = 0
        seat.said_stuck = False
        if self.remedies:
            self.remedies = 0
            self._turn_by(self.packet)
        if self.auto_call and not seat.layout.nerts_left:
            self._end(index)

    def _after_stuck(self, index: i64, seat: Seat) -> None:
        if not seat.layout.nerts_left:
            self._end(index)
            return
        for other in self.seats:
            if not other.is_stuck():
                return
        remedy = self.rules.stuck
        if remedy == "rotate" and self.remedies < MAX_REMEDIES:
            for other in self.seats:
                other.rotate()
        elif self.shuffles and self.remedies < MAX_REMEDIES:
            for other in self.seats:
                other.shuffle(self.dice)
        elif remedy == "single" and not self.remedies:
            self._turn_by(1)
        else:
            self._end(NOBODY)
            return
        self.remedies += 1
        for other in self.seats:
            other.layout.idle = 0

    def _turn_by(self, cards: i64) -> None:
        for seat in self.seats:
            seat.layout.turn_by = cards

    def _end(self, out: i64) -> None:
        self.over = True
        self.out = out


def _conceal(hand: Hand, remembered: Cards) -> Hand:
    def hide(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([card if card & remembered else UNKNOWN for card in cards])

    return replace(
        hand,
        nerts=hand.nerts[:1] + hide(hand.nerts[1:]),
        waste=hand.waste[:1] + hide(hand.waste[1:]),
        stock=hide(hand.stock),
    )
