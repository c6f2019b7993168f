"""`nerts people`, with `rename` and `forget`."""

from typing import Annotated

import typer

app = typer.Typer(help="See how you stand against the people you play.")


@app.callback(invoke_without_command=True)
def people(
    context: typer.Context,
    plain: Annotated[bool, typer.Option("--plain", help="Sentences instead of a table.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    if context.invoked_subcommand is None:
        from nerts_cli.terminal.reports.people import show_people

        show_people(plain, as_json)


@app.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
) -> None:
    """Change a name on every sheet, or merge two."""
    from nerts_cli.app.people import editing
    from nerts_cli.terminal.reports.people import edit

    edit(lambda store: editing.rename(store, old, new))


@app.command()
def forget(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Take a name off every sheet."""
    from nerts_cli.terminal.reports import people

    people.forget(name)
