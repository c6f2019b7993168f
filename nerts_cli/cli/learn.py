from typing import Annotated

import typer

from nerts_cli.cli.puzzle import Plain


def _lessons(incomplete: str) -> list[str]:
    from nerts_cli.training.lessons import LESSONS, STRATEGY

    names = [*(lesson.name for lesson in LESSONS), STRATEGY]
    return [name for name in names if name.startswith(incomplete)]


def learn(
    lesson: Annotated[
        str | None,
        typer.Argument(
            metavar="[LESSON]",
            help="A name or number; or strategy, for what each habit is worth.",
            autocompletion=_lessons,
        ),
    ] = None,
    plain: Plain = False,
) -> None:
    """Learn the game by playing eight short lessons."""
    from nerts_cli.training.lessons import STRATEGY

    if lesson and lesson.strip().lower() == STRATEGY:
        from nerts_cli.terminal.reports.strategy import show_strategy

        show_strategy(plain)
    else:
        from nerts_cli.app.lessons import Course
        from nerts_cli.terminal.launch import practise

        practise(lambda context: Course(context, lesson), plain)
