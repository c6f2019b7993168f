"""Turns a file's text into a `Sheet`, or into a message that names the line that is wrong."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, time
from itertools import groupby
from typing import Literal, NamedTuple

from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.errors import InputError
from nerts_cli.match.seating import Seating
from nerts_cli.notation.words import listed, plain, quote
from nerts_cli.people.entries import Entry, check_entry, may_have_gone_out, scored
from nerts_cli.people.names import check_apart
from nerts_cli.people.sheet import MOST_NAMES, Sheet, SheetKind, SheetRound, after
from nerts_cli.people.spreadsheet.dates import has_date, has_year, read_dates
from nerts_cli.people.spreadsheet.layout import (
    MARKS,
    Row,
    SheetLayout,
    is_dash,
    like_running_totals,
    number,
    read_layout,
)
from nerts_cli.people.typed import parse_who

MOST_ROUNDS = 5000
_TOTAL = re.compile(r"\b((sub)?totals?|sum|tot|final|overall)\b", re.IGNORECASE)
_ROUND = re.compile(r"[^\W\d]*\W*\d[\d\W]*(st|nd|rd|th)?")
_ABSENT = ("", "-", "n/a", "na")
_NO_ROUND = re.compile(r"averages?|avg|mean|median|max|min|best|worst|wins", re.IGNORECASE)


class ReadSheet(NamedTuple):
    """A sheet, and what its owner must be told of how it was read."""

    sheet: Sheet
    dates: list[str]  # as they were written
    is_assumed: bool  # nothing but their look says that its scores are not running totals
    outs: str | None  # the heading of a column of names that was taken to say who went out
    passed_over: list[str]
    dash: Literal["", "zero", "absent"]  # what a dash among the scores was taken for

    @property
    def lacks_years(self) -> bool:
        return not all(map(has_year, self.dates))


def read_sheet(
    text: str, rules: Rules, now: datetime, known: Collection[str], are_running: bool | None
) -> ReadSheet:
    """Reads a sheet. `are_running` is the player's word on whether it has running totals."""
    layout = read_layout(text, known, rules.first_out)
    if len(layout.players) > MOST_NAMES or len(layout.rows) > MOST_ROUNDS:
        raise InputError(f"A sheet has room for {MOST_NAMES} names and {MOST_ROUNDS} rounds.")
    layout = _with_running(layout) if are_running else layout
    layout, outs = _with_outs(layout, rules)
    rows, totals = _rounds_and_totals(layout, rules)
    dash = _dash(rows, layout, rules)
    numbers = [_numbers(row, layout, rules, dash == "zero") for row in rows]
    scores = {given.get("score") for row in numbers for given in row.values()}
    if scores == {0, 1} and not rules.first_out:
        raise InputError("It has only 0 and 1. If those say who went out, add --rules family.")
    # A row of totals would settle it.
    unsettled = are_running is None and not (rules.first_out or totals) and len(rows) > 1
    if columns := _bare_scores(numbers) if unsettled else {}:
        _check_not_running(columns, rules)
    rounds, so_far = list[dict[str, Entry]](), dict.fromkeys(layout.players, 0)
    for row, given in zip(rows, numbers, strict=True):
        with _at(row):
            rounds.append(_entries(given, _cell(row, layout, "out"), so_far, rules))
        so_far = {n: so_far[n] + (rounds[-1][n].points if n in given else 0) for n in so_far}
    every = [*zip(rows, rounds, strict=True)]
    for total in totals:
        above = [each for each in every if each[0].line < total.line] or every  # it may be on top
        since = max((each.line for each in totals if each.line < total.line), default=0)
        _check_totals(total, layout, above, since)
    times, dates = _times(rows, layout, now)
    played = list[SheetRound]()
    for when, entries in sorted(zip(times, rounds, strict=True), key=lambda each: each[0]):
        played.append(
            SheetRound(after(when, played[-1].played if played else None), rules, entries)
        )
    names = tuple(name for name in layout.players if any(name in each for each in rounds))
    piles = {name: entry.dealt for name, entry in played[-1].entries.items()}
    sheet = Sheet(now, rules, names, piles, tuple(played), SheetKind.FILE)
    return ReadSheet(sheet, dates, bool(columns), outs, layout.passed_over, dash)


@contextmanager
def _at(row: Row) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Line {row.line}: {error}") from None


def _cell(row: Row, layout: SheetLayout, kind: str) -> str:
    return row.cells[layout.about[kind]] if kind in layout.about else ""


def _with_running(layout: SheetLayout) -> SheetLayout:
    players = {
        name: {"total" if part == "score" else part: column for part, column in parts.items()}
        for name, parts in layout.players.items()
    }
    return layout._replace(players=players)


