"""`nerts puzzle`. On its own it is `nerts puzzle daily`."""

from typing import Annotated

import typer

from nerts_cli.cli.tools import mine
from nerts_cli.errors import InputError

Plain = Annotated[bool, typer.Option("--plain", help="Line by line: for screen readers.")]
# Taken only so that it can be told why it cannot be had.
NotPlain = Annotated[bool, typer.Option("--plain", hidden=True)]
Date = Annotated[
    str | None,
    typer.Option("--date", metavar="YYYY-MM-DD", help="A past day, which earns no streak."),
]


def _themes(incomplete: str) -> list[str]:
    from nerts_cli.training.puzzles import shipped

    return [theme.value for theme in shipped().themes() if theme.startswith(incomplete)]


def _patterns(incomplete: str) -> list[str]:
    from nerts_cli.coach.patterns import Pattern

    return [pattern.value for pattern in Pattern if pattern.startswith(incomplete)]


PatternName = Annotated[
    str | None,
    typer.Option(
        "--pattern",
        metavar="NAME",
        help="The one to work on, such as merge.",
        autocompletion=_patterns,
    ),
]


def daily(date: Date = None, plain: Plain = False) -> None:
    """Today's three: an easy combination, a hard one and a judgement."""
    from nerts_cli.activities.puzzle.daily import Daily
    from nerts_cli.terminal.launch import practise
    from nerts_cli.training.days import playable_day

    practise(lambda context: Daily(context, playable_day(date, context.now().date())), plain)


def drill(
    theme: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this one, such as merge.", autocompletion=_themes),
    ] = None,
    plain: Plain = False,
) -> None:
    """Your mistakes, and new puzzles near your rating."""
    from nerts_cli.activities.puzzle.drill import Drill
    from nerts_cli.activities.stats.loading import load_recent_losses
    from nerts_cli.terminal.launch import practise
    from nerts_cli.training.mistakes import drill_odds

    practise(
        lambda context: Drill(context, theme, drill_odds(load_recent_losses(context.store))), plain
    )


def mistakes(plain: Plain = False) -> None:
    """Clear mistakes from your own latest rounds."""
    from nerts_cli.activities.puzzle.mistakes import Mistakes
    from nerts_cli.terminal.launch import practise

    practise(Mistakes, plain)


def rush(plain: Plain = False) -> None:
    """As many as you can in three minutes, each harder than the last."""
    from nerts_cli.activities.puzzle.rush import Rush
    from nerts_cli.terminal.launch import practise

    practise(Rush, plain)


def spot(pattern: PatternName = None, plain: Plain = False) -> None:
    """See the play at a glance, for a minute."""
    _see("spot", pattern, plain)


def flip(pattern: PatternName = None, plain: NotPlain = False) -> None:
    """Go through your stock, and stop on each card that plays."""
    _see("flip", pattern, plain)


def watch(pattern: PatternName = None, plain: NotPlain = False) -> None:
    """Rivals build: play the moment that your card's place opens."""
    _see("watch", pattern, plain)


def _see(name: str, pattern: str | None, plain: bool) -> None:
    from nerts_cli.activities.seeing.activity import seeing_drill
    from nerts_cli.terminal.launch import practise

    practise(lambda context: seeing_drill(context, name, pattern), plain)


def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="As `help` gives it in a puzzle.")],
    plain: Plain = False,
) -> None:
    """Solve one puzzle, by its id."""
    import sys

    from nerts_cli.activities.puzzle.show import OnePuzzle
    from nerts_cli.terminal.launch import practise

    practise(lambda context: OnePuzzle(context, name, can_ask=sys.stdin.isatty()), plain)


def export(
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Only that day's three.")
    ] = None,
) -> None:
    """Write every puzzle, with its answer, as JSON lines."""
    import datetime
    import json

    from nerts_cli.training import puzzles
    from nerts_cli.training.days import daily_date
    from nerts_cli.training.puzzles.export import as_json

    catalogue = puzzles.shipped()
    day = None if date is None else daily_date(date, datetime.date.today())
    for name in puzzles.daily(day) if day else catalogue.entries:
        typer.echo(json.dumps(as_json(catalogue.find(name))))


app = typer.Typer(help="Solve the daily puzzles, and drill when to empty a work pile.")


@app.callback(invoke_without_command=True)
def _today(context: typer.Context, date: Date = None, plain: Plain = False) -> None:
    if context.invoked_subcommand is None:
        daily(date, plain)
    elif plain or date is not None:
        raise InputError(
            f"Put options after the command: nerts puzzle {context.invoked_subcommand} ..."
        )


for _command in (daily, drill, mistakes, rush, spot, flip, watch, show, export, mine):
    app.command()(_command)
