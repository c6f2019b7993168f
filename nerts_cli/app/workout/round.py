"""The workout's round: a game of one round, whose score sheet leads on to its lesson."""

from nerts_cli.app.activity import Context
from nerts_cli.app.game.activity import GameActivity, Opening, sum_up
from nerts_cli.app.game.setup import Setup
from nerts_cli.store.games import game_with_seed, has_played
from nerts_cli.store.progress import bookmarks


def workout_round(context: Context, seed: int) -> GameActivity:
    """Takes up the one that was begun earlier today, if any."""
    store = context.store
    begun, knows_the_table = game_with_seed(store, seed), has_played(store) or bookmarks(store)
    setup = Setup(seed, rounds=1, resume=begun is not None, game=begun, new=True)
    # Behind a screen, the review that the next step needs is made while the sheet is read.
    game = GameActivity(context, setup, sum_up if context.on_screen else None, "see its lesson")
    if game.state is Opening.WELCOME and knows_the_table:
        game.submit("")
    return game
