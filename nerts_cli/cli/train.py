from typing import Annotated

import typer

from nerts_cli.cli.puzzle import Plain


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
        from nerts_cli.app.workout.activity import WorkoutActivity

        launch.practise(WorkoutActivity, plain)
