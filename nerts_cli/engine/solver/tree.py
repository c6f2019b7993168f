"""Every position that a search has reached, once each, with the step that first led to it."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from nerts_cli.engine.seat import Seat

ROOT: Final = 0
_FREE: Final = -1
_FIRST_SLOTS: Final = 64
_ABOVE_CARDS: Final = 56  # the first bit that no card uses
_PRIME: Final = 1_000_000_007
_STIR: Final = 0x45D9F3B
_LOW_32: Final = 0xFFFF_FFFF


@final
class Tree:
    """The positions reached, numbered as they arrive. Whole keys are kept, so none are confused.

    A key is the work piles in any order, the cards sent home and the size of the waste. The
    rest follows from those, since the face-down cards keep their order.
    """

    def __init__(self, piles: i64) -> None:
        self.size: i64 = 0
        self.parents = vec[i64]()
        self.steps = vec[i64]()
        self.width: i64 = piles + 1
        self.keys = vec[i64]()
        self.key = vec[i64]([0] * self.width)
        self.slots = vec[i64]([_FREE] * _FIRST_SLOTS)

    def is_new(self, seat: Seat) -> bool:
        self._read_key(seat)
        return self.slots[self._slot(self.key, 0)] == _FREE

    def add(self, parent: i64, step: i64) -> i64:
        """Keeps the position that `is_new` has just passed, and returns its number."""
        self.slots[self._slot(self.key, 0)] = self.size
        for word in self.key:
            self.keys = append(self.keys, word)
        self.parents = append(self.parents, parent)
        self.steps = append(self.steps, step)
        self.size += 1
        if 2 * self.size > len(self.slots):
            self._grow()
        return self.size - 1

    def path(self, position: i64) -> vec[i64]:
        """The steps from the root, last first."""
        steps = vec[i64]()
        while position != ROOT:
            steps = append(steps, self.steps[position])
            position = self.parents[position]
        return steps

    def _read_key(self, seat: Seat) -> None:
        key, piles = self.key, seat.layout.piles
        for index in range(len(piles)):
            place: i64 = index
            while place and key[place - 1] > piles[index]:
                key[place] = key[place - 1]
                place -= 1
            key[place] = piles[index]
        key[len(piles)] = seat.layout.home | (seat.waste_end - seat.waste_start) << _ABOVE_CARDS

    def _slot(self, words: vec[i64], start: i64) -> i64:
        """Where the key at `words[start:]` is, or belongs."""
        mixed: i64 = 0
        for index in range(start, start + self.width):
            mixed = ((mixed ^ mixed >> 16) + words[index] % _PRIME) * _STIR & _LOW_32
        mask = len(self.slots) - 1
        slot = (mixed ^ mixed >> 16) & mask
        while self.slots[slot] != _FREE and not self._has_key(self.slots[slot], words, start):
            slot = slot + 1 & mask
        return slot

    def _has_key(self, position: i64, words: vec[i64], start: i64) -> bool:
        index: i64 = 0
        first = position * self.width
        while index < self.width and self.keys[first + index] == words[start + index]:
            index += 1
        return index == self.width

    def _grow(self) -> None:
        self.slots = vec[i64]([_FREE] * (2 * len(self.slots)))
        for position in range(self.size):
            self.slots[self._slot(self.keys, position * self.width)] = position
