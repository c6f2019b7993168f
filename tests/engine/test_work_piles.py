"""Work piles go down in alternating colours, and `stacks` says what moves between them."""

import pytest

from nerts_cli.engine.cards import DECK, builds_on, each, holders_of, is_red, rank_of
from nerts_cli.engine.moves import to_pile
from tests.tables import allows, cards, hand_of, names, play, table_of

RUNS = "nerts: QD +3; waste: 2C +2; piles: 9H 8S 7D / 9D / - / TC"


def piles(table):
    return " / ".join(names(pile) or "-" for pile in hand_of(table).piles)


def test_a_card_fits_one_higher_of_the_other_colour():
    for card in each(DECK):
        for under in each(DECK):
            fits = rank_of(under) == rank_of(card) + 1 and is_red(under) != is_red(card)
            assert bool(card & builds_on(under)) == bool(under & holders_of(card)) == fits


def test_an_ace_goes_on_a_two_and_nothing_wraps():
    table = table_of("nerts: AH KS +3; piles: 2S / KC / AD / 2D")
    assert [allows(table, move) for move in ("n1", "n2", "n4")] == [True, False, False]
    play(table, "n1")
    assert not allows(table, "n3")


def test_nothing_is_played_onto_the_nerts_pile():
    table = table_of("nerts: 8S +3; waste: 7H; piles: 7D / 2C / 2S / KH")
    assert table.seats[0].layout.card_moves(table.foundations) == []


@pytest.mark.parametrize("move", ["n3", "w3", "13", "8s3", "7d3", "23"])
def test_a_space_takes_any_playable_card(move):
    assert allows(table_of(RUNS), move)


def test_a_space_is_never_filled_automatically():
    table = table_of(RUNS)
    play(table, "24, turn, wait")
    assert piles(table) == "9H 8S 7D / - / - / TC 9D"


def test_a_run_moves_with_the_cards_on_it():
    table = table_of(RUNS)
    play(table, "12")
    assert piles(table) == "9H / 9D 8S 7D / - / TC"
    play(table, "24")
    assert piles(table) == "9H / - / - / TC 9D 8S 7D"


@pytest.mark.parametrize(
    ("move", "legal"), [("14", True), ("13", True), ("7d3", True), ("12", False), ("8s3", False)]
)
def test_under_whole_only_a_top_card_into_a_space_splits_a_pile(move, legal):
    assert allows(table_of(f"stacks: whole; {RUNS}"), move) == legal


def test_under_whole_a_top_card_does_not_move_onto_another_pile():
    assert not allows(table_of("rules: peanuts; nerts: QD +3; piles: 9H 8S / 9D / - / -"), "12")


def test_only_the_piles_of_the_rules_exist():
    move = to_pile(*cards("QD"), 4)
    assert not table_of(RUNS).allows(0, move)
    assert table_of(f"{RUNS} / -").allows(0, move)
