"""Opens the store, and runs a sitting with the driver that suits it."""

import sys
from collections.abc import Generator
from contextlib import suppress
from functools import partial

from nerts_cli.store.database import open_store
from nerts_cli.ui.drivers import has_screen, run
from nerts_cli.ui.game.activity import GameActivity
from nerts_cli.ui.game.setup import Setup
from nerts_cli.ui.game.sitting import Sitting, has_moved
from nerts_cli.ui.look import Look


def launch(setup: Setup, as_json: bool) -> None:
    settings = setup.settings
    on_screen = not as_json and not settings.plain and has_screen()
    with open_store() as store:
        sitting = Sitting(store, setup, on_screen)
        activity = GameActivity(
            sitting, on_screen, None if as_json else partial(_sum_up, sitting, on_screen)
        )
        if as_json:
            from nerts_cli.ui.game.script import run_json

            run_json(activity)
            return
        if sitting.could_resume and not sitting.resumed:
            _tell("This is a new game. `nerts play --resume` takes up your unfinished one.")
        elif not on_screen:
            _tell("Enter turns the stock, ? gives a hint, and help lists the commands.")
        look = Look.detect(settings.ascii, settings.four_colour)
        run(activity, look, plain=not on_screen)
        for warning in sitting.warned if on_screen else ():  # the screen that showed it has gone
            _tell(f"nerts: {look.safe(warning)}")
        if has_moved(sitting.game.record) and not store.failures:
            resume = "`nerts play`" if on_screen else "`nerts play --resume`"
            unfinished = f"Saved. {resume} takes the game up again."
            _tell("`nerts review` shows what cost you points." if sitting.game.over else unfinished)


def _sum_up(sitting: Sitting, on_screen: bool, _: object) -> Generator[None, None, list[str]]:
    # Imported here, because the review is not needed until a round is over.
    from nerts_cli.ui.review.summary import summarise

    return (yield from summarise(sitting.store, sitting.game_id, sitting.game.record, on_screen))


def _tell(message: str) -> None:
    with suppress(OSError):  # the terminal may have closed
        print(message, file=sys.stderr, flush=True)
