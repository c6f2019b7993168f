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
    from nerts_cli.terminal.sitting import sitting

    with sitting() as store:
        games, sheets = latest_games(store, last + 1), numbered(load_sheets(store))
    if store.failures:
        raise typer.Exit(1)
    show_history(games, sheets, last)
