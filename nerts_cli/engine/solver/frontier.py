"""The positions that a search has reached and not yet looked beyond, and which is next."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from nerts_cli.engine.cards import DECK_SIZE, count
from nerts_cli.engine.layout import Layout

NONE_LEFT: Final = -1
# Tried on solo deals. A card that is not home costs 1, and so does a work pile in use.
_NERTS_CARD_COST: Final = 4
_CROWDING_COST: Final = 8
_COUNTS: Final = DECK_SIZE + 1


@final
class Frontier:
    """The positions still to explore, in a queue for each cost.

    The cheapest is served first, in order of arrival.
    """

    def __init__(self) -> None:
        self.firsts = vec[i64]()
        self.lasts = vec[i64]()
        self.behind = vec[i64]()  # for each position, the next in its queue
        self.cheapest: i64 = 0

    def push(self, cost: i64) -> None:
        """Adds the next position: they are numbered as they arrive, as in a `Tree`."""
        position = len(self.behind)
        self.behind = append(self.behind, NONE_LEFT)
        while len(self.firsts) <= cost:
            self.firsts = append(self.firsts, NONE_LEFT)
            self.lasts = append(self.lasts, NONE_LEFT)
        if self.firsts[cost] == NONE_LEFT:
            self.firsts[cost] = position
        else:
            self.behind[self.lasts[cost]] = position
        self.lasts[cost] = position
        self.cheapest = min(self.cheapest, cost)

    def pop(self) -> i64:
        while self.cheapest < len(self.firsts):
            position = self.firsts[self.cheapest]
            if position != NONE_LEFT:
                self.firsts[self.cheapest] = self.behind[position]
                return position
            self.cheapest += 1
        return NONE_LEFT


@final
class Costs:
    """Gives each position its cost in a search with turning. It affects speed, never the answer.

    Progress lowers the cost. A stage of progress costs more each time that the positions found
    there double. Otherwise one dead end, with its endless ways to shuffle runs, would take the
    whole search.
    """

    def __init__(self, start: Layout) -> None:
        self.crowds = vec[i64]([0] * ((start.nerts_left + 1) * _COUNTS * (start.talon_size + 1)))
        self.nerts_counts: i64 = start.nerts_left + 1

    def of(self, layout: Layout) -> i64:
        home = count(layout.home)
        stage = (layout.talon_size * _COUNTS + home) * self.nerts_counts + layout.nerts_left
        self.crowds[stage] += 1
        to_do = _NERTS_CARD_COST * layout.nerts_left + DECK_SIZE - home
        in_use = len(layout.piles) - layout.spaces
        return to_do + in_use + _CROWDING_COST * int(self.crowds[stage]).bit_length()
