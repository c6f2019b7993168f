"""Draws a `Page` of words, with its grids, bars and any QR code, as lines of text."""

import re
from functools import cache
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.text import Text

from nerts_cli.engine.cards import Card
from nerts_cli.terminal.board.faces import Highlight, Size, lay_card
from nerts_cli.terminal.board.felt import Felt
from nerts_cli.terminal.graphics import bar, draw_code, line, spark
from nerts_cli.terminal.look import Look
from nerts_cli.ui.frame import WIDTH, Bar, Cell, Grid, Note, Page, Spark

_MARGIN = 3
_CARD = Size(6, 3)
_LED_LINES = 3  # kept for a note with a lead, so that nothing moves when its words arrive
_GAP = "  "
_COMMAND = re.compile(r"(?<![^\s(])`[^`]+`(?!\w)")  # whole words, unlike a mark in a name


def draw_page(page: Page, look: Look, height: int = 0, width: int = WIDTH) -> list[Text]:
    """Draws a page with as much spacing as fits `height`, or with none if it does not fit.

    A short page is padded with empty lines. Only a link uses more of the `width` than usual.
    """
    if page.link:
        return _beside_code(page, look, height, width)
    blocks = [_block(block, look) for block in page.blocks]
    airy = [each for block in blocks for each in (Text(), *block)]
    if page.outcome:
        heading = _banner(page, look, tall=False)
        tops = [_banner(page, look, tall=True), heading]
    else:
        heading = wrapped(look.paint(page.heading, "strong"), look, _MARGIN)
        ornament = _ornament(page.cards, look) if height else []
        tops = [[*ornament, Text(), *heading], [Text(), *heading], heading]
    for top in tops:
        if not height or len(top) + len(airy) <= height:
            return top + airy + [Text()] * (min(height, 20) - len(top) - len(airy))
    return [*heading, *(each for block in blocks for each in block)]


def draw_grid(grid: Grid, look: Look) -> list[Text]:
    def cell(content: Cell, row: int, column: int, room: int) -> Text:
        if isinstance(content, Bar):
            return look.spell(_bar(content, room, row == grid.chosen, look)).copy()
        if isinstance(content, Spark):
            return spark(*content, look.ascii)
        if isinstance(content, Note):
            return look.paint(content.text, content.tone)
        style = "muted" if row < 0 else "strong" if row == grid.chosen else "plain"
        painted = look.paint(content, style if grid.headings or column else "key")
        return with_commands(painted, look)

    def cells(column: int, room: int = 0) -> list[Text]:
        rows = enumerate((each[column] for each in contents), -1 if grid.headings else 0)
        drawn = [cell(content, row, column, room) for row, content in rows]
        right = column and grid.headings and not room
        width = room or max(each.cell_len for each in drawn)
        for each in drawn:
            each.align("right" if right else "left", width)
        return drawn

    contents = [grid.headings, *grid.rows] if grid.headings else list(grid.rows)
    columns = [
        [] if isinstance(content, Bar) and not content.width else cells(column)
        for column, content in enumerate(contents[-1] if contents else ())
    ]
    room = WIDTH - 2 * _MARGIN - sum(each[0].cell_len + len(_GAP) for each in columns if each)
    columns = [each or cells(column, max(room, 1)) for column, each in enumerate(columns)]
    return [Text(_GAP).join(row) for row in zip(*columns, strict=True)]


def wrapped(text: Text, look: Look, margin: int, width: int = WIDTH) -> list[Text]:
    lines = with_commands(text, look).wrap(_measurer(look), width - 2 * margin)
    return [line((margin, each)) for each in lines]


def with_commands(text: Text, look: Look) -> Text:
    """Styles text in backticks as a key, and drops the backticks, if the output has styles."""
    ticks = [at for found in _COMMAND.finditer(text.plain) for at in found.span()]
    if not ticks or not look.styled:
        return text
    drawn = text.blank_copy()
    for index, part in enumerate(text.divide(ticks)):
        if index % 2:
            part = part[1:-1]
            part.stylize("key")
        drawn.append(part)
    return drawn


