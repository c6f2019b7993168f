from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, tell_unused, with_rule_flags
from nerts_cli.errors import InputError


@with_rule_flags
def score(
    flags: RuleFlags,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME...]", help="Who is playing. You are me; Mum/Dad is a pair."),
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Take up the unfinished game.")] = False,
    sheet: Annotated[
        str | None, typer.Option(metavar="N", help="Open a sheet of the history, to correct it.")
    ] = None,
    file: Annotated[
        str | None, typer.Option("--from", metavar="FILE", help="Add a sheet that is kept as CSV.")
    ] = None,
    running: Annotated[
        bool | None, typer.Option(help="That file has running totals.", show_default=False)
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Line by line: for screen readers.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON object for each line.")] = False,
) -> None:
    """Keep score at a real table.

    \b
    nerts score me Mum Dad Sam     then a line a round: 27 3, 14 0, -2, 9 5
    nerts score                    the unfinished game, or the last players
    nerts score --from sheet.csv   a sheet from a spreadsheet
    """
    from dataclasses import replace

    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import pad

    if sum([bool(names), resume or sheet is not None, file is not None]) > 1:
        raise InputError("Give one of these: the players' names, --resume, --sheet or --from.")
    if running is not None and file is None:
        raise InputError("--running and --no-running are for a file: give it with --from.")
    settings = load_settings()
    settings = replace(settings, rules=chosen_rules(flags, settings), plain=plain or settings.plain)
    if file is not None:
        return pad.add_file(file, settings, running, as_json)
    if (resume := resume or sheet is not None) and flags:
        tell_unused("game", [f"--{flag}" for flag in flags])
    return pad.keep_score(settings, names or (), bool(flags), resume, sheet, as_json)
