from typing import Annotated

import typer


def review(
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", help="Its number in `nerts history`; else the last."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Words instead of pictures.")] = False,
) -> None:
    """See what cost you most in a game, and step through it."""
    from dataclasses import replace

    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal.reports.review import show_review

    settings = load_settings()
    show_review(game, replace(settings, plain=plain or settings.plain), as_json)
