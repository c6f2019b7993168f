"""A page of words as lines."""

from functools import cache

from rich.console import Console
from rich.text import Text

from nerts_cli.app.frame import WIDTH, Bar, Grid, Page
from nerts_cli.engine.cards import Card
from nerts_cli.terminal.board.cards import bar, face, line
from nerts_cli.terminal.look import Look

_MARGIN = 3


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
    def cell(content: str | Bar, row: int, column: int) -> Text:
        chosen = row == grid.chosen
        if isinstance(content, Bar):
            return look.spell(bar(*content, "good" if chosen else "bar")).copy()
        style = "muted" if row < 0 else "strong" if chosen else "plain"
        return look.paint(content, style if grid.headings or column else "key")

    contents = [grid.headings, *grid.rows] if grid.headings else list(grid.rows)
    rows = [
        [cell(content, row, column) for column, content in enumerate(cells)]
        for row, cells in enumerate(contents, -1 if grid.headings else 0)
    ]
    for column, cells in enumerate(zip(*rows, strict=True)):
        width = max(each.cell_len for each in cells)
        for each in cells:
            each.align("right" if column and grid.headings else "left", width)
    return [Text("  ").join(cells) for cells in rows]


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
