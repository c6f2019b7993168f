"""Finds a file's title, its columns and the rows under them, and spots running totals."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, zip_longest
from math import log
from statistics import fmean
from typing import NamedTuple

from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.words import plain, quote
from nerts_cli.people.names import ME, key_of, members, parse_name
from nerts_cli.people.strength import worth
from nerts_cli.people.typed import NOBODY

# What a heading says of its column, alone or beside a name.
_OF_A_ROUND = {
    "round": r"(round|rnd|rd|hand|game|deal)s?( ?(no|nr|number|#))?|no|nr|#",
    "date": "date|day|when|played",
    "out": "(who )?(went |first )?out|winner|won",
    "aside": "notes?|comments?|remarks?|totals?|sum|dealer|time( ?stamp)?|year",
}
_OF_A_PLAYER = {
    "up": "(cards )?(up|played)",
    "left": "(nerts )?(cards )?left|nerts",
    "kings": "kings?",
    "dealt": "dealt|pile size",
    "score": "score|points|pts",
    "total": "running( total)?|total",
}
MARKS = ("x", "out", "won", "yes", "✓", "✔")  # for going out, under first-out
_MOST_COLUMNS = 150
_EXAMPLE = "A sheet has a row of names, such as Round,me,Mum, and under it a row for each round."
# How many times better running totals must explain the numbers: of a whole sheet, and of one
# column among others that are plainly scores.
_ODDS_FOR_SHEET, _ODDS_FOR_COLUMN = log(1.5), log(50)


class Row(NamedTuple):
    """One row of cells, and its line in the file."""

    line: int
    cells: list[str]


class SheetLayout(NamedTuple):
    """A file's rows, and what each of its columns holds."""

    title: str  # whatever stands above the headings
    about: dict[str, int]  # the columns that are no player's, by the keys of `_OF_A_ROUND`
    players: dict[str, dict[str, int]]  # each one's columns, by the keys of `_OF_A_PLAYER`
    rows: list[Row]
    outs: list[tuple[str, int]]  # the heading and column of each that may say who went out
    passed_over: list[str]  # the headings of columns that are not used


def read_layout(text: str, known: Collection[str], first_out: bool) -> SheetLayout:
    rows = _rows(text)
    words = [sum(bool(cell) and number(cell) is None for cell in row.cells) for row in rows]
    if max(words, default=0) < 2:
        raise InputError(f"There is no row of names. {_EXAMPLE}")
    top = words.index(max(words))
    headings, above = rows[top].cells, rows[:top]
    if above and sum(bool(_part(each, _OF_A_PLAYER)) for each in headings) > 2:
        headings = _under(above.pop().cells, headings)
    body = [row for row in rows[top + 1 :] if row.cells != rows[top].cells]
    layout = SheetLayout(
        " ".join(cell for row in above for cell in row.cells), {}, {}, body, [], []
    )
    people, in_words = {key_of(name) for name in (ME, *known)}, list[int]()
    for column, heading in enumerate(headings):
        cells = [row.cells[column] for row in body]
        counts = [number(cell) for cell in cells if number(cell) is not None]
        is_count = len(counts) > 2 and counts == [*range(1, len(counts) + 1)]
        kind = _part(heading, _OF_A_ROUND)
        if kind == "aside":
            layout.passed_over.append(heading)
        elif kind and not (kind == "out" and counts):  # somebody may be called Won
            layout.about[kind] = column
        elif not column and (not heading or (is_count and key_of(heading) != ME)):
            layout.about["round"] = column
        elif body and not (counts or _has_scores(cells, first_out) or key_of(heading) in people):
            in_words.append(column)
        elif heading:
            _add_column(layout, column, heading, known)
        elif row := next((row for row in body if row.cells[column]), None):
            raise InputError(f"Line {row.line}: {quote(row.cells[column])} is under no heading.")
    _sort_words(layout, {column: headings[column] for column in in_words})
    if len(layout.players) < 2:
        is_marked = any(cell.lower() in MARKS for row in body for cell in row.cells)
        advice = "For who went out, add --rules family." if is_marked else _EXAMPLE
        raise InputError(f"It needs a column of scores for each of at least two players. {advice}")
    return layout


def is_dash(cell: str) -> bool:
    """Whether a cell is a dash: a zero in the Accounting format, or a mark for sitting out."""
    return plain(cell) == "-"


