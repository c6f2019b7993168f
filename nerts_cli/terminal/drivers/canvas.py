"""Shows lines of Rich text inside prompt_toolkit."""

from collections.abc import Callable
from functools import cache

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.styles import ANSI_COLOR_NAMES
from rich.console import Console
from rich.style import Style
from rich.text import Text


class Canvas(UIControl):
    def __init__(self, console: Console, draw: Callable[[], list[StyleAndTextTuples]]) -> None:
        self._console = console
        self._draw = draw
        self._converted: dict[object, StyleAndTextTuples] = {}

    def convert(self, lines: list[Text]) -> list[StyleAndTextTuples]:
        """Most lines are as they were in the last frame, and are not converted again."""
        keys = [(line.plain, line.style, *line.spans) for line in lines]
        self._converted = {
            key: self._converted.get(key) or fragments(line, self._console)
            for key, line in zip(keys, lines, strict=True)
        }
        return [self._converted[key] for key in keys]

    def preferred_height(self, *_: object, **__: object) -> int:
        return len(self._draw())

    def create_content(self, width: int, height: int) -> UIContent:
        lines = self._draw()
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)


def fragments(text: Text, console: Console) -> StyleAndTextTuples:
    whole = Text.assemble(text)  # rendering ignores a text's own style unless it has spans
    return [(_style(segment.style), segment.text) for segment in whole.render(console)]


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
