"""A screenful of words instead of a table: help, a score sheet, a lesson's opening."""

from dataclasses import dataclass
from functools import cache

from rich.console import Console
from rich.text import Text

from nerts_cli.engine.cards import Card
from nerts_cli.ui.board.cards import WIDTH, face, line
from nerts_cli.ui.look import Look

_MARGIN = 3


@dataclass(frozen=True)
class Grid:
    """Rows of short cells. With no headings, it lists what to type and what that does."""

    rows: tuple[tuple[str, ...], ...]
    headings: tuple[str, ...] = ()  # a column with an empty heading is drawn, but not read out
    chosen: int | None = None  # a row that stands out


@dataclass(frozen=True)
class Page:
    heading: str
    blocks: tuple[str | Grid, ...] = ()  # paragraphs are wrapped
    cards: tuple[Card, ...] = ()  # an ornament, where there is room


def draw_page(page: Page, look: Look, height: int = 0) -> list[Text]:
    """Airy, and filled out to `height` if it fits that; otherwise as tight as it goes."""
    blocks = [wrapped(look.paint(page.heading, "strong"), look, _MARGIN)]
    for block in page.blocks:
        if isinstance(block, Grid):
            blocks.append([line((_MARGIN, row)) for row in draw_grid(block, look)])
        else:
            blocks.append(wrapped(look.paint(block), look, _MARGIN))
    airy = [each for block in blocks for each in (Text(), *block)]
    if height and len(airy) > height:
        return [each for block in blocks for each in block]
    ornament = [look.spell(each) for each in _ornament(page.cards)]
    if len(ornament) + len(airy) <= height:
        airy = ornament + airy
    return airy + [Text()] * (min(height, 20) - len(airy))


def draw_grid(grid: Grid, look: Look) -> list[Text]:
    rows = [grid.headings, *grid.rows] if grid.headings else list(grid.rows)
    widths = [max(look.paint(cell).cell_len for cell in cells) for cells in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows, -1 if grid.headings else 0):
        style = "muted" if index < 0 else "strong" if index == grid.chosen else "plain"
        cells = []
        for column, (words, width) in enumerate(zip(row, widths, strict=True)):
            cell = look.paint(words, style if grid.headings or column else "key")
            if words[:1] in ("■", "·"):
                cell.stylize("good" if index == grid.chosen else "bar")
                cell.stylize("muted", words.count("■"))
            cell.align("right" if column and grid.headings else "left", width)
            cells.append(cell)
        lines.append(Text("  ").join(cells))
    return lines


def read_page(page: Page) -> list[str]:
    """The page as sentences."""
    lines = [page.heading]
    for block in page.blocks:
        if isinstance(block, str):
            lines.append(block)
            continue
        for first, *rest in block.rows:
            if block.headings:
                named = zip(block.headings[1:], rest, strict=True)
                rest = [f"{heading} {cell}" for heading, cell in named if heading and cell]
            lines.append(f"{first}: {', '.join(rest)}.")
    return lines


def wrapped(text: Text, look: Look, margin: int) -> list[Text]:
    return [line((margin, each)) for each in text.wrap(_measurer(look), WIDTH - 2 * margin)]


@cache
def _measurer(look: Look) -> Console:
    return look.console(width=WIDTH)


def _ornament(cards: tuple[Card, ...]) -> list[Text]:
    if not cards:
        return []
    start = (WIDTH - 8 * len(cards)) // 2
    rows = zip(*(face(card) for card in cards), strict=True)
    return [
        line(*((start + 8 * i, each) for i, each in enumerate(row)), style="felt") for row in rows
    ]
