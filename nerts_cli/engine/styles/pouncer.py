"""The `pouncer` style, which goes for every race first."""

from typing import final

from nerts_cli.engine.cards import Cards, lowest
from nerts_cli.engine.moves import Move, to_foundation
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight, Style


def races(sight: Sight) -> Cards:
    """The player's cards that can go up, and that somebody else shows too."""
    shown: Cards = 0
    for rival in sight.rivals:
        shown |= rival.exposed()
    return sight.layout.exposed() & sight.foundations.wanted & shown & ~sight.left_alone


@final
class Pouncer(Style):
    """The usual advice, but a race comes before anything."""

    def choose(self, sight: Sight) -> Move:
        if contested := races(sight):
            return to_foundation(lowest(contested))
        return usual_move(sight, True, False)
