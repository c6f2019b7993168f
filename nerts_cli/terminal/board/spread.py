"""Chooses the table's sizes to suit a window. They depend on no card, so play shifts nothing."""

from dataclasses import dataclass, replace
from functools import cache

from nerts_cli.terminal.board.faces import Size

WIDEST = 180
LEAST_ROOM = 7  # rows for a pile from King to Ace, two cards to a row
_FOLDED_WIDTH = 20
_LONGEST_PILE = 13
_SMALL, _LARGE, _LARGEST = Size(8, 5), Size(10, 7), Size(12, 9)
# The player's cards, the foundations, the room that the player's piles need, and a rival's cards
# with the rows for them. The first that fits is taken, so what matters least is given up first.
_CHOICES = (
    (_LARGEST, Size(8, 5), 18, Size(6, 8)),
    (_LARGE, Size(6, 4), 15, Size(6, 7)),
    (_LARGE, Size(6, 4), 14, Size(4, 5)),
    (_LARGE, Size(5, 3), 11, Size(4, 4)),
    (_SMALL, Size(5, 3), 11, Size(4, 4)),
    (_SMALL, Size(5, 3), LEAST_ROOM, Size(4, 2)),
    (_SMALL, Size(5, 3), LEAST_ROOM, Size(4, 1)),
    (_SMALL, Size(5, 2), LEAST_ROOM, Size(4, 1)),
    (_SMALL, Size(5, 1), LEAST_ROOM, Size(4, 1)),
    (_SMALL, Size(5, 3), LEAST_ROOM, Size(4, 0)),
    (_SMALL, Size(5, 2), LEAST_ROOM, Size(4, 0)),
    (_SMALL, Size(5, 1), LEAST_ROOM, Size(4, 0)),
)


@dataclass(frozen=True)
class Spread:
    """The sizes and rows of a table's parts.

    From the top, those are the rivals' seats, the foundations, a row of names and the player's
    piles.
    """

    width: int
    rivals: int
    piles: int
    decks: int
    card: Size
    foundation: Size
    room: int  # rows for the player's piles
    rival_card: Size  # with no height, a rival is folded to a count and a Nerts card

    @property
    def seat_width(self) -> int:
        card = self.rival_card
        return (self.piles + 2) * card.width + 2 if card.height else _FOLDED_WIDTH

    @property
    def seats_across(self) -> int:
        """How many rivals are drawn in a row, with the rows filled evenly."""
        rows = -(-self.rivals // (self.width // self.seat_width))
        return -(-self.rivals // rows) if rows else 1

    @property
    def bands(self) -> int:
        """How many rows of foundations there are: one of four suits, or two of two."""
        return 1 if 4 * self.decks * self.foundation.width <= self.width else 2

    @property
    def names_above(self) -> bool:
        return self.foundation.height > 2

    @property
    def band_height(self) -> int:
        """A foundation's rows, plus one or two for who played on it and what it takes."""
        return self.foundation.height + 1 + self.names_above

    @property
    def foundations_top(self) -> int:
        return -(-self.rivals // self.seats_across) * (1 + self.rival_card.height)

    @property
    def hand_top(self) -> int:
        return self.foundations_top + self.bands * self.band_height + (self.card != _SMALL)

    @property
    def height(self) -> int:
        return self.hand_top + 1 + self.room

    @property
    def fits_across(self) -> bool:
        foundations = 2 * self.decks * self.foundation.width
        return max(foundations, (self.piles + 3) * self.card.width + 7) <= self.width


@cache
def spread_for(
    players: int, decks: int, piles: int, width: int, height: int, folded: bool = False
) -> Spread:
    """Returns the roomiest spread that fits, or else one without rivals, which may not fit."""
    for card, foundation, room, rival_card in _CHOICES:
        rival_card = Size(4, 0) if folded else rival_card
        spread = Spread(width, players - 1, piles, decks, card, foundation, room, rival_card)
        if spread.fits_across and spread.height <= height:
            break
    else:
        spread = replace(spread, rivals=0)
    room = min(height - spread.hand_top - 1, _LONGEST_PILE - 1 + spread.card.height)
    return replace(spread, room=max(room, LEAST_ROOM))
