from typing import Annotated

import typer

from nerts_cli.errors import InputError


def stats(
    detail: Annotated[
        bool, typer.Option("--detail", help="Every kind of round, level, habit and theme.")
    ] = False,
    plain: Annotated[bool, typer.Option("--plain", help="Sentences instead of charts.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """See whether you are getting better, and at what."""
    import json
    from datetime import datetime

    from nerts_cli.app.stats import pages, script
    from nerts_cli.app.stats.loading import load_stats
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal.look import Look
    from nerts_cli.terminal.reports.stats import show_stats
    from nerts_cli.terminal.sitting import sitting

    if detail and as_json:
        raise InputError("--detail has no JSON. `nerts export` writes every round and attempt.")
    settings = load_settings()
    with sitting() as store:
        found = load_stats(store, datetime.now().astimezone(), settings.rules)
    if store.failures:
        raise typer.Exit(1)
    if as_json:
        print(json.dumps(script.as_json(found)))
    else:
        page = pages.detail(found) if detail else pages.overview(found)
        show_stats(page, Look.detect(settings.ascii), drawn=not (plain or settings.plain))
