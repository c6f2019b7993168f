from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.match.auto_level import auto_level, pace_change
from nerts_cli.match.levels import LEVELS, Level
from nerts_cli.match.summary import RoundSummary
from nerts_cli.notation.paces import FASTEST_PACE_MS, SLOWEST_PACE_MS
from tests.benchmarks.auto_level import career


def past(pace_ms, margin, **changes):
    usual = {
        "game": 1,
        "round": 1,
        "ended": datetime.now(UTC),
        "level": "auto",
        "style": "careless",
        "live": True,
        "assisted": False,
        "retried": False,
        "scoring": "points",
        "players": 2,
        "player_pace_ms": 4000,
        "duration_ms": 1,
        "scores": (0, 0),
        "went_out": None,
    }
    return RoundSummary(pace_ms=pace_ms, margin=margin, card_margin=margin, **usual | changes)


def test_it_starts_as_gently_as_beginner():
    assert auto_level([]) == Level("auto", LEVELS["beginner"].style, LEVELS["beginner"].pace_ms)


def test_help_can_slow_the_rivals_down_but_never_speeds_them_up():
    helped = past(7000, 15, assisted=True)
    assert auto_level([helped]).pace_ms == 7000
    assert auto_level([helped, past(7000, 0)]).pace_ms == 7000
    assert auto_level([past(7000, -15, assisted=True)]).pace_ms > 7000
    assert auto_level([helped, past(7000, 15)]).pace_ms < 7000


@given(st.lists(st.tuples(st.integers(-40, 40), st.booleans()), min_size=1, max_size=30))
def test_no_history_makes_the_rivals_quicker_straight_after_help(results):
    history = []
    for margin, assisted in results:
        history.append(past(auto_level(history).pace_ms, margin, assisted=assisted))
        assert not assisted or auto_level(history).pace_ms >= history[-1].pace_ms


def test_a_win_speeds_rivals_up_a_loss_slows_them_and_a_close_round_does_neither():
    faster, same, slower = (auto_level([past(7000, margin)]).pace_ms for margin in (15, 1, -15))
    assert faster < same == 7000 < slower


@pytest.mark.parametrize("kind", [{"level": "hard"}, {"style": "sharp"}])
def test_other_kinds_of_round_move_nothing(kind):
    assert auto_level([past(5000, 0), past(1000, 30, **kind), past(None, 52)]).pace_ms == 5000


def test_one_lucky_round_counts_for_less_in_a_long_history():
    steady = [past(4000, 0)] * 10
    assert auto_level([past(4000, 15)]).pace_ms < auto_level([*steady, past(4000, 15)]).pace_ms


def test_by_turns_the_rivals_keep_their_ratio_to_a_new_pace_of_the_players():
    assert auto_level([past(3000, 0, live=False)], my_pace_ms=400).pace_ms == 300
    assert auto_level([past(3000, 0, live=True)], my_pace_ms=400).pace_ms == 3000


@given(
    st.lists(
        st.tuples(st.integers(FASTEST_PACE_MS, SLOWEST_PACE_MS), st.integers(-92, 92)), min_size=1
    )
)
def test_the_pace_never_leaps_or_leaves_its_range(rounds):
    pace_ms = auto_level([past(*played) for played in rounds]).pace_ms
    assert FASTEST_PACE_MS <= pace_ms <= SLOWEST_PACE_MS
    assert 0.47 < pace_ms / rounds[-1][0] < 2.1


@pytest.mark.parametrize("pace_ms", [1000, 30_000])
def test_it_finds_a_player_as_careless_as_the_rivals(pace_ms):
    tenth = career("careless", pace_ms, live=True, seed=1)[9]
    assert 0.7 < tenth.pace_ms / pace_ms < 1.4


def test_only_a_change_is_announced():
    assert pace_change(7000, 7000) == ""
    assert "slow down: 9.5 s a move, from 7 s" in pace_change(7000, 9500)
