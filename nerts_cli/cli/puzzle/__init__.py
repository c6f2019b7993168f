"""`nerts puzzle`. On its own it is `nerts puzzle daily`."""

import typer

from nerts_cli.cli.puzzle.mine import mine
from nerts_cli.cli.puzzle.mistakes import mistakes
from nerts_cli.cli.puzzle.modes import Date, Plain, daily, drill, export, rush, show, spot
from nerts_cli.errors import InputError

app = typer.Typer(help="Solve the daily puzzles, and drill when to empty a work pile.")


@app.callback(invoke_without_command=True)
def _today(context: typer.Context, date: Date = None, plain: Plain = False) -> None:
    if context.invoked_subcommand is None:
        daily(date, plain)
    elif plain or date is not None:
        raise InputError(
            f"Put options after the command: nerts puzzle {context.invoked_subcommand} ..."
        )


for _command in (daily, drill, mistakes, rush, spot, show, export, mine):
    app.command()(_command)
