"""What the moves of a plan really do, card by card. Themes and reasons both start here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from nerts_cli.engine.cards import NO_CARD, Card, lowest
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View


class Source(Enum):
    NERTS = auto()
    WASTE = auto()
    PILE = auto()


@dataclass(frozen=True)
class Step:
    card: Card
    source: Source
    from_pile: int | None
    to_pile: int | None  # none for a foundation
    onto: Card  # the work pile's top, or `NO_CARD` for a space or a foundation
    uncovers: Card  # in the work pile that it leaves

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


def practice_table(view: View) -> Table:
    """The player's known cards and the foundations, for trying moves while the rivals wait."""
    table = Table.of(replace(view, hands=(view.me,)))
    table.auto_call = False
    table.seats[0].is_person = True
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


def steps_of(table: Table, moves: Sequence[Move]) -> tuple[Step, ...]:
    """The card moves among `moves`, which must be legal."""
    table = table.copy()
    layout = table.seats[0].layout
    steps = []
    for move in moves:
        card = moved_card(move)
        source = {layout.nerts: Source.NERTS, layout.waste: Source.WASTE}.get(card, Source.PILE)
        from_pile = layout.pile_with(card) if card & layout.built else None
        to_pile = place_of(move) if card and place_of(move) != FOUNDATION else None
        onto = NO_CARD if to_pile is None else lowest(layout.piles[to_pile])
        table.play(0, move)
        uncovers = NO_CARD if from_pile is None else lowest(layout.piles[from_pile])
        if card:
            steps.append(Step(card, source, from_pile, to_pile, onto, uncovers))
    return tuple(steps)
