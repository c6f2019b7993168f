"""A terminal's screen as a picture."""

from html import escape
from itertools import groupby

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
PAPER, INK = "1c1c1c", "e4e4e4"
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


def svg_of(screen, title, rows=None) -> str:
    """`screen` is pyte's. With `rows`, only so many are drawn."""
    rows = rows or screen.lines
    width, height = CELL_WIDTH * screen.columns, CELL_HEIGHT * rows
    width, height = width + 2 * MARGIN, height + 2 * MARGIN
    grounds, words = [], []
    for row in range(rows):
        top = MARGIN + CELL_HEIGHT * row
        cells = [(MARGIN + CELL_WIDTH * x, screen.buffer[row][x]) for x in range(screen.columns)]
        for ground, run in groupby(cells, key=lambda cell: cell[1].bg):
            lefts = [left for left, _ in run]
            if ground != "default":
                size = f'width="{CELL_WIDTH * len(lefts)}" height="{CELL_HEIGHT}"'
                grounds.append(f'<rect x="{lefts[0]}" y="{top}" {size} fill="#{ground}"/>')
        runs = groupby(cells, key=lambda cell: (cell[1].fg, cell[1].bold, cell[1].data == " "))
        for (ink, bold, blank), run in runs:
            if blank:
                continue
            # Each character has its own place, so the picture holds in any font.
            lefts, letters = zip(*((str(left), cell.data) for left, cell in run), strict=True)
            style = f'fill="#{INK if ink == "default" else ink}"' + bold * ' font-weight="bold"'
            place = f'x="{" ".join(lefts)}" y="{top + 14}"'
            words.append(f"<text {place} {style}>{escape(''.join(letters))}</text>")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="15">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="8" fill="#{PAPER}"/>',
            '<g shape-rendering="crispEdges">',
            *grounds,
            "</g>",
            *words,
            "</svg>\n",
        ]
    )
