"""The review and the tutor blame no move that a hint gave, and offer nothing but the hint."""

from dataclasses import replace
from random import Random

import pytest

from nerts_cli.activities.review.rounds import rounds_to_review
from nerts_cli.coach.advice import advise
from nerts_cli.coach.choosing import Chooser, Decision
from nerts_cli.coach.plans import list_plans
from nerts_cli.coach.review import hints, suspects
from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.review.moments import MOST_TABLES_A_MOVE
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.tutor import RoundWatcher
from nerts_cli.coach.weighing import Gap, finish
from nerts_cli.engine.moves import TURN, duration_ms
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.notation.commands import format_move
from nerts_cli.notation.positions import format_position, parse_position
from tests.benchmarks.review import play
from tests.match.rounds import dealt_game, enter
from tests.players import Player
from tests.reviews import LIVE, MERGE, moments_in, scripted, suspects_in

pytestmark = pytest.mark.many_playouts


def follow(round, chooser, recall, dice, most=400):
    """Asks at any time, and plays each plan to its end, while live rivals play on meanwhile."""
    record = round.record

    def dawdle(move):
        if record.live:
            round.advance_to(record.clock_ms + dice.randrange(duration_ms(move, 3000)))

    for _ in range(most):
        dawdle(TURN)
        if round.over:
            return
        for move in finish(chooser(recall=recall).choose(round.view(0, recall))).plan.moves:
            dawdle(move)
            if round.over or not is_open(round.view(0), [move]):
                break
            round.submit(0, move)
            if not record.live:
                round.spend(0, [move])


def assert_blameless(game):
    for subject in rounds_to_review(game.record, 1, 0):
        review = finish(review_round(subject.played, 0, subject.totals, playouts=100))
        assert review.judgement.decisions and not review.findings
        assert review.loss == 0 and not Losses.of(review).habits()
        assert review.spaces_made == review.spaces_due


class Whim(Chooser):
    """A hint that turns on every detail of its view, the paces and the memory of cards too."""

    def choose(self, view):
        yield
        return Decision(
            Random(f"{format_position(view)}{self.recall}").choice(list_plans(view)), ()
        )


def ruinous(*_):
    yield
    return Gap(99, 0)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize("live", [False, True])
def test_whatever_the_hint_says_it_is_never_faulted(monkeypatch, live, recall):
    monkeypatch.setattr(hints, "Chooser", Whim)
    for module in (hints, suspects):
        monkeypatch.setattr(module, "contenders", lambda view, recall=False: list_plans(view))
    monkeypatch.setattr(suspects.Suspect, "cost", ruinous)
    for seed, preset in enumerate(PRESETS):
        pacing = Pacing.solo(LEVELS["medium"], live)
        game = dealt_game(seed, 2 + seed, PRESETS[preset], pacing)
        follow(game.round, Whim, recall, Random(seed), most=30)
        played, totals = game.round.record, game.round.view(0).totals
        assert not finish(review_round(played, 0, totals, playouts=100)).findings
        for moment in moments_in(played, totals):
            so_far = replace(played, events=played.events[: moment.event + 1])
            assert finish(RoundWatcher(recall).blunder(so_far, 0, totals)) is None


def test_the_same_moves_are_faulted_where_no_hint_gave_them():
    game = dealt_game(0, pacing=Pacing.solo(LEVELS["medium"], live=False))
    follow(game.round, Whim, False, Random(0), most=60)
    assert suspects_in(game.round.record)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize(
    ("seed", "players", "preset", "live", "recall"),
    [
        (11, 4, "standard", False, False),
        (33, 2, "family", True, True),
        (7, 3, "peanuts", True, False),
    ],
)
def test_following_every_hint_through_a_game_earns_no_blame(seed, players, preset, live, recall):
    pacing = Pacing.solo(LEVELS["medium"], live)
    game = dealt_game(seed, players, PRESETS[preset], pacing, max_rounds=2 if live else None)
    while True:
        follow(game.round, Chooser, recall, Random(seed))
        assert game.round.over
        if game.over:
            break
        game.deal(pacing)
    assert_blameless(game)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("asks", [True, False])
def test_at_the_table_the_tutor_lets_the_hints_move_pass_asked_or_not(asks):
    player = Player(setup={"seed": 11}, turns=True, coach="tutor", level="auto")
    while not player.round.over:
        if asks and not player.activity.frame().body.hinted:
            player.type("?")
        view = player.round.view(0)
        plan = player.activity.frame().body.hinted if asks else advise(view).best.plan.moves
        assert player.type(format_move(plan[0], view.me)) and "Tutor" not in player.words
    assert_blameless(player.activity.game)


def test_what_is_better_is_what_the_hint_says_of_the_printed_position():
    found = [
        each
        for played in play("careless", 1, rounds=2)
        for each in suspects_in(played, (9, 0, 40, 5))
    ]
    assert len(found) > 10
    for suspect in found:
        typed = parse_position(format_position(suspect.moment.view)).view
        assert advise(typed).best.plan.moves == suspect.better.moves


@pytest.mark.parametrize("assisted", [False, True])
def test_with_more_tables_than_are_kept_a_hint_may_have_been_on_any(assisted):
    game = scripted(MERGE, pacing=LIVE)
    for _ in range(MOST_TABLES_A_MOVE + 1):
        game.round.submit(1, TURN)
    enter(game.round, "turn")
    if assisted:
        game.round.record.assist(0)
    assert bool(suspects_in(game.round.record)) != assisted
