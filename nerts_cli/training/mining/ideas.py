"""Which themes a combination needs: forbid the idea, and see whether the goal is still there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from nerts_cli.coach.steps import after, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Card, builds_on, lowest
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of, to_pile
from nerts_cli.engine.solver import solve
from nerts_cli.engine.solver.search import Ban
from nerts_cli.engine.styles.choices import Choices
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View


@dataclass(frozen=True)
class Line:
    """A position and a line that reaches its goal."""

    view: View
    goal: int
    moves: tuple[Move, ...]

    @cached_property
    def path(self) -> list[tuple[Table, Move]]:
        """Each move, with the table before it."""
        table, path = practice_table(self.view), []
        for move in self.moves:
            path.append((table.copy(), move))
            table.play(0, move)
        return path

    def uses(self, idea: Ban) -> list[tuple[Table, Move]]:
        return [(t, move) for t, move in self.path if idea(t.seats[0].layout, t.foundations, move)]

    def needs(self, idea: Ban) -> bool:
        """Whether every line that reaches the goal makes such a move."""
        if not self.uses(idea):
            return False
        without = solve(self.view, turns=False, ban=idea)
        return without.proved and without.cleared < self.goal

    def needs_for_par(self, idea: Ban) -> bool:
        """Whether every shortest line makes such a move."""
        if not self.uses(idea):
            return False
        without = solve(self.view, turns=False, ban=idea)
        worse = without.cleared < self.goal or len(without.moves) > len(self.moves)
        return without.proved and worse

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
        return len({m for t, _ in self.path for m in _sensible(t) if self.is_lost_by(t, m)})


def themes_of(line: Line) -> tuple[Theme, ...]:
    return tuple(theme for theme, is_needed in _THEMES.items() if is_needed(line))


def has_rare_theme(line: Line) -> bool:
    return _needs_no_bury(line) or _needs_order(line)


def _merges(layout: Layout, _: Foundations, move: Move) -> bool:
    return bool(moved_card(move) & layout.bases and _onto(layout, move))


def _plays_out(layout: Layout, _: Foundations, move: Move) -> bool:
    return place_of(move) == FOUNDATION and bool(moved_card(move) & layout.bases)


def _splits(layout: Layout, _: Foundations, move: Move) -> bool:
    return place_of(move) != FOUNDATION and bool(moved_card(move) & layout.built & ~layout.bases)


def _links(layout: Layout, foundations: Foundations, move: Move) -> bool:
    """Builds on a card that could have gone to a foundation."""
    return bool(_onto(layout, move) & foundations.wanted)


def _rescues(layout: Layout, _: Foundations, move: Move) -> bool:
    """Sends up a work pile's top that the Nerts card or a whole pile could cover."""
    coverers = builds_on(moved_card(move) & layout.tops) & (layout.nerts | layout.bases)
    return place_of(move) == FOUNDATION and bool(coverers)


def _spares(layout: Layout, _: Foundations, move: Move) -> bool:
    """Finds the Nerts card another place although there is a space."""
    return bool(layout.spaces and moved_card(move) == layout.nerts and not _fills(layout, move))


def _needs_bridge(line: Line) -> bool:
    waste = sum(line.view.me.waste)

    def crosses(layout: Layout, _: Foundations, move: Move) -> bool:
        return bool(_onto(layout, move) & waste and not moved_card(move) & waste)

    return line.needs(crosses)


def _needs_win_back(line: Line) -> bool:
    nerts = sum(line.view.me.nerts)

    def wins_back(layout: Layout, foundations: Foundations, move: Move) -> bool:
        merges = _merges(layout, foundations, move)
        return merges and bool(layout.piles[place_of(move)] & layout.bases & nerts)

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

    def squanders(layout: Layout, _: Foundations, move: Move) -> bool:
        return _fills(layout, move) and moved_card(move) != layout.nerts

    def is_squandered(table: Table) -> bool:
        layout = table.seats[0].layout
        return bool(layout.waste) and line.is_lost_by(
            table, to_pile(layout.waste, layout.first_space())
        )

    return (
        any(is_squandered(table) for table, _ in line.uses(_spares))
        and not line.uses(squanders)
        and line.needs_for_par(_spares)
    )


def _needs_order(line: Line) -> bool:
    """Two of the line's moves are open at once, and the later one made first loses the goal."""
    for number, (table, _) in enumerate(line.path):
        layout = table.seats[0].layout
        for then, later in line.path[number + 1 :]:
            same_place = _onto(layout, later) == _onto(then.seats[0].layout, later)
            if same_place and line.is_lost_by(table, later):
                return True
    return False


def _onto(layout: Layout, move: Move) -> Card:
    """The work pile card that `move` covers, if any."""
    return 0 if place_of(move) == FOUNDATION else lowest(layout.piles[place_of(move)])


def _fills(layout: Layout, move: Move) -> bool:
    return place_of(move) != FOUNDATION and not _onto(layout, move)


def _sensible(table: Table) -> list[Move]:
    choices = Choices()
    choices.find(table.seats[0].layout, table.foundations.wanted)
    return choices.listed()


# The most telling first: a puzzle's first theme gives its hint and its lesson.
_THEMES: dict[Theme, Callable[[Line], bool]] = {
    Theme.NO_BURY: _needs_no_bury,
    Theme.SPLIT: lambda line: line.needs(_splits),
    Theme.ORDER: _needs_order,
    Theme.KEEP_LINK: lambda line: line.needs(_links),
    Theme.WIN_BACK: _needs_win_back,
    Theme.BRIDGE: _needs_bridge,
    Theme.SAVE_SPACE: _needs_save_space,
    Theme.PLAY_OUT: lambda line: line.needs(_plays_out),
    Theme.MERGE: lambda line: line.needs(_merges),
}
