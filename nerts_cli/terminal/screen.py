"""A frame as the lines of a screen."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from rich.text import Text

from nerts_cli.app.frame import HEIGHT, WIDTH, Frame, Note, Page
from nerts_cli.app.scene import Scene
from nerts_cli.terminal.board import draw_board, least_height
from nerts_cli.terminal.board.cards import line, rule
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page, wrapped

PROMPT = " > "
_NOTE_LINES = 3
_CHROME_LINES = 4  # the title, the rule, the keys, and the line for typing


@contextmanager
def first_frame(frame: Frame, look: Look) -> Iterator[None]:
    """Shows `frame` while the live driver loads, which takes as long as all else before it.

    Keys that are pressed meanwhile wait in the terminal.
    """
    console = look.console()
    columns, rows = console.size
    lines = draw_frame(frame, look, rows) if columns >= WIDTH else None
    if lines is None or not console.set_alt_screen():
        yield
        return
    margin = Text(" " * ((columns - WIDTH) // 2))
    try:
        shown = Text("\n").join(margin + each for each in (*lines, Text(PROMPT, "key")))
        console.print(shown, end="", soft_wrap=True)
        yield
    finally:
        with suppress(OSError):  # the terminal may have closed
            console.set_alt_screen(False)


def draw_frame(frame: Frame, look: Look, height: int) -> list[Text] | None:
    """The lines above the typing in a window `height` high, or None if that is too low."""
    room = height - _CHROME_LINES
    notes = draw_notes((*frame.prompt, *frame.notes), look)
    if isinstance(frame.body, Page):
        body = draw_page(frame.body, look, room - max(len(notes), 1))
        if len(body) > room and height < HEIGHT:
            return None
        body = body[: room - len(notes[:_NOTE_LINES])]
    elif height < HEIGHT and least_height(frame.body) + _NOTE_LINES - 1 > room:
        return None
    else:
        body = _board(frame.body, look, room, len(notes))
    # Notes and alerts come and go in a fixed space, so that the line for typing stays put.
    space = min(room - len(body), max(len(notes), _NOTE_LINES + 1))
    notes = (notes + draw_notes(frame.alerts, look) + [Text()] * space)[:space]
    return [_title(frame, look), *body, look.spell(rule()), *notes, look.spell(_keys(frame.keys))]


def _board(scene: Scene, look: Look, room: int, note_lines: int) -> list[Text]:
    body = draw_board(scene, look, room - _NOTE_LINES + (room + _CHROME_LINES < HEIGHT))
    # Long notes first take the lines that are kept for a long pile, and then the rivals'.
    while len(body) + note_lines > room and not body[-1].plain:
        body.pop()
    return body if len(body) + note_lines <= room else draw_board(scene, look, room - note_lines)


def draw_notes(notes: Iterable[Note], look: Look) -> list[Text]:
    lines: list[Text] = []
    for note in notes:
        text = look.paint(str(note), "plain" if note.lead else note.tone)
        text.stylize(note.tone, 0, len(note.lead))
        lines += wrapped(text, look, 1)
    return lines


def _title(frame: Frame, look: Look) -> Text:
    corner = look.paint(frame.corner, "muted")
    title = look.paint("   ".join(frame.title).replace("\n", " ") + " ")
    return line((0, Text(" NERTS ", "brand")), (9, title), (WIDTH - 1 - len(corner), corner))


def _keys(keys: tuple[tuple[str, str], ...]) -> Text:
    """As many as fit."""
    drawn = Text()
    for key, meaning in keys:
        longer = Text.assemble(drawn, " ", (key, "key"), (f" {meaning}  ", "muted"))
        if len(longer.plain.rstrip()) <= WIDTH:
            drawn = longer
    return line((0, drawn))
