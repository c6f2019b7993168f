"""What each key of the home screen opens. None of it is imported until then."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nerts_cli.app.activity import Activity, Context


def _workout(context: Context) -> Activity:
    from nerts_cli.app.workout.activity import WorkoutActivity

    return WorkoutActivity(context)


def _game(context: Context, ladder: bool = False) -> Activity:
    from nerts_cli.app.game.activity import GameActivity
    from nerts_cli.app.game.setup import Setup

    return GameActivity(context, Setup(ladder=ladder))


def _ladder(context: Context) -> Activity:
    return _game(context, ladder=True)


def _review(context: Context) -> Activity:
    from nerts_cli.app.game.play_on import play_on
    from nerts_cli.app.review.browser import Browser
    from nerts_cli.app.review.rounds import review_game
    from nerts_cli.coach.weighing import finish

    return Browser(context, finish(review_game(context.store, None, context.progress)), play_on)


def _stats(context: Context) -> Activity:
    from nerts_cli.app.reading import Reading
    from nerts_cli.app.stats.loading import load_stats
    from nerts_cli.app.stats.pages import overview

    stats = load_stats(context.store, context.now(), context.settings.rules)
    return Reading(context, "stats", overview(stats))


def _daily(context: Context) -> Activity:
    from nerts_cli.app.puzzles.daily import Daily

    return Daily(context)


def _deck(context: Context) -> Activity:
    from nerts_cli.app.deck.activity import DeckActivity
    from nerts_cli.app.deck.game import seated
    from nerts_cli.app.game.setup import Setup

    return DeckActivity(context, seated(context, Setup()))


def _pad(context: Context) -> Activity:
    from nerts_cli.app.pad.activity import Pad

    return Pad(context)


def _people(context: Context) -> Activity:
    from nerts_cli.app.people.known import at_real_table
    from nerts_cli.app.people.page import ON_ONE_SCREEN, people_page
    from nerts_cli.app.reading import Reading
    from nerts_cli.store.sheets import load_sheets

    page = people_page(at_real_table(load_sheets(context.store)), ON_ONE_SCREEN)
    return Reading(context, "your people", page)


def _review_last_game(context: Context) -> Iterator[None]:
    from nerts_cli.app.review.rounds import review_game

    yield from review_game(context.store, None, context.progress)


def _review_last_rounds(context: Context) -> Iterator[None]:
    from nerts_cli.app.review.rounds import catch_up

    yield from catch_up(context)


class Item(NamedTuple):
    key: str
    command: str  # what follows `nerts`, to start the same from the shell
    does: str
    start: Callable[[Context], Activity] | None  # none for a command that runs by itself
    # The long work of `start`, to be done first and in slices, so that the keys are still heard.
    prepare: Callable[[Context], Iterator[None]] = lambda context: iter(())


TRAIN = Item("t", "train", "today's workout", _workout, _review_last_rounds)
PLAY = Item("p", "play", "race virtual rivals", _game)
LADDER = Item("", "play --ladder", "climb the ladder", _ladder)
DECK = Item("c", "deck", "race them with real cards", _deck)
MENU = (
    TRAIN,
    PLAY,
    DECK,
    Item("d", "puzzle", "the three daily puzzles", _daily),
    Item("r", "review", "review your last game", _review, _review_last_game),
    Item("k", "score", "keep score at a real table", _pad),
    Item("o", "host", "open a table for phones", None),
    Item("f", "people", "how you stand with family", _people),
    Item("s", "stats", "see your progress", _stats),
)
