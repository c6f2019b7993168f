"""`nerts score` and `nerts people`."""

from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, tell_unused, with_rule_flags
from nerts_cli.errors import InputError

people_app = typer.Typer(help="See how you stand against the people you play.")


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
    replaces: Annotated[
        str | None,
        typer.Option("--replace", metavar="SHEET", help="That file replaces a sheet, such as s3."),
    ] = None,
    is_new: Annotated[
        bool, typer.Option("--new", help="That file is another sheet, whatever it resembles.")
    ] = False,
    delete: Annotated[
        str | None, typer.Option(metavar="SHEET", help="Remove a sheet of the history.")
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

    from nerts_cli.activities.score.from_file import SheetFile
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import pad

    if sum([bool(names), resume or sheet is not None, file is not None, delete is not None]) > 1:
        raise InputError(
            "Give one of these: the players' names, --resume, --sheet, --from or --delete."
        )
    if file is None and (running is not None or replaces is not None or is_new):
        raise InputError("--running, --replace and --new are for a file: give it with --from.")
    if replaces is not None and is_new:
        raise InputError("Give --replace or --new, not both.")
    if delete is not None:
        return pad.delete(delete, as_json)
    settings = load_settings()
    settings = replace(settings, rules=chosen_rules(flags, settings), plain=plain or settings.plain)
    if file is not None:
        return pad.read_file(SheetFile(file, running, replaces, is_new), settings, as_json)
    if (resume := resume or sheet is not None) and flags:
        tell_unused("game", [f"--{flag}" for flag in flags])
    return pad.keep_score(settings, names or (), bool(flags), resume, sheet, as_json)


@people_app.callback(invoke_without_command=True)
def people(
    context: typer.Context,
    plain: Annotated[bool, typer.Option("--plain", help="Sentences instead of a table.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    if context.invoked_subcommand is None:
        from nerts_cli.terminal.reports.people import show_people

        show_people(plain, as_json)


@people_app.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    """Change a name on every sheet, or merge two."""
    from nerts_cli.activities.people import editing
    from nerts_cli.terminal.reports.people import edit

    edit(lambda store: editing.rename(store, old, new))


@people_app.command()
def forget(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Take a name off every sheet."""
    from nerts_cli.terminal.reports import people

    people.forget(name)
