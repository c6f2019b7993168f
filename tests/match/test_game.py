from copy import deepcopy
from dataclasses import replace

import pytest

from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.standings import winner
from nerts_cli.match.game import Game
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.match.rounds import LIVE, PACE_MS, dealt_game, enter, game_of
from tests.tables import view_of

KINGS = "piles: KS / KH / KC / KD"
# The player scores 1 and goes out. So may the rival, whose only card is then home too.
LAST_CARDS = f"nerts: AS +0; stock: +47; {KINGS}; [rival]; nerts: AH +0; stock: +47; {KINGS}"


def finish(game):
    SimulatedPlayer(pace_ms=PACE_MS).finish(game.round)


@pytest.mark.parametrize(
    ("totals", "seat"),
    [([99, 50], None), ([100, 50], 0), ([101, 130, 120], 1), ([110, 110, 105], None), ([100], 0)],
)
def test_the_highest_total_at_the_target_wins(totals, seat):
    assert winner(STANDARD, totals) == seat


def test_a_game_adds_up_its_rounds_until_the_target():
    game = dealt_game(rules=replace(STANDARD, target=30))
    finish(game)
    while not game.over:
        assert game.winner is None
        game.deal(LIVE)
        finish(game)
    sheet = game.score_sheet()
    assert len(sheet) == game.round_number > 1
    assert game.totals() == [sum(column) for column in zip(*sheet, strict=True)]
    assert game.totals()[game.winner] == max(game.totals()) >= 30


@pytest.mark.parametrize("max_rounds", [None, 1])
def test_a_tie_plays_on_unless_the_rounds_are_used_up(max_rounds):
    game = game_of(LAST_CARDS, replace(STANDARD, target=1), max_rounds=max_rounds)
    enter(game.round, "n")
    game.round.advance_to(10_000)
    assert (game.totals(), game.over, game.winner) == ([1, 1], bool(max_rounds), None)


def test_under_first_out_the_first_out_wins_the_game():
    game = game_of(LAST_CARDS, PRESETS["family"])
    enter(game.round, "n")
    assert (game.over, game.winner) == (True, 0)


def test_under_first_out_a_round_that_nobody_finishes_is_dealt_again():
    rules = replace(PRESETS["family"], stuck="score")
    game = game_of(f"nerts: 9S +5; {KINGS}", rules, max_rounds=1)
    first = game.round.record.deal
    enter(game.round, "stuck")
    assert (game.round.over, game.over) == (True, False)
    game.deal(LIVE)
    assert not game.round.over
    assert game.round.record.deal != first


def test_a_retry_has_the_same_deal_and_takes_the_first_trys_place():
    game = dealt_game(max_rounds=1)
    finish(game)
    first = game.round.record
    game.retry()
    again = game.round.record
    assert (again.deal, again.seed, again.events, again.clock_ms) == (first.deal, first.seed, [], 0)
    assert (first.retried, first.people[0].assisted, again.retried, again.people[0].assisted) == (
        True,
        False,
        False,
        True,
    )
    assert (game.round_number, game.score_sheet(), game.over) == (1, [], False)
    finish(game)
    assert Game(game.record).score_sheet() == game.score_sheet() == [game.round.scores()]


def test_the_seed_alone_decides_each_rounds_deal():
    plain, retried = dealt_game(seed=7), dealt_game(seed=7)
    retried.retry()
    finish(plain)
    retried.round.advance_to(10**7)
    for game in (plain, retried):
        game.deal(LIVE)
    assert plain.round.record.deal == retried.round.record.deal != plain.record.rounds[0].deal
    assert dealt_game(seed=8).round.record.deal != plain.record.rounds[0].deal


def test_a_round_left_unfinished_counts_no_more_after_resuming_than_before():
    game = dealt_game()
    game.deal(LIVE)
    assert Game(deepcopy(game.record)).score_sheet() == game.score_sheet() == []


def test_names_from_a_position_last_the_game_and_are_never_doubled():
    game = game_of(f"nerts: 9S +5; {KINGS}; [rival]; nerts: 2S +1; [rival Ada]; nerts: 3S +1")
    game.round.advance_to(10**6)
    game.deal(LIVE)
    assert [hand.name for hand in game.round.view(0).hands] == ["you", "Bo", "Ada"]


@pytest.mark.parametrize(("own_paces", "paces_ms"), [(True, [2000, 5000]), (False, [PACE_MS] * 2)])
def test_a_position_may_bring_its_own_paces(own_paces, paces_ms):
    game = dealt_game(players=2)
    view = view_of(f"pace: 2; nerts: 9S +5; {KINGS}; [rival]; pace: 5; nerts: 2S +1")
    game.deal(LIVE, view, own_paces)
    assert [hand.pace_ms for hand in game.round.view(0).hands] == paces_ms
