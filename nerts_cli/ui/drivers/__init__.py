"""Ways to run an `Activity`: `live` on the full screen, `plain` line by line."""

import os
import sys

from nerts_cli.ui.activity import Activity
from nerts_cli.ui.look import Look


def has_screen() -> bool:
    """Whether a full screen is possible. Ask before `run` if the activity needs to know."""
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def run(activity: Activity, look: Look, plain: bool = False) -> None:
    """Runs `activity` until it is done, input ends, or the player or the system interrupts."""
    if plain or not has_screen():
        from nerts_cli.ui.drivers.plain import run_plain

        run_plain(activity, look)
    else:
        from nerts_cli.ui.drivers.live import LiveScreen

        LiveScreen(activity, look).run()