def _has_scores(cells: list[str], first_out: bool) -> bool:
    """Whether a column with no whole number is a player's: 2.5, dashes, or first-out's marks."""
    written = [plain(cell).lower() for cell in cells if cell and not is_dash(cell)]
    if any(re.fullmatch(r"[+-]?\d+[.,]\d+(e[+-]?\d+)?", cell) for cell in written):
        return True
    if not written:
        return first_out or any(cells)
    return first_out and any(cell in MARKS for cell in written)


def _sort_words(layout: SheetLayout, headings: dict[int, str]) -> None:
    """Sorts the columns with no scores. One that names the players may say who went out."""
    players = {key_of(each) for name in layout.players for each in (name, *members(name))}
    for column, heading in headings.items():
        cells = [key_of(row.cells[column]) for row in layout.rows if row.cells[column]]
        named = [cell in players for cell in cells if cell not in NOBODY]
        if any(named) and 2 * sum(named) >= len(named):
            layout.outs.append((heading, column))
        elif heading or cells:
            layout.passed_over.append(heading or f"column {column + 1}")


def number(cell: str) -> int | None:
    """Reads a whole number as a spreadsheet may show it: also `21.0`, or `(4)` for minus four."""
    digits = re.sub(r"^\((.*)\)$", r"-\1", "".join(plain(cell).split()).lstrip("'"))
    found = re.fullmatch(r"([+-]?[0-9]{1,9})([.,]0{0,2})?", digits)
    return int(found[1]) if found else None


def _rows(text: str) -> list[Row]:
    """Splits the text by the separator that fits best, into non-empty rows of one width."""
    ways = []
    for separator in ",;\t|":
        with suppress(csv.Error):
            source = io.StringIO(text, newline=None)
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
            rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
            ways.append([row for row in rows if any(row.cells)])
    # The headings are among the rows that only the true separator parts.
    best = max(ways, key=lambda rows: sum(len(row.cells) > 1 for row in rows), default=[])
    if (width := max((len(row.cells) for row in best), default=0)) > _MOST_COLUMNS:
        raise InputError(f"It has {width} columns, and the most is {_MOST_COLUMNS}.")
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in best]


def _under(names: list[str], parts: list[str]) -> list[str]:
    """Joins two rows of headings. A name stands over the first of its columns."""
    headings, name = [], ""
    for over, part in zip_longest(names, parts):
        name = over or name
        headings.append(f"{name} {part}" if _part(part, _OF_A_PLAYER) else part or over)
    return headings


def _part(heading: str, kinds: dict[str, str]) -> str | None:
    words = " ".join(heading.lower().replace("_", " ").split()).strip(".:()")
    return next((kind for kind, said in kinds.items() if re.fullmatch(said, words)), None)


def _add_column(layout: SheetLayout, column: int, heading: str, known: Collection[str]) -> None:
    name, part = heading, "score"
    for gap in re.finditer(r"(?:['’]s)?[\s_:(-]+", heading[:100]):
        if gap.start() and (kind := _part(heading[gap.end() :], _OF_A_PLAYER)):
            name, part = heading[: gap.start()], kind
            break
    name = parse_name(name, [*known, *layout.players])
    if layout.players.setdefault(name, {}).setdefault(part, column) != column:
        raise InputError(f"Two columns are headed {quote(heading)}: each needs a name of its own.")


def _each_round(totals: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *totals])]


def like_running_totals(columns: Mapping[str, Sequence[int]], rules: Rules) -> list[str]:
    """Returns the names whose columns look like running totals."""
    odds = {
        name: _likelihood(_each_round(numbers), rules) - _likelihood(numbers, rules)
        for name, numbers in columns.items()
        if len(numbers) > 1
    }
    least = 0 if sum(odds.values()) > _ODDS_FOR_SHEET else _ODDS_FOR_COLUMN
    return [name for name in odds if odds[name] > least]


def _likelihood(scores: Sequence[int], rules: Rules) -> float:
    """Returns the log likelihood of scores round a player's mean, which is near the usual one."""
    each, mean = worth(rules, 4), fmean(scores)
    luck, usual, unlike = each.luck**2 / 2, each.best_score / 2, (each.strength / 2) ** 2
    spread = sum((score - mean) ** 2 for score in scores) / luck
    return -(spread + (mean - usual) ** 2 / (unlike + luck / len(scores))) / 2
