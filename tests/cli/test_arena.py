import json

import pytest

from nerts_cli.match import arena
from tests.store.commands import nerts


def seats(*arguments):
    return json.loads(nerts("arena", "--json", *arguments).out)["seats"]


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(monkeypatch):
    monkeypatch.setattr(arena, "_BATCH", 16)
    match = ["choosy", "steady", "easy", "--rounds", 60]
    assert seats(*match, "--jobs", 1) == seats(*match, "--jobs", 2) != seats(*match, "--seed", 1)


def test_each_result_follows_its_player_round_the_table():
    slow, fast, other = seats("steady@60", "steady@1", "steady@60", "--rounds", 30, "--jobs", 1)
    assert [slow["name"], fast["name"]] == ["steady@60", "steady@1"]
    assert fast["out_first"] > slow["out_first"] + other["out_first"]
    assert slow["margin"] + fast["margin"] + other["margin"] == pytest.approx(0)
    assert 0 < fast["interval_95"] < fast["margin"]


def test_one_style_meets_three_steady_rivals():
    words = nerts("arena", "guide", "--rounds", 8).words
    assert words.count("steady") == 3 and "8 rounds" in words


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["stedy"], "Did you mean 'steady'?"),
        (["steady@fast"], "fast"),
        (["steady"] * 9, "not 9"),
        (["steady", "--seed", "-1"], "seed must be"),
    ],
)
def test_bad_input_is_named(typed, said):
    result = nerts("arena", *typed)
    assert result.code == 2 and said in result.err


def test_one_round_leaves_the_margin_wide_open():
    for seed in range(3):
        (seat, *_) = seats("steady", "--rounds", 1, "--seed", seed)
        # Equal players have a true margin of 0, and none can pass 52 + 2 * 13.
        assert seat["interval_95"] == pytest.approx(0.95 * (78 + abs(seat["margin"])))


def test_never_winning_in_a_few_rounds_is_no_proof_of_never_winning():
    slow, *_ = seats("steady@60", *["steady@1"] * 5, "--rules", "family", "--rounds", 10)
    assert slow["margin"] == 0
    assert slow["interval_95"] == pytest.approx(0.259, abs=0.001)


@pytest.mark.parametrize(("rounds", "t"), [(2, 12.706), (3, 4.303), (10, 2.262), (1000, 1.962)])
def test_few_rounds_widen_the_interval_as_the_tables_of_t_say(rounds, t):
    assert arena._t_95(rounds) == pytest.approx(t, rel=0.005)