def _with_outs(layout: SheetLayout, rules: Rules) -> tuple[SheetLayout, str | None]:
    """Picks the column of names that says who went out. Also returns its heading, if guessed."""
    headings = [heading for heading, _ in layout.outs]
    if len(headings) == 1 and "out" not in layout.about:
        return layout._replace(about=layout.about | {"out": layout.outs[0][1]}), headings[0]
    if headings and "out" not in layout.about and _out_scores(rules):
        which = listed([*map(quote, headings)], "or")
        raise InputError(f"Does {which} say who went out? Head that column 'out'.")
    return layout._replace(passed_over=[*layout.passed_over, *filter(None, headings)]), None


def _out_scores(rules: Rules) -> bool:
    return rules.first_out or bool(rules.call_bonus)


def _rounds_and_totals(layout: SheetLayout, rules: Rules) -> tuple[list[Row], list[Row]]:
    """Sorts the rows into rounds and totals. One with nothing for any player is neither."""
    columns = {column for parts in layout.players.values() for column in parts.values()}
    columns |= {layout.about["out"]} if rules.first_out and "out" in layout.about else set()
    rounds, totals = list[Row](), list[Row]()
    filled = [row for row in layout.rows if any(row.cells[at].strip("-–—") for at in columns)]
    for row in filled:
        label = _cell(row, layout, "round")
        label = next(filter(_NO_ROUND.fullmatch, row.cells[: min(columns)]), label)
        is_round = _ROUND.fullmatch(plain(label))
        if _TOTAL.search(" ".join([label, *row.cells[: min(columns)]])) or (
            row is filled[-1] and not is_round and _is_bare_total(row, rounds, layout)
        ):
            totals.append(row)
        elif label and not is_round:
            raise InputError(f"Line {row.line}: {quote(label)} is neither a round nor the total.")
        else:
            rounds.append(row)
    if not rounds:
        raise InputError("It has no rounds under its row of names.")
    return rounds, totals


def _is_bare_total(last: Row, rounds: list[Row], layout: SheetLayout) -> bool:
    """Whether the last row has unlabelled totals: it adds up, or alone has no round number."""
    numbered = [bool(_cell(row, layout, "round")) for row in (*rounds, last)]
    is_alone = all(numbered[:-1]) and not numbered[-1]
    return len(rounds) > 1 and (is_alone or _adds_up(last, rounds, layout))


def _adds_up(total: Row, rounds: list[Row], layout: SheetLayout) -> bool:
    columns = (column for parts in layout.players.values() for column in parts.values())
    return all(
        number(total.cells[column]) == sum(number(row.cells[column]) or 0 for row in rounds)
        for column in columns
    )


def _dash(rows: list[Row], layout: SheetLayout, rules: Rules) -> Literal["", "zero", "absent"]:
    """Decides what a dash means: zero, if in some round its player cannot have sat out."""
    has_dash = False
    for row in rows:
        given = _numbers(row, layout, rules, False)
        for name, parts in layout.players.items():
            if any(is_dash(row.cells[column]) for column in parts.values()):
                has_dash = True
                if name in given or len(given) < 2:
                    return "zero"
    return "absent" if has_dash else ""


def _numbers(row: Row, layout: SheetLayout, rules: Rules, zeros: bool) -> dict[str, dict[str, int]]:
    """Reads the numbers of those who played a round. Under first-out, a blank cell is a 0."""
    found: dict[str, dict[str, int]] = {}
    for name, parts in layout.players.items():
        for part, column in parts.items():
            cell = plain(row.cells[column]).lower()
            if rules.first_out and part == "score" and cell in ("", *MARKS):
                cell = "1" if cell else "0"
            elif zeros and is_dash(cell):
                cell = "0"
            if (value := number(cell)) is not None:
                found.setdefault(name, {})[part] = value
            elif cell not in _ABSENT:
                advice = " For who went out, add --rules family." if cell in MARKS else ""
                problem = f"{name} has {quote(row.cells[column])}, which is not a whole number."
                raise InputError(f"Line {row.line}: {problem}{advice}")
    return found


