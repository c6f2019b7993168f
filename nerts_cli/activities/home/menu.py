"""What each key of the home screen opens. Each activity is imported only when it is chosen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nerts_cli.ui.activity import Activity, Context


def _workout(context: Context) -> Activity:
    from nerts_cli.activities.train.activity import WorkoutActivity

    return WorkoutActivity(context)


def _game(context: Context, ladder: bool = False) -> Activity:
    from nerts_cli.activities.play.activity import GameActivity
    from nerts_cli.activities.play.setup import Setup

    return GameActivity(context, Setup(ladder=ladder))


def _ladder(context: Context) -> Activity:
    return _game(context, ladder=True)


def _review(context: Context) -> Activity:
    from nerts_cli.activities.play.play_on import play_on
    from nerts_cli.activities.review.browser import ReviewBrowser
    from nerts_cli.activities.review.rounds import review_game
    from nerts_cli.coach.weighing import finish

    return ReviewBrowser(
        context, finish(review_game(context.store, None, context.progress)), play_on
    )


def _stats(context: Context) -> Activity:
    from nerts_cli.activities.home.page_viewer import PageViewer
    from nerts_cli.activities.stats.loading import load_stats
    from nerts_cli.activities.stats.pages import overview

    stats = load_stats(context.store, context.now(), context.settings.rules)
    return PageViewer(context, "stats", overview(stats))


def _daily(context: Context) -> Activity:
    from nerts_cli.activities.puzzle.daily import Daily

    return Daily(context)


def _deck(context: Context) -> Activity:
    from nerts_cli.activities.deck.activity import DeckActivity
    from nerts_cli.activities.deck.game import seated
    from nerts_cli.activities.play.setup import Setup

    return DeckActivity(context, seated(context, Setup()))


def _pad(context: Context) -> Activity:
    from nerts_cli.activities.score.activity import Pad

    return Pad(context)


def _people(context: Context) -> Activity:
    from nerts_cli.activities.home.page_viewer import PageViewer
    from nerts_cli.activities.people.known import at_real_table
    from nerts_cli.activities.people.page import ON_ONE_SCREEN, people_page
    from nerts_cli.store.sheets import load_sheets

    page = people_page(at_real_table(load_sheets(context.store)), ON_ONE_SCREEN)
    return PageViewer(context, "your people", page)


def _review_last_game(context: Context) -> Iterator[None]:
    from nerts_cli.activities.review.rounds import review_game

    yield from review_game(context.store, None, context.progress)


def _review_last_rounds(context: Context) -> Iterator[None]:
    from nerts_cli.activities.review.rounds import catch_up

    yield from catch_up(context)


class MenuItem(NamedTuple):
    """One choice on the home screen: its key, its command, and how to start it."""

    key: str
    command: str  # what follows `nerts`, to start the same from the shell
    does: str
    start: Callable[[Context], Activity] | None  # none for a command that runs by itself
    # The long work of `start`, to be done first and in slices, so that keys still respond.
    prepare: Callable[[Context], Iterator[None]] = lambda context: iter(())


TRAIN = MenuItem("t", "train", "today's workout", _workout, _review_last_rounds)
PLAY = MenuItem("p", "play", "race virtual rivals", _game)
LADDER = MenuItem("", "play --ladder", "climb the ladder", _ladder)
DECK = MenuItem("c", "deck", "race them with real cards", _deck)
MENU = (
    TRAIN,
    PLAY,
    DECK,
    MenuItem("d", "puzzle", "the three daily puzzles", _daily),
    MenuItem("r", "review", "review your last game", _review, _review_last_game),
    MenuItem("k", "score", "keep score at a real table", _pad),
    MenuItem("o", "host", "open a table for phones", None),
    MenuItem("f", "people", "how you stand with family", _people),
    MenuItem("s", "stats", "see your progress", _stats),
)
