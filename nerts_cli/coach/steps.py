"""What the moves of a plan really do, card by card. Themes and reasons both start here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from nerts_cli.engine.cards import NO_CARD, Card, builds_on, lowest
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View


class Source(Enum):
    NERTS = auto()
    WASTE = auto()
    PILE = auto()


@dataclass(frozen=True)
class Step:
    """What one card move does: where the card comes from and goes, what it covers and uncovers."""

    card: Card
    source: Source
    from_pile: int | None
    to_pile: int | None  # none for a foundation
    onto: Card  # the work pile's top, or `NO_CARD` for a space or a foundation
    uncovers: Card  # in the work pile that it leaves

    @staticmethod
    def of(layout: Layout, move: Move) -> "Step":
        """What a card move would do."""
        card, place = moved_card(move), place_of(move)
        source = {layout.nerts: Source.NERTS, layout.waste: Source.WASTE}.get(card, Source.PILE)
        from_pile = layout.pile_with(card) if card & layout.built else None
        to_pile = None if place == FOUNDATION else place
        onto = NO_CARD if to_pile is None else lowest(layout.piles[to_pile])
        beneath = 0 if from_pile is None else layout.piles[from_pile] & -2 * card
        return Step(card, source, from_pile, to_pile, onto, lowest(beneath))

    @property
    def scores(self) -> bool:
        return self.to_pile is None

    @property
    def fills_space(self) -> bool:
        return not self.scores and not self.onto

    @property
    def empties(self) -> bool:
        return self.source is Source.PILE and not self.uncovers and not self.fills_space

    @property
    def splits(self) -> bool:
        return bool(self.uncovers) and not self.scores

    @property
    def merges(self) -> bool:
        return self.empties and not self.scores

    @property
    def plays_out(self) -> bool:
        return self.empties and self.scores

    @property
    def builds_waste(self) -> bool:
        return self.source is Source.WASTE and not self.scores

    def gains_on(self, layout: Layout) -> bool:
        """Whether the step is a merge, a bridge or a Nerts play.

        `layout` is from before the step.
        """
        is_bridge = self.builds_waste and builds_on(self.card) & (layout.nerts | layout.bases)
        return bool(is_bridge) or self.merges or self.source is Source.NERTS


def practice_table(view: View) -> Table:
    """The player's known cards and the foundations, for trying moves while the rivals wait."""
    table = Table.of(replace(view, hands=(view.me,)))
    table.auto_call = False
    table.seats[0].is_person = True
    table.seats[0].said_stuck = False  # or a move between piles would jam this table of one
    return table


def after(table: Table, moves: Sequence[Move]) -> Table | None:
    """A copy of `table` with the player's moves made, unless one of them is not allowed."""
    table = table.copy()
    table.auto_call = False
    for move in moves:
        if not table.allows(0, move):
            return None
        table.play(0, move)
    return table


def is_open(view: View, moves: Sequence[Move]) -> bool:
    """Whether the player could make these moves, if the rivals stood still."""
    return after(practice_table(view), moves) is not None


def view_after(view: View, moves: Sequence[Move]) -> View:
    """The view after the player makes these legal moves, while the rivals stand still."""
    table = after(practice_table(view), moves)
    assert table is not None
    was = view.me
    me = replace(table.seats[0].hand(), name=was.name, pace_ms=was.pace_ms, total=was.total)
    return replace(view, hands=(me, *view.rivals), foundations=tuple(table.foundations.tops()))


def path(table: Table, moves: Sequence[Move]) -> Iterator[tuple[Table, Move]]:
    """Each of these legal moves, with the table before it. `table` is left as it is."""
    for move in moves:
        yield table, move
        table = table.copy()
        table.play(0, move)


def steps_of(table: Table, moves: Sequence[Move]) -> tuple[Step, ...]:
    """The step of each card move among `moves`, which must be legal."""
    walk = path(table, moves)
    return tuple(Step.of(then.seats[0].layout, move) for then, move in walk if moved_card(move))