def height_with_code(link: str, look: Look, width: int) -> int:
    """Returns the rows that a link and its QR code need."""
    return len(_link_lines(link, width)) + len(draw_code(link, look))


def _link_lines(link: str, width: int) -> list[Text]:
    """Puts a link on one line, or wraps it at the window's edge so that it can be copied whole."""
    words = " " * (len(link) < WIDTH) + link
    rows = [Text(words[at : at + width], "key") for at in range(0, len(words), width)]
    if rows[1:]:
        rows[-1].stylize(Style(link=link), -1)
        rows[-1].truncate(width, pad=True)
    return rows


def _beside_code(page: Page, look: Look, height: int, width: int) -> list[Text]:
    link, code = _link_lines(page.link, width), draw_code(page.link, look)
    blocks = [Note(page.heading, "strong"), *page.blocks]
    if not code or len(link) + len(code) > height:
        taller = " A taller window shows it as a code." if code else ""
        blocks[0], code = Note(f"Open this link on a phone.{taller}", "strong"), []
    left = code[0].cell_len if code else 0
    drawn = [_block(block, look, WIDTH - left + 2) for block in blocks]
    words = [each for block in drawn for each in (Text(), *block)]
    if len(link) + len(words) > height:
        words = [each for block in drawn for each in block]
    rows = zip_longest(code, words, fillvalue=Text())
    lines = [*link, *(line((1, mark), (left, said)) for mark, said in rows)]
    return lines + [Text()] * (min(height, 20) - len(lines))


def _block(block: str | Note | Grid, look: Look, width: int = WIDTH) -> list[Text]:
    if isinstance(block, Grid):
        return [line((_MARGIN, row)) for row in draw_grid(block, look)]
    note = block if isinstance(block, Note) else Note(block)
    text = look.paint(str(note), "plain" if note.lead else note.tone)
    text.stylize(note.tone, 0, len(note.lead))
    lines = wrapped(text, look, _MARGIN, width)
    return lines + [Text()] * (_LED_LINES - len(lines) if note.lead else 0)


def _bar(figure: Bar, room: int, chosen: bool, look: Look) -> Text:
    """Draws a bar. One with no width is a race: full only at its goal, and showing any change."""
    filled, most, width, gained = figure
    if width:
        return bar(filled, most, width, "good" if chosen else "bar")
    width = room - 1
    now, before = (max(0, min(width, n * width // most)) for n in (filled, filled - gained))
    if now == before and gained > 0 and filled > 0:
        before = max(0, now - 1)
        now = before + 1
    elif now == before and gained < 0 and filled - gained > 0:
        before = min(width, now + 1)
    return Text.assemble(
        ("■" * min(now, before), "bar"),
        (("■" if look.colour else "»") * (now - before), "gain"),
        ("×" * (before - now), "loss"),
        ("·" * (width - max(now, before)) + "│", "muted"),
    )


def _banner(page: Page, look: Look, tall: bool) -> list[Text]:
    """Draws the heading and the outcome on felt; if `tall`, between the page's cards."""
    felt = Felt(WIDTH, _CARD.height + 2 if tall else 2, look)
    top, gap = (felt.height - 2) // 2, int(tall)
    for row, words, style in (
        (top, page.heading, "felt.strong"),
        (top + 1 + gap, page.outcome, "felt"),
    ):
        felt.put(max(0, WIDTH - cell_len(words)) // 2, row, look.safe(words), style)
    half = len(page.cards) // 2
    if tall:
        _lay(felt, _MARGIN, page.cards[:half])
        _lay(felt, WIDTH - _MARGIN + 1 - _CARD.width * half, page.cards[half:])
    return felt.lines()


def _ornament(cards: tuple[Card, ...], look: Look) -> list[Text]:
    felt = Felt(WIDTH, _CARD.height + 2, look)
    _lay(felt, (WIDTH - _CARD.width * len(cards)) // 2, cards)
    return felt.lines() if cards else []


def _lay(felt: Felt, start: int, cards: tuple[Card, ...]) -> None:
    for index, card in enumerate(cards):
        lay_card(felt, start + _CARD.width * index, 1, card, _CARD, Highlight())


@cache
def _measurer(look: Look) -> Console:
    return look.console(width=WIDTH)
