"""The positions that a search has reached and not yet looked beyond."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

NONE_LEFT: Final = -1


@final
class Frontier:
    """A queue for each cost. The cheapest is served first, in order of arrival."""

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
