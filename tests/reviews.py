"""Rounds with a known mistake in them, and quick reviews."""

from nerts_cli.coach.review import suspects
from nerts_cli.coach.review.focus import HABIT_ROUNDS
from nerts_cli.coach.review.hints import Hints
from nerts_cli.coach.review.moments import moments_of, seen_tables
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import Level
from nerts_cli.store.database import open_store
from nerts_cli.store.saving import start_game
from tests.match.rounds import enter, game_of
from tests.store.commands import nerts

PLAYOUTS = 6000
# The rivals are as quick as the player, but their moves land only when a test runs the clock.
IN_TURNS = Pacing.solo(Level("test", "steady", 3000), live=False)
LIVE = Pacing.solo(IN_TURNS.level, live=True)
# K♦ has no place until pile 1 moves onto pile 4, and no card that the stock turns up fits anywhere.
MERGE = (
    "rivals: 3; nerts: KD +8; piles: 6S 5D 4C / QH JC / TC / 8C 7H;"
    " stock: AS AC KS  AH AD KC  3H 3D KH  TH TD QS  9H 9D QC  6C 2S QD  2C 2H JS  2D 3S 9S"
    " 3C 4S 9C  4H 4D 8S  5S 5C 7S"
)
WASTED_SPACE = "rivals: 3; nerts: 9D +5; waste: 4S +20; piles: - / QH JC / 2S / 8C 7H"


def scripted(position, *lines, pacing=IN_TURNS, **how):
    """A game whose player has typed these lines while the rivals stood still."""
    game = game_of(position, pacing=pacing, **how)
    for line in lines:
        enter(game.round, line)
        game.round.record.clock_ms += 1500
    return game


def neglected(turns=30, **how):
    """The merge is passed over for so many turns."""
    return scripted(MERGE, *["turn"] * turns, **how)


def review_of(game, playouts=PLAYOUTS, totals=()):
    return finish(review_round(game.round.record, 0, totals, playouts))


def moments_in(played, totals=()):
    return moments_of(played, 0, finish(seen_tables(played, 0, totals)))


def suspects_in(played, totals=(), screening=300):
    """Each suspect that no hint gave, however little it cost."""
    hints = Hints()
    found = finish(suspects.suspects_of(moments_in(played, totals), hints, screening))
    return [each for each in found if not finish(hints.any_gave(each.possible_hints))]


def idle_out(game):
    """The rivals finish the round by themselves."""
    game.round.advance_to(game.round.record.clock_ms + 600_000)
    assert game.round.over
    return game


def keep(game):
    """Stores a game, and returns its id."""
    with open_store() as store:
        saved = start_game(store, game.record)
        saved.close()
    return saved.id


def keep_a_habit(**how):
    """Stores and reviews a game for each of the rounds that it takes to show a habit."""
    for _ in range(HABIT_ROUNDS):
        nerts("review", keep(idle_out(neglected(**how))))
