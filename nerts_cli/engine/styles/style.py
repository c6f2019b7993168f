"""What a style is given, and what it must answer."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import Cards
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move
from nerts_cli.engine.styles.choices import Choices
from nerts_cli.engine.styles.outlook import Outlook
from nerts_cli.engine.table import Table


@final
class Sight:
    """The face-up cards of a table, from one seat. It follows the table as that changes."""

    def __init__(self, table: Table, index: i64, dice: Dice) -> None:
        me = table.seats[index]
        self.layout: Layout = me.layout
        self.rivals = vec[Layout]([seat.layout for seat in table.seats if seat is not me])
        self.foundations: Foundations = table.foundations
        self.first_out: bool = table.rules.first_out
        self.left_alone: Cards = 0  # cards that the player has decided not to move for now
        self.dice = dice
        # Room to think in, so that choosing a move allocates nothing.
        self.choices = Choices()
        self.outlook = Outlook()
        self.sketch = Layout(table.rules)


class Style:
    """A way of playing, which picks each move from a `Sight`."""

    def choose(self, sight: Sight) -> Move:
        """Returns a legal move."""
        raise NotImplementedError
