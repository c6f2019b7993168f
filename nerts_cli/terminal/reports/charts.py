"""Small charts in characters. Shape carries the meaning, so they need no colour and no Unicode."""

from collections.abc import Callable, Container, Sequence
from datetime import date, timedelta

from rich.text import Text

from nerts_cli.terminal.look import Look
from nerts_cli.terminal.strokes import line, squeezed

HEIGHT = 5
_AXIS = 6  # columns for the scale
_WIDEST_COLUMN = 3
# By which halves of a cell are filled: neither, the lower, the upper, both.
_CELLS = {False: " ▄▀█", True: ' ."#'}


def columns(
    figures: Sequence[float], width: int, look: Look, label: Callable[[float], str], base: float = 0
) -> list[Text]:
    """Columns that rise or hang from `base`. Where there is no room, neighbours are averaged."""
    room = width - _AXIS
    heights = [height - base for height in squeezed(figures, room)]
    low, high = min(*heights, 0), max(*heights, 0)
    # Counted in half cells. The base lies between two rows, so no cell is both above and below.
    under = round(HEIGHT * low / (low - high)) if low else 0
    under = min(max(under, low < 0), HEIGHT - (high > 0))
    over = HEIGHT - under
    half = max(high / max(2 * over, 1), -low / max(2 * under, 1)) or 1
    halves = [round(height / half) or (height > 0) - (height < 0) for height in heights]
    thick = min(room // len(heights), _WIDEST_COLUMN)
    scale = {over - 1: base + 2 * over * half, -under: base - 2 * under * half}
    if over > 1 and under:
        scale[0] = base
    lines = []
    for row in range(over - 1, -under - 1, -1):
        mark = "" if row not in scale else label(scale[row]) if scale[row] else "0"
        drawn = Text(f"{mark:>{_AXIS - 1}}│", "muted")
        for size in halves:
            lower, upper = (min(size, 0) <= 2 * row + part < max(size, 0) for part in (0, 1))
            cell = _CELLS[look.ascii][lower + 2 * upper]
            gap = " " * (thick == _WIDEST_COLUMN)
            drawn.append(cell * (thick - len(gap)) + gap, "bar" if size >= 0 else "warning")
        lines.append(drawn)
    return lines


def calendar(days: Container[date], today: date, weeks: int) -> list[Text]:
    """A row for each day of the week, under the names of the months."""
    first = today - timedelta(days=today.weekday(), weeks=weeks - 1)
    mondays = [first + timedelta(weeks=week) for week in range(weeks)]
    starts = [(week, day) for week, day in enumerate(mondays) if day.day <= 7]
    lines = [line(*((4 + 2 * week, Text(f"{day:%b}", "muted")) for week, day in starts))]
    for weekday in range(7):
        row = Text(f"{first + timedelta(days=weekday):%a}"[:3].ljust(4), "muted")
        for day in (monday + timedelta(days=weekday) for monday in mondays):
            if day <= today:
                row.append(*(("■ ", "good") if day in days else ("· ", "muted")))
        lines.append(row)
    return lines


def side_by_side(panels: Sequence[Sequence[Text]], width: int, margin: int) -> list[Text]:
    return [
        line(*((margin + width * i, p[row]) for i, p in enumerate(panels) if row < len(p)))
        for row in range(max(map(len, panels), default=0))
    ]
