"""Chances to empty a work pile for the Nerts card, and every sensible line through one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from nerts_cli.coach.facts import Covers
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import left_alone_ms, plan_of, sensible
from nerts_cli.coach.purposes import near_miss
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Step, after, is_open, practice_table, steps_of
from nerts_cli.engine.cards import Cards, builds_on
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Candidate
from nerts_cli.engine.view import View
from nerts_cli.training.mining.rounds import as_exported
from nerts_cli.training.puzzles.wrong_moves import Line, WrongMove, wrong_moves_of

_LONGEST_LINE = 7


@dataclass(frozen=True)
class Chance:
    """A position in which the player may be able to empty a work pile for the Nerts card."""

    view: View

    @cached_property
    def table(self) -> Table:
        return practice_table(self.view)

    @cached_property
    def lines(self) -> list[Line]:
        """Every sensible line, the shortest first.

        Each ends with the Nerts card, or with a turn while no pile is empty. Only one is kept of
        those that start alike and make the same moves.
        """
        lines: list[Line] = []
        frontier: list[tuple[Line, Table]] = [((), self.table)]
        tried = set()
        for line, table in frontier:
            if not any(step.empties for step in self.steps(line)):
                lines.append((*line, TURN))
            for move in sensible(table):
                longer = (*line, move)
                if (key := (longer[0], frozenset(longer))) in tried:
                    continue
                tried.add(key)
                if moved_card(move) == self.view.me.nerts_top:
                    lines.append(longer)
                elif len(longer) < _LONGEST_LINE and (later := after(table, [move])):
                    frontier.append((longer, later))
        return lines

    @cached_property
    def ways(self) -> list[Line]:
        """The lines that play the Nerts card with no move to spare."""
        return [
            line
            for line in self.lines
            if line[-1] != TURN
            and not any(is_open(self.view, line[:n] + line[n + 1 :]) for n in range(len(line) - 1))
        ]

    @cached_property
    def emptiers(self) -> Cards:
        """The cards whose move empties a pile in some line."""
        return sum({step.card for line in self.lines for step in self.steps(line) if step.empties})

    def is_a_question(self) -> bool:
        """Whether the Nerts card can be played, but only by emptying a pile."""
        return bool(self.ways) and all(self.makes_space(way) for way in self.ways)

    def risks_a_lone_card(self) -> bool:
        """Whether the quickest space buries a lone card that the guide spares, or nearly spares."""
        here, way = Situation(self.view), plan_of(self.view, self.ways[0])
        is_spared = any(isinstance(flaw, Covers) and flaw.short for flaw in flaws(here, way))
        return is_spared or near_miss(here, way) is not None

    def makes_space(self, line: Line) -> bool:
        steps = self.steps(line)
        return line[-1] != TURN and steps[-1].fills_space and any(step.empties for step in steps)

    def steps(self, line: Line) -> tuple[Step, ...]:
        return steps_of(self.table, line)

    def wrong_moves(self, line: Line) -> list[WrongMove]:
        """Every `WrongMove` that describes a move of `line`, losing or not, in order."""
        return [each for n in range(len(line)) for each in wrong_moves_of(self.view, line[: n + 1])]

    def candidate(self, line: Line) -> Candidate:
        """Prepares `line` for playouts.

        A line that turns leaves the cards that it passed up alone for a while, not just for one
        move.
        """
        if line[-1] != TURN:
            return Candidate(line)
        table = after(self.table, line[:-1])
        assert table is not None
        layout = table.seats[0].layout
        passed = (self.emptiers | layout.tops & table.foundations.wanted) & ~layout.waste
        # Nobody turns without a look at the waste card that has just come to light.
        moves = line if layout.waste == self.view.me.waste_top else line[:-1]
        return Candidate(moves, passed, left_alone_ms(self.view))


def chances(moments: Iterable[tuple[Table, int]]) -> Iterator[Chance]:
    """The first chance that each Nerts card gets among these moments of a round."""
    offered: dict[int, int] = {}
    for table, index in moments:
        layout = table.seats[index].layout
        if offered.get(index) != layout.nerts and _may_be_one(layout, table.foundations.wanted):
            chance = Chance(as_exported(table.view(index)))
            if chance.is_a_question():
                offered[index] = layout.nerts
                yield chance


def is_forced(view: View) -> bool:
    """Whether there is little to judge: one card move is legal, and no lone card is at stake."""
    chance = Chance(view)
    moves = chance.table.seats[0].layout.card_moves(chance.table.foundations)
    return len(moves) == 1 and not chance.risks_a_lone_card()


def _may_be_one(layout: Layout, wanted: Cards) -> bool:
    """Whether this could be a chance. A quick test saves listing the lines of most positions."""
    fitting = builds_on(layout.tops)
    if not layout.nerts or layout.spaces or layout.nerts & (wanted | fitting):
        return False
    return bool(
        layout.tops & wanted or layout.bases & (fitting | builds_on(layout.waste & fitting))
    )
