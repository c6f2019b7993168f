from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.coach.review.findings import Skill, finding_of
from nerts_cli.coach.review.focus import SPEED, Losses, total_losses
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, finish
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import CALL, to_foundation
from nerts_cli.engine.rules import PRESETS
from nerts_cli.notation.commands import format_plan
from tests.benchmarks.review import HABITS, play
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.match.rounds import dealt_game, enter
from tests.reviews import LIVE, MERGE, WASTED_SPACE, neglected, review_of, scripted, suspects_in
from tests.tables import cards, rule_sets

pytestmark = pytest.mark.many_playouts


def suspects(game, totals=()):
    return suspects_in(game.round.record, totals)


def test_a_merge_left_open_is_one_finding_that_grows_with_the_wait():
    short, (long,) = review_of(neglected(10)), review_of(neglected(30)).findings
    assert (long.theme, long.passed, long.event) == (Theme.MERGE, 30, 0)
    assert format_plan(long.better.moves, long.view) == ["14", "n1"]
    assert long.played.left_alone == sum(cards("6S"))
    assert long.gap.loss > short.loss + 1
    assert words.why(long) == (
        "Your 6♠ pile fits on 7♥, which would leave a space for your Nerts card K♦. You kept"
        " flipping the stock instead."
    )


def test_a_chance_is_one_decision_however_long_it_stands():
    review = review_of(neglected(20))
    assert review.judgement.decisions == 1
    assert (review.spaces_made, review.spaces_due) == (0, 1)


def test_a_chance_put_off_by_a_step_is_no_mistake():
    review = review_of(scripted(MERGE, "turn", "14, n1"))
    assert review.findings == ()
    assert (review.spaces_made, review.spaces_due) == (1, 1)


def test_forced_moves_are_not_decisions():
    review = review_of(scripted(MERGE.replace("8C 7H", "8C"), "turn", "turn"))
    assert (review.findings, review.judgement.decisions, review.loss_per_decision) == ((), 0, 0)


def test_a_space_spent_on_the_waste_has_its_own_theme():
    (finding,) = review_of(scripted(WASTED_SPACE, "w1")).findings
    assert finding.theme is Theme.SAVE_SPACE
    assert "You put 4♠ in the space. Your Nerts card 9♦ needed that space." in words.why(finding)


def test_under_first_out_a_loss_is_a_chance():
    (finding,) = review_of(neglected(30, rules=PRESETS["family"])).findings
    assert 0.03 < finding.gap.loss < 0.5
    assert finding.points == pytest.approx(finding.gap.loss / 0.04)


@pytest.mark.parametrize(("opened_ms_ago", "missed"), [(200, False), (9000, True)])
def test_a_chance_that_a_rival_has_only_just_opened_is_not_missed(opened_ms_ago, missed):
    position = "foundations: 4H; nerts: 6H +3; piles: KS / KC / KH / KD; [rival]; nerts: 5H +8"
    game = scripted(position, pacing=LIVE)
    game.round.record.clock_ms = 10_000 - opened_ms_ago
    assert game.round.submit(1, to_foundation(*cards("5H"))).landed
    enter(game.round, "turn")  # as a hint from before the rival's move would have had it
    game.round.record.clock_ms = 10_000
    enter(game.round, "turn")
    assert bool(suspects(game)) == missed


def test_a_run_sent_up_in_one_chain_is_not_blamed_for_a_race_it_never_ran():
    position = "foundations: AC; nerts: 3C +7; waste: 2C +9; piles: KS / KC / KH / KD; rivals: 3"
    assert suspects(scripted(position, "w, n")) == suspects(scripted(position, "w", "n")) == []


def test_calling_is_not_advised_where_it_would_lose_the_game():
    game = scripted("nerts: -; piles: KS / KC / KH / KD; foundations: 8S 5H; rivals: 1", "turn")
    assert [suspect.better.moves for suspect in suspects(game)] == [(CALL,)]
    assert suspects(game, totals=(0, 200)) == []


@pytest.mark.parametrize(
    ("line", "totals", "label", "why"),
    [
        ("call", (0, 110), "an early finish", "That handed Ada the game, 112 to 7."),
        ("turn", (99, 90), "a late call", "so you can call Nerts and win the game."),
    ],
)
def test_a_call_that_decides_the_game_is_said_to(line, totals, label, why):
    position = "nerts: -; piles: KS / KC / KH / KD; foundations: 8S 5H; [rival Ada]; nerts: QS +1"
    (suspect,) = suspects(scripted(position, line), totals)
    finding = finding_of(suspect, Gap(1, 0))
    assert words.label(finding) == label and why in words.why(finding)


