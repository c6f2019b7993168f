from typing import Annotated

import typer

from nerts_cli.errors import InputError


def stats(
    detail: Annotated[
        bool, typer.Option("--detail", help="Every kind of round, level and theme, with charts.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Sentences instead of charts.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """See whether you are getting better, and at what."""
    from datetime import datetime

    from nerts_cli.store.database import open_store
    from nerts_cli.store.reviews.stats import load_stats
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal.look import Look
    from nerts_cli.terminal.printing import warn
    from nerts_cli.terminal.reports.stats import show_json, show_overview
    from nerts_cli.terminal.reports.stats_detail import show_detail

    if detail and as_json:
        raise InputError("--detail has no JSON. `nerts export` writes every round and attempt.")
    settings = load_settings()
    with open_store() as store:
        found = load_stats(store, datetime.now().astimezone())
    warn(store.take_warnings())
    if store.failures:
        raise typer.Exit(1)
    if as_json:
        show_json(found)
    else:
        show = show_detail if detail else show_overview
        show(found, Look.detect(settings.ascii), drawn=not (plain or settings.plain))
