"""Shows lines of Rich text inside prompt_toolkit."""

from collections.abc import Callable
from functools import cache

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import Container, Dimension
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.styles import ANSI_COLOR_NAMES
from rich.console import Console
from rich.style import Style
from rich.text import Text

Cells = dict[int, Char]  # by column


class Canvas(Container):
    """A container that copies whole rows, where a `Window` would redo every cell at each key."""

    def __init__(
        self, console: Console, draw: Callable[[], list[Cells]], on_mouse: MouseHandler
    ) -> None:
        self._console, self._draw, self._on_mouse = console, draw, on_mouse
        self._converted: dict[object, Cells] = {}
        self._link_ends: list[tuple[int, int, str]] = []  # of links that run on: row, column, link

    def convert(self, lines: list[tuple[int, Text]]) -> list[Cells]:
        """Turns lines, each with its margin, into cells. Unchanged lines are reused."""
        keys = [(margin, line.plain, line.style, *line.spans) for margin, line in lines]
        self._converted = {
            key: self._converted.get(key) or self._row(*line)
            for key, line in zip(keys, lines, strict=True)
        }
        self._link_ends = [
            (y, span.start, span.style.link)
            for y, (_, line) in enumerate(lines)
            for span in line.spans
            if isinstance(span.style, Style) and span.style.link
        ]
        return [self._converted[key] for key in keys]

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *_: object,
        **__: object,
    ) -> None:
        rows = self._draw()[: write_position.height]
        for y, row in enumerate(rows):
            screen.data_buffer[y].update(row)
        width = write_position.width
        for y, x, link in self._link_ends:
            screen.zero_width_escapes[y][x] = _run_on(link, (len(link) - 1) // width)
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, len(rows), self._on_mouse)

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension.exact(min(len(self._draw()), max_available_height - 1))

    def reset(self) -> None:
        pass

    def get_children(self) -> list[Container]:
        return []

    def _row(self, x: int, line: Text) -> Cells:
        row: Cells = {}
        for style, text, *_ in fragments(line, self._console):
            for letter in text:
                char = _char(letter, style)
                if char.width:
                    row[x], last = char, x
                    x += char.width
                elif row:  # an accent
                    row[last] = Char(row[last].char + letter, style)
        return row


def fragments(text: Text, console: Console) -> StyleAndTextTuples:
    """Converts Rich text to prompt_toolkit's styled fragments."""
    whole = Text.assemble(text)  # rendering ignores a text's own style unless it has spans
    return [(_style(segment.style), segment.text) for segment in whole.render(console)]


def _run_on(link: str, rows_up: int) -> str:
    """Returns codes that rewrite a link, since a terminal copies whole only what it wrapped."""
    return f"\x1b7\r\x1b[{rows_up}A\x1b[?7h{link}\x1b[?7l\x1b8"


_char = cache(Char)


@cache
def _style(style: Style | None) -> str:
    if style is None:
        return ""
    words = [name for name in ("bold", "underline", "reverse") if getattr(style, name)]
    for prefix, colour in (("fg:", style.color), ("bg:", style.bgcolor)):
        if colour and colour.triplet:
            words.append(prefix + colour.triplet.hex)
        elif colour and colour.number is not None:
            words.append(prefix + ANSI_COLOR_NAMES[1 + colour.number])
    return " ".join(words)
