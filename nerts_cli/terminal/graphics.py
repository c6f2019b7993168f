"""Small drawings for pages and reports: aligned lines, rules, bars, sparklines and QR codes."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from rich.text import Text

from nerts_cli.terminal.look import Look
from nerts_cli.ui.frame import WIDTH

_BORDER = 2  # round a QR code, in modules (its squares); four are usual, but would not fit 24 rows


def line(*cells: tuple[int, Text | str], style: str = "") -> Text:
    """Builds a line with each text at its column, or straight after the last if that overruns."""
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
    """Draws a sparkline, scaled from the lowest figure to the highest. It needs at least three."""
    heights, marks = _squeezed(figures, width), "_.-=#" if ascii else "▁▂▃▄▅▆▇"
    low, span = min(heights), max(heights) - min(heights) or 1
    drawn = (marks[round((len(marks) - 1) * (each - low) / span)] for each in heights)
    return Text("".join(drawn) if heights[2:] else "", "bar")


def _squeezed(figures: Sequence[float], most: int) -> list[float]:
    """Returns at most `most` figures, averaging neighbours where there are too many."""
    count = min(len(figures), most)
    edges = [len(figures) * column // count for column in range(count + 1)]
    return [sum(figures[a:b]) / (b - a) for a, b in pairwise(edges)]


@cache  # the lobby is drawn again each second
def draw_code(link: str, look: Look) -> Sequence[Text]:
    """Draws a link's QR code, two modules to a character, or nothing in ASCII.

    Without colour, it is drawn for a dark screen.
    """
    import segno  # only the host needs it

    if look.ascii:
        return []
    rows = [*map(list, segno.make_qr(link, error="l").matrix_iter(border=_BORDER))]
    rows.append([0] * len(rows[0]))  # a code has an odd number of rows
    return [
        Text.assemble(*(_cell(high, low, look) for high, low in zip(*pair, strict=True)))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(high: int, low: int, look: Look) -> tuple[str, str]:
    """Returns the character and style for two modules, one above the other.

    The upper one is the background, because only that fills any gap between a terminal's rows.
    """
    if not look.colour:
        return "█▀▄ "[2 * high + low], "plain"
    return " " if high == low else "▄", "code.dark" if high else "code.light"
