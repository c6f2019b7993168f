"""What follows from the known order of the waste and stock."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.plans import sensible
from nerts_cli.coach.steps import practice_table
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View


def coming(view: View) -> Fact | None:
    """The first play that turning is known to bring, or else that it brings cards yet unseen."""
    table = practice_table(view)
    unseen = False
    for card in _passes(table):
        if card in map(moved_card, sensible(table)):
            return facts.Coming(card, scores=bool(card & table.foundations.wanted))
        unseen |= not card
    # Of a player who remembers nothing, only the count of idle turns can be asked.
    return facts.Unseen() if unseen and view.me.remembers else None


def _passes(table: Table) -> Iterator[Card]:
    """Turns through the rest of the stock and all of it again, giving each waste card."""
    layout = table.seats[0].layout
    for _ in range(2 * (layout.talon_size // layout.turn_by + 1)):
        table.seats[0].turn()
        yield layout.waste
