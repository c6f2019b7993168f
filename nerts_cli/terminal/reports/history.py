"""Prints `nerts history`: the list of games and score sheets."""

import heapq
from collections.abc import Mapping, Sequence
from datetime import datetime

from rich.table import Table
from rich.text import Text

from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.ladder import rung_at
from nerts_cli.match.ladder_match import ladder_rules
from nerts_cli.match.record import HOSTED, REAL
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.rules import format_switches
from nerts_cli.people.sheet import Sheet
from nerts_cli.store.history import GameSummary
from nerts_cli.terminal.printing import instructions, printable, report_console
from nerts_cli.ui.words.notices import when

_HEADINGS = ("game", "played", "rules", "level", "rivals", "rounds", "score", "result")


def show_history(stored: Sequence[GameSummary], sheets: Mapping[str, Sheet], last: int) -> None:
    """Prints the `last` few of the games and the score sheets, in one table."""
    console = report_console()

    def played(each: GameSummary | str) -> datetime:
        return sheets[each].rounds[-1].played if isinstance(each, str) else each.played

    kinds: tuple[Sequence[GameSummary | str], ...] = (stored, sorted(sheets, key=played))
    every = [*heapq.merge(*kinds, key=played)]
    if not (shown := every[-last:]):
        console.print(instructions("No games yet. Start one with `nerts play`."))
        return
    games = [each for each in shown if isinstance(each, GameSummary)]
    numbers = [each for each in shown if isinstance(each, str)]
    of_pad = [number for number in numbers if sheets[number].is_for_pad]
    is_named = bool(numbers) or any(map(_company, games))
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in _HEADINGS:
        table.add_column(
            "against" if is_named and heading == "level" else heading,
            justify="right" if heading in ("game", "rivals", "rounds") else "left",
            overflow="fold",
            no_wrap=is_named and heading != "level",
        )
    for each in shown:
        table.add_row(*(_sheet_row(each, sheets[each]) if isinstance(each, str) else _row(each)))
    console.print(table)
    keys = {
        "Score: you v the best rival.": numbers or any(" v " in _score(game) for game in games),
        "s real cards.": numbers,
        "d played in nerts deck.": len(of_pad) < len(numbers),
        "+ switches changed.": any(map(_has_switches, games))
        or any(format_switches(sheets[number].rules) for number in numbers),
        "* assisted.": any(game.assisted for game in games),
        "t turn-based.": any(not game.live for game in games),
        "h hosted.": any(game.level == HOSTED for game in games),
        "r real table.": any(game.table == REAL for game in games),
    }
    console.print()
    if legend := "  ".join(key for key, used in keys.items() if used):
        console.print(legend, style="dim")
    if reviewable := [game.id for game in games if game.rounds]:
        console.print(
            instructions(f"`nerts review {reviewable[-1]}` shows what cost you most in that game.")
        )
    if any(not game.finished and game.level != HOSTED for game in games):
        console.print(instructions("`nerts play --resume` goes on with the last open one."))
    if of_pad:
        console.print(instructions(f"`nerts score --sheet {of_pad[-1]}` opens that score sheet."))
    if len(every) > last:
        console.print(instructions(f"`nerts history --last {4 * last}` lists earlier games."))


def _row(game: GameSummary) -> tuple[str | Text, ...]:
    rivals = len(game.totals) - 1
    return (
        Text(str(game.id), "cyan"),
        when(game.played),
        printable(game.rules.name) + ("+" if _has_switches(game) else ""),
        Text(printable(_company(game) or game.level) if rivals else "-"),
        str(rivals),
        str(game.rounds),
        _score(game),
        _result(game),
    )


def _sheet_row(number: str, sheet: Sheet) -> tuple[str | Text, ...]:
    """Returns a score sheet's row. Under first-out, the score is in games won."""
    theirs, score = sheet.totals(), "-"
    is_over = sheet.winner or sheet.rules.first_out or not sheet.is_for_pad
    result = Text("done") if is_over else Text("open", "yellow")
    if sheet.mine:
        mine, best = theirs.pop(sheet.mine), max(theirs.values())
        score = f"{mine} v {best}"
        result = _place(mine, [*theirs.values()]) if is_over else result
    return (
        Text(number, "cyan"),
        when(sheet.rounds[-1].played.astimezone()),
        sheet.rules.name + ("+" if format_switches(sheet.rules) else ""),
        Text(printable(", ".join(theirs))),
        str(len(theirs)),
        str(len(sheet.rounds)),
        score,
        Text.assemble(result, ("" if sheet.is_for_pad else " d", "dim")),
    )


def _place(mine: int, theirs: Sequence[int]) -> Text:
    """Returns the player's result: a place such as 2nd, if they beat somebody but did not win."""
    if not (above := sum(total > mine for total in theirs)):
        return Text("tied") if mine in theirs else Text("won", "green")
    place = {1: "2nd", 2: "3rd"}.get(above, f"{above + 1}th")
    return Text(place if mine > min(theirs) else "lost")


def _company(game: GameSummary) -> str:
    return "" if rung_at(game.level) else ", ".join(game.company)


def _has_switches(game: GameSummary) -> bool:
    preset = PRESETS[game.rules.name]
    rung = rung_at(game.level)
    return game.rules != (ladder_rules(preset, rung) if rung else preset)


def _score(game: GameSummary) -> str:
    mine, *theirs = game.totals
    if game.rules.first_out or not game.rounds:
        return "-"
    return f"{mine} v {max(theirs)}" if theirs else str(mine)


def _result(game: GameSummary) -> Text:
    if not game.finished:
        result = Text("open", "yellow")
    elif len(game.totals) == 1:
        result = Text("done")
    elif game.winner == VIEWER:
        result = Text("won", "green")
    else:
        result = Text("tied" if game.totals[VIEWER] == max(game.totals) else "lost")
    marks = "*" * game.assisted + "t" * (not game.live) + "r" * (game.table == REAL)
    marks += "h" * (game.level == HOSTED)
    return Text.assemble(result, (f" {marks}" if marks else "", "dim"))
