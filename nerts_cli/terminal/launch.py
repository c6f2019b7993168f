"""Opens the store, and runs an activity with the driver that suits the terminal."""

import os
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from nerts_cli.errors import InputError
from nerts_cli.store.settings import Settings, load_settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import print_page, tell, warn
from nerts_cli.terminal.progress import progress
from nerts_cli.terminal.screen import first_frame
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.activity import A, Activity, Context
from nerts_cli.ui.frame import Page
from nerts_cli.ui.stack import Stack

if TYPE_CHECKING:
    from nerts_cli.activities.play.setup import Setup


def has_screen() -> bool:
    """Whether input and output are a terminal that can show the full screen."""
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def run(
    start: Callable[[Context], A],
    settings: Settings,
    drive: Callable[[Stack], None] | None = None,
    print_farewell: Callable[[Page, Look], None] | None = None,
) -> A:
    """Runs an activity until it is done or interrupted or input ends, then prints its farewell.

    `drive` takes the place of the usual drivers. `print_farewell` is used only without a screen.
    """
    look = Look.detect(settings.ascii, settings.four_colour)
    on_screen = not drive and not settings.plain and has_screen()
    with opened_store() as store:
        with progress(drawn=on_screen, tenths=False) as report:
            settings = replace(settings, ascii=look.ascii)
            stack = Stack(first := start(Context(store, settings, on_screen, progress=report)))
        with closing(stack):
            if not stack.done:
                (drive or partial(_drive, look=look))(stack)
        if page := stack.first.farewell():
            print_farewell(page, look) if print_farewell and not on_screen else print_page(
                page, look, on_screen
            )
        if on_screen:  # the full screen has closed, and its warnings have gone with it
            warn(stack.warnings)
    return first


def practise(start: Callable[[Context], Activity], plain: bool) -> None:
    """Runs a training activity with the stored settings."""
    settings = load_settings()
    run(start, replace(settings, plain=plain or settings.plain))


def home() -> str:
    """Runs the home screen. Returns the command chosen there, if it must run by itself."""
    from nerts_cli.activities.home.activity import Home

    settings = load_settings()
    return run(Home, settings, print_farewell=partial(print_page, drawn=not settings.plain)).command


def print_workout(plain: bool) -> None:
    """Prints today's workout as JSON."""
    import json

    from nerts_cli.activities.train.today import as_json, todays_workout, with_round_settled

    settings = load_settings()
    has_clock = not (plain or settings.plain)
    with opened_store() as store, progress(drawn=False, tenths=False) as report:
        context = Context(store, settings, on_screen=False, progress=report)
        workout = with_round_settled(context, todays_workout(context), has_clock)
    print(json.dumps(as_json(workout, has_clock)))


def play(settings: Settings, setup: "Setup", as_json: bool = False) -> None:
    from nerts_cli.activities.play.activity import GameActivity

    def start(context: Context) -> Activity:
        activity = GameActivity(context, setup)
        if activity.passed_over:
            tell(f"This is a new game. `{activity.command} --resume` takes up your unfinished one.")
        elif not context.on_screen:
            hint = "" if activity.game.record.rung else " ? gives a hint,"
            tell(f"Enter turns the stock,{hint} and help lists the commands.")
        return activity

    if as_json:
        from nerts_cli.activities.play import json_output
        from nerts_cli.terminal.drivers.lines import run_json

        drive = partial(run_json, answer=json_output.answer)
        run(partial(json_output.start, setup=setup), settings, drive, lambda *_: None)
    else:  # standard output is for the game alone
        run(start, settings, print_farewell=lambda page, _: tell(page.heading))


def deck(settings: Settings, setup: "Setup", is_bare: bool, as_json: bool) -> None:
    """Runs `nerts deck`. `is_bare` means that no flag chose the rivals."""
    from nerts_cli.activities.deck import json_output
    from nerts_cli.activities.deck.activity import DeckActivity
    from nerts_cli.activities.deck.game import seated
    from nerts_cli.terminal.drivers.lines import run_json

    if not as_json and (settings.plain or not has_screen()):
        raise InputError(
            "`nerts deck` needs a full screen, since the rivals play while your hands are busy. "
            "Run it in a terminal without the `plain` setting, or give a script --json."
        )
    drive = partial(run_json, answer=json_output.answer) if as_json else None
    run(lambda c: DeckActivity(c, seated(c, setup, is_bare)), settings, drive, lambda *_: None)


def _drive(stack: Stack, look: Look) -> None:
    if stack.first.on_screen:
        with first_frame(stack.frame(), look):
            from nerts_cli.terminal.drivers.live import LiveScreen

            LiveScreen(stack, look).run()
    else:
        from nerts_cli.terminal.drivers.lines import run_plain

        run_plain(stack, look)
