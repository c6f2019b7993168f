from pathlib import Path
from typing import Annotated

import typer


def export(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="FILE", help="Where to write; otherwise standard output."),
    ] = None,
    csv: Annotated[
        bool, typer.Option("--csv", help="Only the finished rounds, for a spreadsheet.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write all your data as JSON lines, or your rounds as CSV."""
    from nerts_cli.terminal.reports.export import export_to

    path = None if file == Path("-") else file
    export_to(path, csv or (path is not None and path.suffix.lower() == ".csv"), force)
