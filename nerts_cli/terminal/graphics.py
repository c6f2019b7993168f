"""Lines, rules and bars, for pages and reports."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from rich.text import Text

from nerts_cli.terminal.look import Look
from nerts_cli.ui.frame import WIDTH

_BORDER = 2  # modules; four are usual, but would not fit 24 rows


def line(*cells: tuple[int, Text | str], style: str = "") -> Text:
    """Each cell at its column, or straight after the cell before where that one runs on."""
    built = Text(style=style, no_wrap=True)
    for column, cell in cells:
        built.append(" " * (column - built.cell_len))
        built.append(cell)
    built.truncate(WIDTH, pad=bool(style))
    return built


def rule() -> Text:
    return Text("─" * WIDTH, "muted")


def bar(filled: int, most: int, width: int, style: str = "bar") -> Text:
    cells = max(0, min(width, -(-filled * width // max(most, 1))))
    return Text.assemble(("■" * cells, style), ("·" * (width - cells), "muted"))


def spark(figures: Sequence[float], width: int, ascii: bool) -> Text:
    """From the lowest figure to the highest. Fewer than three make no chart."""
    heights, marks = _squeezed(figures, width), "_.-=#" if ascii else "▁▂▃▄▅▆▇"
    low, span = min(heights), max(heights) - min(heights) or 1
    drawn = (marks[round((len(marks) - 1) * (each - low) / span)] for each in heights)
    return Text("".join(drawn) if heights[2:] else "", "bar")


def _squeezed(figures: Sequence[float], most: int) -> list[float]:
    """Where there are too many, neighbours are averaged."""
    count = min(len(figures), most)
    edges = [len(figures) * column // count for column in range(count + 1)]
    return [sum(figures[a:b]) / (b - a) for a, b in pairwise(edges)]


@cache  # the lobby is drawn again each second
def draw_code(link: str, look: Look) -> Sequence[Text]:
    """Two modules to a character. Without colour it suits a dark screen, and ASCII has none."""
    import segno  # only the host needs it

    if look.ascii:
        return []
    rows = [*map(list, segno.make_qr(link, error="l").matrix_iter(border=_BORDER))]
    rows.append([0] * len(rows[0]))  # there is an odd number
    return [
        Text.assemble(*(_cell(high, low, look) for high, low in zip(*pair, strict=True)))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(high: int, low: int, look: Look) -> tuple[str, str]:
    """The upper module is the background, which alone fills any gap between a terminal's rows."""
    if not look.colour:
        return "█▀▄ "[2 * high + low], "plain"
    return " " if high == low else "▄", "code.dark" if high else "code.light"
