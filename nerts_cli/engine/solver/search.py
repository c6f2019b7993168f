"""The solver's search.

It skips only positions that it has seen, so running out of them is a proof.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Final, TypeAlias, final

from mypy_extensions import i64

from nerts_cli.engine.cards import DECK, Cards, lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.interrupts import allow_interrupt
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import FOUNDATION, TURN, Move
from nerts_cli.engine.solver.frontier import NONE_LEFT, Costs, Frontier
from nerts_cli.engine.solver.tree import ROOT, Tree
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN, View

Ban: TypeAlias = Callable[[Layout, Foundations, Move], bool]

# A step is a move, and above it the number of turns of the stock that come first.
_TURNS_SHIFT: Final = 56
_MOVE_MASK: Final = (1 << _TURNS_SHIFT) - 1


@final
class Search:
    """One search: breadth first without turning, for a shortest line, and otherwise best first."""

    def __init__(self, view: View, turns: bool, limit: i64, ban: Ban | None) -> None:
        me = replace(view.me, stuck=False)
        self.start = Table.of(replace(view, hands=(me,)))
        self.start.seats[0].is_person = True  # so that no amount of turning rotates the stock
        self.here = self.start.copy()
        self.here_number: i64 = ROOT
        self.turned = self.start.copy()
        self.next = self.start.copy()
        self.turns = turns
        self.limit = limit
        self.ban = ban
        self.closed: i64 = sum([1 << i for i, pile in enumerate(me.piles) if UNKNOWN in pile])
        self.nerts_size: i64 = len(me.nerts)
        self.most: i64 = (*me.nerts, UNKNOWN).index(UNKNOWN)
        self.tree = Tree(len(me.piles))
        self.frontier = Frontier()
        self.costs = Costs(self.start.seats[0].layout) if turns else None
        self.best: i64 = ROOT
        self.cleared: i64 = 0
        self.cut_short = False

    def run(self) -> None:
        self._keep(self.start, 0)
        while not self._is_done():
            position = self.frontier.pop()
            if position == NONE_LEFT:
                return
            allow_interrupt()
            self._go_to(position)
            self._try_moves(self.here, DECK, 0)
            if self.turns:
                self._try_turning()

    def line(self) -> list[Move]:
        moves: list[Move] = []
        for step in self.tree.path(self.best):
            moves.append(step & _MOVE_MASK)
            for _ in range(step >> _TURNS_SHIFT):
                moves.append(TURN)
        return moves[::-1]

    def _is_done(self) -> bool:
        return self.cut_short or self.cleared == self.most

    def _go_to(self, position: i64) -> None:
        """Sets `here` to a position by replaying its path, which costs less than keeping tables."""
        if position != ROOT and self.tree.parents[position] == self.here_number:
            _take(self.here, self.tree.steps[position])
        else:
            self.here.copy_from(self.start)
            path = self.tree.path(position)
            for index in range(len(path) - 1, -1, -1):
                _take(self.here, path[index])
        self.here_number = position

    def _try_turning(self) -> None:
        """Tries each waste card that turning reaches.

        A turn changes no other move, so it is only ever made on the way to a waste card.
        """
        seat = self.turned.seats[0]
        self.turned.copy_from(self.here)
        if self.turned.remedies:
            # Except when a stuck table turns singly, which any play ends.
            self._try(self.here, TURN, 0)
            return
        visited: i64 = 0  # a bit for each size of the waste
        turns: i64 = 0
        one: i64 = 1
        while not visited & one << seat.waste_end:
            visited |= one << seat.waste_end
            if turns:
                self._try_moves(self.turned, seat.layout.waste, turns)
            seat.turn()
            turns += 1

    def _try_moves(self, table: Table, cards: Cards, turns: i64) -> None:
        layout = table.seats[0].layout
        self._try_each(
            table, cards & layout.exposed() & table.foundations.wanted, FOUNDATION, turns
        )
        for_space = cards
        for pile in range(len(layout.piles)):
            if layout.piles[pile]:
                self._try_each(table, cards & layout.playable_to(pile), pile, turns)
            elif not self.closed >> pile & 1:
                self._try_each(table, for_space & layout.playable_to(pile), pile, turns)
                for_space = 0  # one space is as good as another

    def _try_each(self, table: Table, cards: Cards, place: i64, turns: i64) -> None:
        ban = self.ban
        while cards:
            move = lowest(cards) | place
            cards &= cards - 1
            if ban is None or not ban(table.seats[0].layout, table.foundations, move):
                self._try(table, move, turns)

    def _try(self, table: Table, move: Move, turns: i64) -> None:
        if not self._is_done():
            self.next.copy_from(table)
            self.next.play(0, move)
            self._keep(self.next, move | turns << _TURNS_SHIFT)

    def _keep(self, table: Table, step: i64) -> None:
        seat = table.seats[0]
        if not self.tree.is_new(seat):
            return
        if self.tree.size >= self.limit:
            self.cut_short = True
            return
        position = self.tree.add(self.here_number, step)
        costs = self.costs
        self.frontier.push(0 if costs is None else costs.of(seat.layout))
        cleared = self.nerts_size - seat.layout.nerts_left
        if cleared > self.cleared:
            self.best, self.cleared = position, cleared


def _take(table: Table, step: i64) -> None:
    for _ in range(step >> _TURNS_SHIFT):
        table.seats[0].turn()
    table.play(0, step & _MOVE_MASK)
