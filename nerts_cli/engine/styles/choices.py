"""The card moves that are worth a thought.

No run of these can go round in a circle. Each is a play, or leaves one more space, or leaves as
many spaces and one more card ready for a foundation.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import Cards, builds_on, holders_of, lowest
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move, to_foundation, to_pile

_MOST: Final = 32  # eight cards to foundations, three to each of six piles, two into a space


@final
class Choices:
    """A list of moves that is refilled in place, because playouts cannot afford a new one."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * _MOST)
        self.size: i64 = 0

    def find(self, layout: Layout, wanted: Cards, left_alone: Cards = 0) -> None:
        self.size = 0
        scoring = layout.exposed() & wanted & ~left_alone
        while scoring:
            self.add(to_foundation(lowest(scoring)))
            scoring &= scoring - 1

        loose = (layout.nerts | layout.waste | layout.bases) & ~left_alone
        covering = layout.movable() & layout.built & ~left_alone
        if (loose | covering & ~layout.bases) & builds_on(layout.tops):
            for pile in range(len(layout.piles)):
                top = lowest(layout.piles[pile])
                self._add_builds(builds_on(top) & loose, pile)
                if not top & wanted:
                    self._add_builds(_useful_split(layout, top, wanted) & covering, pile)

        if layout.spaces:
            takes_more = builds_on(layout.waste) & (layout.nerts | layout.bases) != 0
            fillers = layout.nerts | (layout.waste if takes_more or not layout.nerts_left else 0)
            self._add_builds(fillers & layout.fillers() & ~left_alone, layout.first_space())

    def listed(self) -> list[Move]:
        return [self.moves[index] for index in range(self.size)]

    def _add_builds(self, cards: Cards, pile: i64) -> None:
        while cards:
            self.add(to_pile(lowest(cards), pile))
            cards &= cards - 1

    def add(self, move: Move) -> None:
        self.moves[self.size] = move
        self.size += 1


def _useful_split(layout: Layout, top: Cards, wanted: Cards) -> Cards:
    """The card that could move onto `top` and so uncover one that a foundation wants."""
    twin = holders_of(builds_on(top)) & ~top & layout.built & wanted
    return layout.piles[layout.pile_with(twin)] & builds_on(top) if twin else 0
