import typer


def stats() -> None:
    """Chart your progress, and name the one thing to practise next."""
    from datetime import datetime

    from nerts_cli.store.database import open_store
    from nerts_cli.store.reviews.stats import load_stats
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal.look import Look
    from nerts_cli.terminal.printing import warn
    from nerts_cli.terminal.reports.stats import show_stats

    settings = load_settings()
    with open_store() as store:
        found = load_stats(store, datetime.now().astimezone())
    warn(store.take_warnings())
    if store.failures:
        raise typer.Exit(1)
    show_stats(found, Look.detect(settings.ascii), drawn=not settings.plain)
