"""The workout's round: a game of one round, whose score sheet leads on to its lesson."""

from contextlib import suppress
from dataclasses import replace

from nerts_cli.app.activity import Context
from nerts_cli.app.game.activity import GameActivity, Opening, sum_up
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.people.known import load_people
from nerts_cli.errors import InputError
from nerts_cli.store.games import game_with_seed, has_played
from nerts_cli.store.progress import bookmarks


def workout_round(context: Context, seed: int, cards: int) -> GameActivity:
    """With so many Nerts cards each, if that is fewer than usual and every handicap allows it."""
    settings = context.settings
    if 0 < cards < settings.rules.nerts_size:
        short = replace(settings, rules=replace(settings.rules, nerts_size=cards))
        with suppress(InputError):
            return _round(replace(context, settings=short), seed)
    return _round(context, seed)


def _round(context: Context, seed: int) -> GameActivity:
    """Against the player's people, if any. It takes up the one that was begun earlier today."""
    store, company = context.store, tuple(load_people(context.store).company())
    begun, knows_the_table = game_with_seed(store, seed), has_played(store) or bookmarks(store)
    setup = Setup(seed, rounds=1, rivals=company, resume=begun is not None, game=begun, new=True)
    # Behind a screen, the review that the next step needs is made while the sheet is read.
    game = GameActivity(context, setup, sum_up if context.on_screen else None, "see its lesson")
    if game.state is Opening.WELCOME and knows_the_table:
        game.submit("")
    return game