def _bare_scores(numbers: list[dict[str, dict[str, int]]]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for name, given in (each for row in numbers for each in row.items()):
        if "score" in given and not given.keys() & {"up", "total"}:
            columns.setdefault(name, []).append(given["score"])
    return columns


def _check_not_running(columns: dict[str, list[int]], rules: Rules) -> None:
    if names := like_running_totals(columns, rules):
        raise InputError(
            f"The numbers for {listed(names)} look like running totals. If every column is, "
            f"add --running; if only some are, head those as in '{names[0]} total'. "
            "If they are each round's scores, add --no-running."
        )


def _entries(
    numbers: Mapping[str, Mapping[str, int]], out: str, so_far: Mapping[str, int], rules: Rules
) -> dict[str, Entry]:
    if not 2 <= len(numbers) <= MAX_PLAYERS:
        raise InputError(f"A round has 2 to {MAX_PLAYERS} players, not {len(numbers)}.")
    check_apart(numbers)
    entries = {name: _entry(name, given, so_far[name], rules) for name, given in numbers.items()}
    if rules.first_out:
        outs = [name for name, entry in entries.items() if entry.left == 0 or entry.points == 1]
    else:
        outs = may_have_gone_out(entries, rules)
    if out and _out_scores(rules):
        named = [*filter(None, [parse_who(out, entries)])]
        if rules.first_out and outs and (not named or named[0] not in outs):
            raise InputError(
                f"It marks {listed(outs)} as out, but a column of names has {quote(out)}. "
                "If that column says something else, head it 'notes'."
            )
        outs = named
    elif out:
        with suppress(InputError):  # no score depends on it, so a slip there does no harm
            outs = [name for name in [parse_who(out, entries)] if name and not entries[name].left]
    if len(outs) > 1 and _out_scores(rules):
        raise InputError(f"Did {listed(outs, 'or')} go out? Say so in a column headed 'out'.")
    for name, entry in entries.items():
        check_entry(name, entry := replace(entry, out=outs == [name]), rules)
        entries[name], written = scored(entry, rules), numbers[name].get("score")
        if entry.up is not None and written not in (None, points := entries[name].points):
            raise InputError(f"{name}'s cards score {points} under these rules, not {written}.")
    return entries


def _entry(name: str, given: Mapping[str, int], so_far: int, rules: Rules) -> Entry:
    dealt = Seating(name, handicap=given.get("dealt", rules.nerts_size) - rules.nerts_size)
    entry = Entry(dealt.nerts_size(rules), up=given.get("up"), left=given.get("left"))
    if entry.up is None and entry.left is None and given.keys() & {"score", "total"}:
        points = given["score"] if "score" in given else given["total"] - so_far
        if rules.first_out and points not in (0, 1):
            raise InputError(
                f"{name} has {points}, but under these rules a round is 1 for going out, or 0. "
                "For a sheet of points, add --rules standard."
            )
        return replace(entry, points=points)
    if entry.up is None or entry.left is None:
        raise InputError(f"{name} needs both the cards up and the {rules.pile_name} cards left.")
    if rules.king_bonus and not rules.first_out and "kings" not in given:
        raise InputError(f"Kings score under these rules: give them under '{name} kings'.")
    return replace(entry, kings=given.get("kings"))


def _check_totals(
    total: Row, layout: SheetLayout, above: list[tuple[Row, dict[str, Entry]]], since: int
) -> None:
    """Checks a row of totals. Each may sum its column or its scores, from the top or `since`."""
    for name, parts in layout.players.items():
        for part, column in parts.items():
            sums = []
            for rounds in (above, [each for each in above if each[0].line > since]):
                points = sum(entries[name].points for _, entries in rounds if name in entries)
                cells = sum(number(row.cells[column]) or 0 for row, _ in rounds)
                sums += [points] if part in ("score", "total") else [cells, points]
            written = 0 if is_dash(cell := total.cells[column]) else number(cell)
            if cell and part != "dealt" and written not in sums:
                is_last = cell == above[-1][0].cells[column]
                raise InputError(
                    f"Line {total.line}: the total for {name} is {quote(cell)}, "
                    f"but that column adds up to {sums[0]}."
                    + (" If the sheet has running totals, add --running." if is_last else "")
                )


def _times(rows: list[Row], layout: SheetLayout, now: datetime) -> tuple[list[datetime], list[str]]:
    """Dates the rounds. A row without a date has the one above, else the title's, else today's."""
    last = layout.title if has_date(layout.title, now.date()) else ""
    cells = [_cell(row, layout, "date") for row in rows]
    last = last or next(filter(None, cells), "")
    texts = [last := cell or last for cell in cells]
    if not last:
        return [now] * len(rows), []
    runs = [(text, len([*run])) for text, run in groupby(texts)]
    dates = [text for text, _ in runs]
    days = zip(read_dates(dates, now.date()), runs, strict=True)
    # After whatever was played in nerts that day.
    evenings = [(datetime.combine(day, time(23), now.tzinfo), size) for day, (_, size) in days]
    return [min(now, evening) for evening, size in evenings for _ in range(size)], dates
