from typing import Annotated

import typer

Plain = Annotated[bool, typer.Option("--plain", help="Line by line: for screen readers.")]
Date = Annotated[
    str | None,
    typer.Option("--date", metavar="YYYY-MM-DD", help="A past day, which earns no streak."),
]


def _themes(incomplete: str) -> list[str]:
    from nerts_cli.training.puzzles import shipped

    return [theme.value for theme in shipped().themes() if theme.startswith(incomplete)]


def daily(date: Date = None, plain: Plain = False) -> None:
    """Today's three: an easy combination, a hard one and a judgement."""
    from nerts_cli.ui.puzzles.daily import Daily
    from nerts_cli.ui.puzzles.desk import sit_down

    sit_down(lambda desk: Daily(desk, date), plain)


def drill(
    theme: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this one, such as merge.", autocompletion=_themes),
    ] = None,
    plain: Plain = False,
) -> None:
    """Puzzles near your rating, leaning to your weak themes."""
    from nerts_cli.store.reviews.stats import recent_account
    from nerts_cli.training.mistakes import drill_odds
    from nerts_cli.ui.puzzles.desk import sit_down
    from nerts_cli.ui.puzzles.drill import Drill

    sit_down(lambda desk: Drill(desk, theme, drill_odds(recent_account(desk.store))), plain)


def rush(plain: Plain = False) -> None:
    """As many as you can in three minutes, each harder than the last."""
    from nerts_cli.ui.puzzles.desk import sit_down
    from nerts_cli.ui.puzzles.rush import Rush

    sit_down(Rush, plain)


def spot(plain: Plain = False) -> None:
    """See the play at a glance, against the clock."""
    from nerts_cli.ui.puzzles.desk import sit_down
    from nerts_cli.ui.puzzles.spot import Spotting

    sit_down(Spotting, plain)


def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="As in a puzzle's title.")],
    plain: Plain = False,
) -> None:
    """Solve one puzzle, by its id."""
    import sys

    from nerts_cli.ui.puzzles.desk import sit_down
    from nerts_cli.ui.puzzles.show import Show

    sit_down(lambda desk: Show(desk, name, can_ask=sys.stdin.isatty()), plain)


def export(
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Only that day's three.")
    ] = None,
) -> None:
    """Write every puzzle, with its answer, as JSON lines."""
    import datetime
    import json

    from nerts_cli.training import puzzles
    from nerts_cli.training.dates import parse_date

    catalogue = puzzles.shipped()
    day = None if date is None else parse_date(date, datetime.date.today())
    for name in puzzles.daily(day) if day else catalogue.entries:
        typer.echo(json.dumps(catalogue.find(name).export()))
