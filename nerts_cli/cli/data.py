"""`nerts history`, `export`, `import` and `restore`."""

from pathlib import Path
from typing import Annotated

import typer


def history(
    last: Annotated[
        int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many games to list.")
    ] = 15,
) -> None:
    """List your games."""
    from nerts_cli.store.history import latest_games
    from nerts_cli.store.sheets import load_sheets, numbered
    from nerts_cli.terminal.reports.history import show_history
    from nerts_cli.terminal.store import opened_store

    with opened_store() as store:
        games, sheets = latest_games(store, last + 1), numbered(load_sheets(store))
    if store.failures:
        raise typer.Exit(1)
    show_history(games, sheets, last)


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


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="What `nerts export` wrote, or a nerts.db.")
    ],
) -> None:
    """Add the history in an export, or in another nerts.db, to yours."""
    from nerts_cli.terminal.reports.importing import import_from

    import_from(file)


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
