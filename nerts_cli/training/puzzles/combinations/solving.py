"""A player's attempt at a combination.

The solver checks each move, so any line to the goal counts.
"""

from dataclasses import replace
from typing import NamedTuple

from nerts_cli.coach.steps import view_after
from nerts_cli.engine.moves import NO_MOVE, Move
from nerts_cli.engine.solver import LIMIT, solve
from nerts_cli.engine.view import UNKNOWN, View
from nerts_cli.training.puzzles import Combination

_LIMIT = LIMIT // 4  # the player is waiting


class Stage(NamedTuple):
    """The position at one point of an attempt, and how many Nerts cards can still be cleared."""

    view: View
    cleared: int
    reach: int  # the most that can be cleared in all; the goal, unless that is proved too many
    line: tuple[Move, ...]  # a shortest way to the goal, where one is known
    move: Move = NO_MOVE  # the one that led here


class Solving:
    """A combination being solved: the starting `Stage`, and one more for each move made."""

    def __init__(self, puzzle: Combination) -> None:
        self.goal = puzzle.goal
        self.stages = [Stage(puzzle.view, 0, puzzle.goal, puzzle.solution)]

    @property
    def now(self) -> Stage:
        return self.stages[-1]

    @property
    def moves(self) -> int:
        return len(self.stages) - 1

    @property
    def solved(self) -> bool:
        return self.now.cleared >= self.goal

    @property
    def lost(self) -> bool:
        return self.now.reach < self.goal

    def play(self, move: Move) -> None:
        """Makes a legal card move."""
        view = view_after(self.now.view, [move])
        cleared = len(self.stages[0].view.me.nerts) - len(view.me.nerts)
        if self.now.line[:1] == (move,):
            self.stages.append(Stage(view, cleared, self.goal, self.now.line[1:], move))
            return
        found = solve(_showing(view, self.goal - cleared), turns=False, limit=_LIMIT)
        reach = cleared + found.cleared
        line = found.moves if reach == self.goal else ()
        reach = reach if found.proved else self.now.reach
        self.stages.append(Stage(view, cleared, reach, line, move))

    def undo(self) -> None:
        """Takes back a move, and any more that it takes to bring the goal back in reach."""
        self.stages.pop()
        while self.lost:
            self.stages.pop()


def _showing(view: View, cards: int) -> View:
    """Hides all but the top `cards` Nerts cards, so that the search stops at the goal."""
    nerts = view.me.nerts[:cards] + (UNKNOWN,) * len(view.me.nerts[cards:])
    return replace(view, hands=(replace(view.me, nerts=nerts),))
