"""The list of games."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from nerts_cli.app.notices import when
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.climbing import ladder_rules
from nerts_cli.match.ladder import rung_at
from nerts_cli.match.record import REAL
from nerts_cli.match.viewer import VIEWER
from nerts_cli.store.history import GameSummary
from nerts_cli.terminal.printing import instructions, printable, report_console


def show_history(games: Sequence[GameSummary], has_earlier: bool) -> None:
    console = report_console()
    if not games:
        console.print(instructions("No games yet. Start one with `nerts play`."))
        return
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in ("game", "played", "rules", "level", "rivals", "rounds", "score", "result"):
        is_number = heading in ("game", "rivals", "rounds")
        table.add_column(heading, justify="right" if is_number else "left", overflow="fold")
    for game in games:
        theirs = game.totals[1:]
        table.add_row(
            Text(str(game.id), "cyan"),
            when(game.played),
            printable(game.rules.name) + ("+" if _has_switches(game) else ""),
            printable(game.level) if theirs else "-",
            str(len(theirs)),
            str(game.rounds),
            _score(game),
            _result(game),
        )
    console.print(table)
    keys = {
        "Score: you v the best rival.": any(" v " in _score(game) for game in games),
        "+ switches changed.": any(map(_has_switches, games)),
        "* assisted.": any(game.assisted for game in games),
        "t turn-based.": any(not game.live for game in games),
        "r real table.": any(game.table == REAL for game in games),
    }
    console.print()
    if legend := "  ".join(key for key, used in keys.items() if used):
        console.print(legend, style="dim")
    if reviewable := [game.id for game in games if game.rounds]:
        console.print(
            instructions(f"`nerts review {reviewable[-1]}` shows what cost you most in that game.")
        )
    if any(not game.finished for game in games):
        console.print(instructions("`nerts play --resume` goes on with the last open one."))
    if has_earlier:
        console.print(instructions(f"`nerts history --last {4 * len(games)}` lists earlier games."))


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
    return Text.assemble(result, (f" {marks}" if marks else "", "dim"))
