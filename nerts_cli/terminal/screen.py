"""Draws a whole frame as the lines of a screen: title, table or page, notes and keys."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from rich.text import Text

from nerts_cli.terminal.board import lay_table, spread_of
from nerts_cli.terminal.board.felt import Felt
from nerts_cli.terminal.board.middle import lay_middle
from nerts_cli.terminal.board.spread import LEAST_ROOM, WIDEST
from nerts_cli.terminal.graphics import line, rule
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page, height_with_code, wrapped
from nerts_cli.ui.frame import HEIGHT, WIDTH, Frame, Note, Page

PROMPT = " > "
_NOTE_LINES, _DECK_NOTE_LINES = 3, 2
_PAGE_ALERT_LINES = 2
_CHROME_LINES = 3  # the title, the keys, and the line for typing


@contextmanager
def first_frame(frame: Frame, look: Look) -> Iterator[None]:
    """Shows `frame` while the live driver loads, which takes as long as all else before it.

    Keys that are pressed meanwhile wait in the terminal.
    """
    console = look.console()
    columns, rows = console.size
    lines = draw_frame(frame, look, rows, columns)
    if lines is None or not console.set_alt_screen():
        yield
        return
    try:
        lines.append(Text(PROMPT, "key"))
        shown = Text("\n").join(Text(" " * margin_of(e.cell_len, columns)) + e for e in lines)
        console.print(shown, end="", soft_wrap=True)
        yield
    finally:
        with suppress(OSError):  # the terminal may have closed
            console.set_alt_screen(False)


def draw_frame(frame: Frame, look: Look, height: int, width: int = WIDTH) -> list[Text] | None:
    """Draws the lines above the typing, or returns None if the window is too small.

    The caller centres each line with `margin_of`.
    """
    notes = draw_notes((*frame.prompt, *frame.notes), look)
    room = height - _CHROME_LINES
    if width < WIDTH:
        return None
    if isinstance(frame.body, Page):
        alerts = draw_notes(frame.alerts, look)
        left = room - 1 - max(len(notes), min(len(notes + alerts), _PAGE_ALERT_LINES), 1)
        if frame.body.link and left < height_with_code(frame.body.link, look, width) < height:
            return draw_page(_all_beside_code(frame, frame.body), look, height - 1, width)[
                : height - 1
            ]
        body = draw_page(frame.body, look, left, width)
        if len(body) >= room and height < HEIGHT:
            return None
        body = [*body[: room - 1 - len(notes[:_NOTE_LINES])], look.spell(rule())]
    elif felt := felt_of(frame, look, height, width):
        body = felt.lines()
    else:
        return None
    # Notes and alerts come and go in a fixed space, so that the line for typing stays put.
    space = min(room - len(body), max(len(notes), _NOTE_LINES + 1))
    notes = (notes + draw_notes(frame.alerts, look) + [Text()] * space)[:space]
    return [_title(frame, look), *body, *notes, look.spell(_keys(frame.keys))]


def felt_of(frame: Frame, look: Look, height: int, width: int) -> Felt | None:
    """Draws the table, which starts on the second line. None for a page, or if it cannot fit.

    To make room for long notes, it closes up the piles, and then folds the rivals.
    """
    if isinstance(frame.body, Page):
        return None
    if frame.body.middle is not None:
        room = height - _CHROME_LINES - _DECK_NOTE_LINES
        return lay_middle(frame.body, look, width, room) if height >= HEIGHT else None
    room, width = height - _CHROME_LINES, min(width, WIDEST)
    usual = spread_of(frame.body, width, room - _NOTE_LINES + (height < HEIGHT))
    if usual.rivals < len(frame.body.view.rivals) or usual.height >= room - 1:
        return None
    left = room - len(draw_notes((*frame.prompt, *frame.notes), look))
    spread = replace(usual, room=min(usual.room, left - usual.hand_top - 1))
    if spread.room < LEAST_ROOM:
        spread = spread_of(frame.body, width, left)
    return lay_table(frame.body, look, spread)


def margin_of(line_width: int, width: int) -> int:
    """Returns the margin that centres a line. The table may be wider than the words around it."""
    return max(0, width - max(line_width, WIDTH)) // 2


def draw_notes(notes: Iterable[Note], look: Look) -> list[Text]:
    lines: list[Text] = []
    for note in notes:
        text = look.paint(str(note), "plain" if note.lead else note.tone)
        text.stylize(note.tone, 0, len(note.lead))
        lines += wrapped(text, look, 1)
    return lines


def _all_beside_code(frame: Frame, page: Page) -> Page:
    """Moves the notes and keys into the page, for a QR code that needs the whole height."""
    keys = ", ".join(f"`{key}` {meaning}".strip() for key, meaning in frame.keys)
    first, *rest = page.blocks
    return replace(page, blocks=(first, *frame.notes, *frame.alerts, Note(keys, "muted"), *rest))


def _title(frame: Frame, look: Look) -> Text:
    corner = look.paint(frame.corner, "muted")
    title = look.paint("   ".join(frame.title).replace("\n", " ") + " ")
    return line((0, Text(" NERTS ", "brand")), (9, title), (WIDTH - 1 - len(corner), corner))


def _keys(keys: tuple[tuple[str, str], ...]) -> Text:
    """Draws as many of the keys as fit on one line."""
    drawn = Text()
    for key, meaning in keys:
        longer = Text.assemble(drawn, " ", (key, "key"), (f" {meaning}  ", "muted"))
        if len(longer.plain.rstrip()) <= WIDTH:
            drawn = longer
    return line((0, drawn))
