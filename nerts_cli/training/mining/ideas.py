"""Which themes a combination needs: forbid the idea, and see whether the goal is still there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import Source, Step, after, path, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Card, builds_on, lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move, moved_card, to_pile
from nerts_cli.engine.solver import solve
from nerts_cli.engine.solver.search import Ban
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View

# Whether a step, about to be made among these cards, is an example of the idea.
Idea = Callable[[Step, Layout, Foundations], int]


@dataclass(frozen=True)
class Line:
    """A position and a line that reaches its goal."""

    view: View
    goal: int
    moves: tuple[Move, ...]

    @cached_property
    def path(self) -> list[tuple[Table, Move]]:
        return list(path(practice_table(self.view), self.moves))

    def uses(self, idea: Idea) -> list[tuple[Table, Move]]:
        is_one = _ban(idea)
        return [
            (t, move) for t, move in self.path if is_one(t.seats[0].layout, t.foundations, move)
        ]

    def needs(self, idea: Idea, for_par: bool = False) -> bool:
        """Whether every line that reaches the goal makes such a move, or every shortest one."""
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


def themes_of(line: Line) -> tuple[Theme, ...]:
    return tuple(theme for theme, is_needed in _THEMES.items() if is_needed(line))


def has_rare_theme(line: Line) -> bool:
    return _needs_no_bury(line) or _needs_order(line)


def _ban(idea: Idea) -> Ban:
    return lambda layout, foundations, move: bool(idea(Step.of(layout, move), layout, foundations))


def _rescues(step: Step, layout: Layout, _: Foundations) -> bool:
    """Sends up a work pile's top that the Nerts card or a whole pile could cover."""
    return step.scores and bool(builds_on(step.card & layout.tops) & (layout.nerts | layout.bases))


def _spares(step: Step, layout: Layout, _: Foundations) -> bool:
    """Finds the Nerts card another place although there is a space."""
    return bool(layout.spaces) and step.source is Source.NERTS and not step.fills_space


def _needs_bridge(line: Line) -> bool:
    waste = sum(line.view.me.waste)
    return line.needs(lambda step, *_: step.onto & waste and not step.card & waste)


def _needs_win_back(line: Line) -> bool:
    nerts = sum(line.view.me.nerts)

    def wins_back(step: Step, layout: Layout, _: Foundations) -> int:
        return step.merges and layout.piles[layout.pile_with(step.onto)] & layout.bases & nerts

    return line.needs(wins_back)


def _needs_no_bury(line: Line) -> bool:
    def covers() -> Iterator[tuple[Table, Move]]:
        for table, move in line.uses(_rescues):
            layout = table.seats[0].layout
            coverer = lowest(builds_on(moved_card(move)) & (layout.nerts | layout.bases))
            yield table, to_pile(coverer, layout.pile_with(moved_card(move)))

    return line.needs(_rescues) and any(line.is_lost_by(*cover) for cover in covers())


def _needs_save_space(line: Line) -> bool:
    """Par keeps a space for a later Nerts card, and the waste card there would lose the goal."""

    def is_squandered(table: Table) -> bool:
        layout = table.seats[0].layout
        return bool(layout.waste) and line.is_lost_by(
            table, to_pile(layout.waste, layout.first_space())
        )

    return (
        any(is_squandered(table) for table, _ in line.uses(_spares))
        and not line.uses(lambda step, *_: step.fills_space and step.source is not Source.NERTS)
        and line.needs(_spares, for_par=True)
    )


def _needs_order(line: Line) -> bool:
    """Two of the line's moves are open at once, and the later one made first loses the goal."""
    for number, (table, _) in enumerate(line.path):
        for then, later in line.path[number + 1 :]:
            same_place = _onto(table, later) == _onto(then, later)
            if same_place and line.is_lost_by(table, later):
                return True
    return False


def _onto(table: Table, move: Move) -> Card:
    return Step.of(table.seats[0].layout, move).onto


# The most telling first: a puzzle's first theme gives its hint and its lesson.
_THEMES: dict[Theme, Callable[[Line], bool]] = {
    Theme.NO_BURY: _needs_no_bury,
    Theme.SPLIT: lambda line: line.needs(lambda step, *_: step.splits),
    Theme.ORDER: _needs_order,
    Theme.KEEP_LINK: lambda line: line.needs(lambda step, _, up: step.onto & up.wanted),
    Theme.WIN_BACK: _needs_win_back,
    Theme.BRIDGE: _needs_bridge,
    Theme.SAVE_SPACE: _needs_save_space,
    Theme.PLAY_OUT: lambda line: line.needs(lambda step, *_: step.plays_out),
    Theme.MERGE: lambda line: line.needs(lambda step, *_: step.merges),
}
