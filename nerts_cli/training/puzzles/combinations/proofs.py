"""A line that solves a combination, and what the solver can prove about it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Step, after, path, practice_table
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move
from nerts_cli.engine.solver import solve
from nerts_cli.engine.solver.search import Ban
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View

# Whether a step, about to be made among these cards, is an example of the idea.
Idea = Callable[[Step, Layout, Foundations], int]


@dataclass(frozen=True)
class Proof:
    """A position, a line that reaches its goal, and the questions that the solver can answer."""

    view: View
    goal: int
    moves: tuple[Move, ...]

    @cached_property
    def path(self) -> list[tuple[Table, Move]]:
        """Each move of the line, with the table before it."""
        return list(path(practice_table(self.view), self.moves))

    def uses(self, idea: Idea) -> list[tuple[Table, Move]]:
        """The moves of the line that are examples of `idea`, each with the table before it."""
        is_one = _ban(idea)
        return [
            (t, move) for t, move in self.path if is_one(t.seats[0].layout, t.foundations, move)
        ]

    def needs(self, idea: Idea, for_par: bool = False) -> bool:
        """Whether every line to the goal uses `idea`; with `for_par`, every shortest line."""
        if not self.uses(idea):
            return False
        without = solve(self.view, turns=False, ban=_ban(idea))
        longer = for_par and len(without.moves) > len(self.moves)
        return without.proved and (without.cleared < self.goal or longer)

    def is_lost_by(self, table: Table, move: Move) -> bool:
        """Whether `move` is legal on a table of the path, and puts the goal out of reach."""
        later = table.allows(0, move) and after(table, [move])
        if not later:
            return False
        gone = len(self.view.me.nerts) - later.seats[0].layout.nerts_left
        rest = solve(later.reveal(), turns=False)
        return rest.proved and gone + rest.cleared < self.goal

    def traps(self) -> int:
        """How many different sensible moves along the way would lose the goal."""
        return len({m for t, _ in self.path for m in sensible(t) if self.is_lost_by(t, m)})


def _ban(idea: Idea) -> Ban:
    return lambda layout, foundations, move: bool(idea(Step.of(layout, move), layout, foundations))
