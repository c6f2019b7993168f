from typing import Annotated

import typer

from nerts_cli.cli.puzzle import Plain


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
        from nerts_cli.app.lessons import card_page
        from nerts_cli.store.settings import load_settings
        from nerts_cli.terminal.look import Look
        from nerts_cli.terminal.printing import print_page

        settings = load_settings()
        drawn = not (plain or settings.plain)
        print_page(card_page(settings.rules), Look.detect(settings.ascii), drawn)
    elif page == STRATEGY:
        from nerts_cli.terminal.reports.strategy import show_strategy

        show_strategy(plain)
    else:
        from nerts_cli.app.lessons import Course
        from nerts_cli.terminal.launch import practise

        practise(lambda context: Course(context, lesson), plain)