def shuffled_unseen(played, seed):
    """The same round, but with the cards that never showed dealt in another order."""
    table = played.opening_table()
    shown = [0] * len(played.deal.hands)
    for _ in played.replay(table):
        _note(table, shown)
    _note(table, shown)
    hands = []
    for hand, seen in zip(played.deal.hands, shown, strict=True):
        hidden = [card for card in hand.nerts + hand.stock if not card & seen]
        swap = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
        nerts, stock = (tuple(swap.get(c, c) for c in row) for row in (hand.nerts, hand.stock))
        hands.append(replace(hand, nerts=nerts, stock=stock))
    return replace(played, deal=replace(played.deal, hands=tuple(hands)))


def _note(table, shown):
    for index, seat in enumerate(table.seats):
        shown[index] |= seat.layout.nerts | seat.layout.waste


def test_shuffling_unseen_cards_changes_nothing_but_the_luck():
    (played,) = play("waste-filler", seed=3, rounds=1)
    other = shuffled_unseen(played, 1)
    one, two = (finish(review_round(each, 0, playouts=8000)) for each in (played, other))
    assert one.findings and one.luck != two.luck
    assert replace(one, luck=0) == replace(two, luck=0)
    for finding in one.findings:
        assert not any(finding.view.me.stock + finding.view.me.waste[1:])
        assert not finding.view.me.glimpsed


@pytest.mark.slow
def test_noise_does_not_add_up_to_a_loss():
    """With a dozen worlds, the best of the first set's values would be about a point too high."""
    reviews = [finish(review_round(each, 0, playouts=1500)) for each in play("sharp", 0, rounds=12)]
    per_decision = mean(each.judgement.points / each.judgement.decisions for each in reviews)
    assert abs(per_decision) < 0.12


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("player", ["waste-filler", "no-merge", "slow"])
def test_a_planted_habit_is_named(player):
    reviews = [finish(review_round(each, 0, playouts=8000)) for each in play(player, 0)]
    assert total_losses(map(Losses.of, reviews)).focus() == HABITS[player]


def one_round(theme, points):
    return Losses(1, {theme: Skill(1, 1, points, points)}, shown=Counter([theme]))


def test_a_habit_has_shown_in_three_rounds_and_is_never_an_exception():
    assert total_losses([one_round(Theme.MERGE, 9.0)] * 2).focus() is None
    assert total_losses([one_round(Theme.MERGE, 1.0)] * 3).focus() is Theme.MERGE
    assert total_losses([one_round(Theme.HOLD_BACK, 2.7)] * 9).focus() is None


def test_a_loss_that_recurs_outranks_one_blunder_and_speed_outranks_less():
    races = [one_round(Theme.RACE, points) for points in (4.0, 0.5, 0.5)]
    account = total_losses([one_round(Theme.TURN, 1.0)] * 4 + races)
    assert account.habits() == [Theme.TURN, Theme.RACE]
    assert replace(account, speed_points=8.0).focus() is Theme.TURN
    assert replace(account, speed_points=10.0).focus() == SPEED
    assert Losses(5, speed_points=2.0).focus() is None


@pytest.mark.slow
@settings(max_examples=25)
@given(rule_sets(), st.integers(1, 8), st.integers(0, 999), st.sampled_from([50, 3000, 600_000]))
def test_any_round_can_be_reviewed_and_put_in_words(rules, players, seed, pace_ms):
    game = dealt_game(seed, players, rules, replace(LIVE, paces_ms={0: pace_ms}))
    player = SimulatedPlayer("careless", seed=seed)
    for _ in range(40):
        if not game.round.over:
            player.act(game.round)
    review = review_of(game, playouts=1500)
    assert len(review.findings) <= review.judgement.decisions <= len(game.round.record.events)
    assert 0 <= review.spaces_made <= review.spaces_due
    assert (review.luck is not None) == game.round.over
    for finding in review.findings:
        assert game.round.record.events[finding.event].move == finding.played.moves[0]
        assert finding.played.moves[0] != finding.better.moves[0]
        assert words.why(finding).endswith(".")


def test_a_starved_budget_invents_no_mistake():
    reviews = [finish(review_round(each, 0, playouts=100)) for each in play("sharp", 0, rounds=12)]
    assert sum(review.judgement.decisions for review in reviews) > 200
    assert not any(review.findings for review in reviews)


def test_turning_is_not_called_best_while_a_chance_stands_open():
    position = "rivals: 3; nerts: 9D +5; stock: 3D 3H 4S +18; piles: - / QH JC / TS / 8C 7H"
    findings = review_of(scripted(position, "turn", "w1", "n3")).findings
    (wasted,) = (each for each in findings if each.theme is Theme.SAVE_SPACE)
    assert format_plan(wasted.better.moves, wasted.view) == ["n3", "43"]
