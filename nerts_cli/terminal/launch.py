"""Opens the store, and runs an activity with the driver that suits the terminal."""

import os
import sys
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from nerts_cli.app.activity import Activity, Context
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings, load_settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import print_page, tell, warn
from nerts_cli.terminal.progress import progress
from nerts_cli.terminal.screen import first_frame

if TYPE_CHECKING:
    from nerts_cli.app.game.activity import GameActivity
    from nerts_cli.app.game.setup import Setup
    from nerts_cli.match.game import GameRecord

A = TypeVar("A", bound=Activity)


def has_screen() -> bool:
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def run(
    start: Callable[[Context], A],
    settings: Settings,
    drive: Callable[[A], None] | None = None,
    laid_out: bool = False,
) -> A:
    """Until it is done, input ends, or the player or the system interrupts. Then its farewell.

    `drive` takes the place of the usual drivers. `laid_out` keeps the farewell's columns in a pipe.
    """
    look = Look.detect(settings.ascii, settings.four_colour)
    on_screen = not drive and not settings.plain and has_screen()
    with open_store() as store:
        with progress(drawn=on_screen, tenths=False) as report:
            settings = replace(settings, ascii=look.ascii)
            activity = start(Context(store, settings, on_screen, progress=report))
        try:
            if not activity.done:
                (drive or partial(_drive, look=look))(activity)
        finally:
            activity.close()
        if page := activity.farewell():
            print_page(page, look, on_screen or (laid_out and not settings.plain))
        # A screen has gone, and taken its warnings with it.
        warn([*(activity.warnings if on_screen else ()), *store.take_warnings()])
    return activity


def practise(start: Callable[[Context], Activity], plain: bool) -> None:
    settings = load_settings()
    run(start, replace(settings, plain=plain or settings.plain))


def home() -> list[str]:
    """The arguments of the command that the player has picked, if any."""
    from nerts_cli.app.home import Home

    chosen = run(Home, load_settings(), laid_out=True).chosen
    return chosen.command.split() if chosen else []


def print_workout(plain: bool) -> None:
    import json

    from nerts_cli.app.workout.today import as_json, todays_workout

    settings = load_settings()
    with open_store() as store, progress(drawn=False, tenths=False) as report:
        workout = todays_workout(Context(store, settings, on_screen=False, progress=report))
    warn(store.take_warnings())
    print(json.dumps(as_json(workout, has_clock=not (plain or settings.plain))))


def play(settings: Settings, setup: "Setup", as_json: bool = False) -> None:
    from nerts_cli.app.game.activity import GameActivity

    def start(context: Context) -> "GameActivity":
        activity = GameActivity(context, setup, _sum_up, _open_review)
        if activity.passed_over:
            tell(f"This is a new game. `{_again(activity)} --resume` takes up your unfinished one.")
        elif not context.on_screen:
            hint = "" if activity.game.record.rung else " ? gives a hint,"
            tell(f"Enter turns the stock,{hint} and help lists the commands.")
        return activity

    if as_json:
        from nerts_cli.terminal.drivers.lines import run_json

        run(partial(GameActivity, setup=setup), settings, drive=run_json)
        return
    activity = run(start, settings)
    moved = any(played.has_moved(activity.seat) for played in activity.game.record.rounds)
    if moved and not activity.store.failures:
        resume = f"`{_again(activity)}{'' if activity.on_screen else ' --resume'}`"
        unfinished = f"Saved. {resume} takes the game up again."
        tell("`nerts review` shows what cost you points." if activity.game.over else unfinished)


def _again(activity: "GameActivity") -> str:
    return "nerts play --ladder" if activity.game.record.rung else "nerts play"


def _drive(activity: Activity, look: Look) -> None:
    if activity.on_screen:
        with first_frame(activity.frame(), look):
            from nerts_cli.terminal.drivers.live import LiveScreen

            LiveScreen(activity, look).run()
    else:
        from nerts_cli.terminal.drivers.lines import run_plain

        run_plain(activity, look)


def _sum_up(
    context: Context, game: int | None, record: "GameRecord"
) -> Generator[None, None, Sequence[str]]:
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.app.review.summary import summarise

    return summarise(context, game, record)


def _open_review(
    context: Context, game: int | None, record: "GameRecord", leave: Callable[[], None]
) -> Generator[None, None, Activity]:
    from nerts_cli.app.review.last_round import review_last_round

    return review_last_round(context, game, record, leave)
