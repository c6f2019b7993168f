"""A point for each card on a foundation, less a penalty for each Nerts card left."""

from dataclasses import astuple

import pytest

from nerts_cli.engine.rules import PRESETS
from tests.tables import dealt, play, table_of

PILES = "piles: - - - -"


def test_the_presets():
    assert [astuple(rules) for rules in PRESETS.values()] == [
        ("standard", "any", "optional", "points", 2, 0, 0, 100, "rotate", 13, 4, "any", "3"),
        ("family", "any", "auto", "first-out", 2, 0, 0, 100, "single", 13, 4, "any", "3"),
        ("peanuts", "whole", "optional", "points", 2, 0, 0, 150, "rotate", 13, 4, "any", "3"),
        ("racing-demon", "any", "auto", "points", 1, 10, 5, 100, "rotate", 13, 4, "any", "3"),
    ]


@pytest.mark.parametrize(("penalty", "score"), [(2, 21), (1, 24), (0, 27)])
def test_27_cards_home_and_3_left(penalty, score):
    table = table_of(f"penalty: {penalty}; foundations: QS QH 3D; nerts: KC +2; {PILES}")
    assert table.scores() == [score]


def test_scores_can_be_negative():
    assert dealt(players=2).scores() == [-26, -26]


def test_racing_demon_has_bonuses_for_kings_and_for_going_out():
    table = table_of(f"rules: racing-demon; foundations: QS; nerts: KS AH; {PILES}")
    play(table, "n")
    assert table.score(0) == 13 + 5 - 1
    play(table, "n")
    assert table.score(0) == 14 + 5 + 10


def test_only_the_caller_gets_the_bonus():
    table = table_of(f"call-bonus: 7; nerts: -; {PILES}; [rival]; nerts: -")
    play(table, "nerts", seat=1)
    assert table.scores() == [0, 7]


def test_under_first_out_only_going_out_counts():
    table = table_of(f"rules: family; nerts: AS 2S +3; {PILES}; [rival]; nerts: AH")
    play(table, "n, n")
    play(table, "n", seat=1)
    assert table.scores() == [0, 1]


def test_a_margin_is_against_the_mean_of_the_rivals():
    table = table_of(f"nerts: KS; {PILES}; [rival]; nerts: +2; [rival]; nerts: +5")
    assert [table.margin(seat) for seat in range(3)] == [5, 2, -7]
