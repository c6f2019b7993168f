"""The felt that cards are drawn on: a grid of characters that remembers what lies where."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len
from rich.text import Span, Text

from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.terminal.look import Look
from nerts_cli.ui.scene import Area

Styles: TypeAlias = tuple[str, ...]  # names from `Look`, each laid over the one before


class Target(NamedTuple):
    """What a click would land on."""

    area: Area
    card: Card = NO_CARD


class Felt:
    """A grid of styled characters, with the areas that can be clicked."""

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self._chars = [[" "] * width for _ in range(height)]
        self._styles: list[list[Styles]] = [[()] * width for _ in range(height)]
        self._targets: list[tuple[range, range, Target]] = []

    def put(self, x: int, y: int, text: str, *styles: str) -> None:
        """Writes text at a column and row. Whatever falls off the edge is lost."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return
        cells = (list(text) if cell_len(text) == len(text) else _cells(text))[: self.width - x]
        self._chars[y][x : x + len(cells)] = cells
        self._styles[y][x : x + len(cells)] = [tuple(filter(None, styles))] * len(cells)

    def claim(self, x: int, y: int, width: int, height: int, target: Target) -> None:
        """Marks a rectangle, so that a click in it lands on `target`."""
        self._targets.append((range(x, x + width), range(y, y + height), target))

    def target_at(self, x: int, y: int) -> Target | None:
        """Returns the last target that claimed this cell, if any did."""
        return next((t for xs, ys, t in reversed(self._targets) if x in xs and y in ys), None)

    def lines(self) -> list[Text]:
        rows = zip(self._chars, self._styles, strict=True)
        return [_line(tuple(chars), tuple(styles), self.look) for chars, styles in rows]


def _cells(text: str) -> list[str]:
    """Splits text into cells. A wide letter takes two, and an accent shares the one before."""
    cells: list[str] = []
    for char in text:
        if cell_len(char):
            cells += [char, ""][: cell_len(char)]
        elif cells:
            cells[-1] += char
    return cells


@lru_cache(maxsize=256)  # most lines are as they were in the last frame
def _line(chars: tuple[str, ...], styles: tuple[Styles, ...], look: Look) -> Text:
    plain, spans, at = "", list[Span](), 0
    for layers, run in groupby(styles):
        cells = chars[at : (at := at + len(list(run)))]
        start, plain = len(plain), plain + "".join(cells)
        spans += [Span(start, len(plain), style) for style in layers]
    return look.spell(Text(plain, "felt", no_wrap=True, spans=spans))
