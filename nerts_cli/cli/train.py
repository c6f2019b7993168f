"""`nerts train`, `learn`, `review` and `stats`."""

from typing import Annotated

import typer

from nerts_cli.cli.puzzle import Plain
from nerts_cli.errors import InputError


def train(
    plain: Plain = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the steps, and run nothing.")
    ] = False,
) -> None:
    """Today's workout: ten minutes, aimed at what costs you most."""
    from nerts_cli.terminal import launch

    if as_json:
        launch.print_workout(plain)
    else:
        from nerts_cli.activities.train.activity import WorkoutActivity

        launch.practise(WorkoutActivity, plain)


def _lessons(incomplete: str) -> list[str]:
    from nerts_cli.training.lessons import CARD, LESSONS, STRATEGY

    names = [*(lesson.name for lesson in LESSONS), CARD, STRATEGY]
    return [name for name in names if name.startswith(incomplete)]


def learn(
    lesson: Annotated[
        str | None,
        typer.Argument(
            metavar="[LESSON]",
            help="A name or number; card, for the habits that win; or strategy, for their worth.",
            autocompletion=_lessons,
        ),
    ] = None,
    plain: Plain = False,
) -> None:
    """Learn the game by playing nine short lessons."""
    from nerts_cli.training.lessons import CARD, STRATEGY

    page = lesson and lesson.strip().lower()
    if page == CARD:
        from nerts_cli.activities.learn import card_page
        from nerts_cli.store.settings import load_settings
        from nerts_cli.terminal.look import Look
        from nerts_cli.terminal.printing import print_page

        settings = load_settings()
        drawn = not (plain or settings.plain)
        print_page(card_page(settings.rules), Look.detect(settings.ascii), drawn)
    elif page == STRATEGY:
        from nerts_cli.terminal.reports.guides import show_strategy

        show_strategy(plain)
    else:
        from nerts_cli.activities.learn import LearnActivity
        from nerts_cli.terminal.launch import practise

        practise(lambda context: LearnActivity(context, lesson), plain)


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

    from nerts_cli.activities.stats import json_output, pages
    from nerts_cli.activities.stats.loading import load_stats
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal.look import Look
    from nerts_cli.terminal.printing import show_stats
    from nerts_cli.terminal.store import opened_store

    if detail and as_json:
        raise InputError("--detail has no JSON. `nerts export` writes every round and attempt.")
    settings = load_settings()
    with opened_store() as store:
        found = load_stats(store, datetime.now().astimezone(), settings.rules)
    if store.failures:
        raise typer.Exit(1)
    if as_json:
        print(json.dumps(json_output.as_json(found)))
    else:
        page = pages.detail(found) if detail else pages.overview(found)
        show_stats(page, Look.detect(settings.ascii), drawn=not (plain or settings.plain))
