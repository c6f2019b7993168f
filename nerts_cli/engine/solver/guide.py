"""Which position a search with turning looks beyond next. It affects speed, never the answer."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import DECK_SIZE, count
from nerts_cli.engine.layout import Layout

# Tried on solo deals. A card that is not home costs 1, and so does a work pile in use.
_NERTS_CARD_COST: Final = 4
_CROWDING_COST: Final = 8
_COUNTS: Final = DECK_SIZE + 1


@final
class Guide:
    """Prefers progress, and tires of a stage each time that the positions found there double.

    Otherwise one dead end, with its endless ways to shuffle runs, would take the whole search.
    """

    def __init__(self, start: Layout) -> None:
        self.crowds = vec[i64]([0] * ((start.nerts_left + 1) * _COUNTS * (start.talon_size + 1)))
        self.nerts_counts: i64 = start.nerts_left + 1

    def cost(self, layout: Layout) -> i64:
        home = count(layout.home)
        stage = (layout.talon_size * _COUNTS + home) * self.nerts_counts + layout.nerts_left
        self.crowds[stage] += 1
        to_do = _NERTS_CARD_COST * layout.nerts_left + DECK_SIZE - home
        in_use = len(layout.piles) - layout.spaces
        return to_do + in_use + _CROWDING_COST * int(self.crowds[stage]).bit_length()
