from pathlib import Path
from typing import Annotated

import typer


def restore(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="A backup, a nerts.db or an export, to go back to."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="List the backups as JSON.")] = False,
) -> None:
    """List the backups of your history, or put one back."""
    from nerts_cli.terminal.reports.backups import list_backups
    from nerts_cli.terminal.reports.importing import restore_from

    if file:
        restore_from(file, aside=as_json)
    if as_json or not file:
        list_backups(as_json)
