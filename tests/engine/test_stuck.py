"""Who is stuck, and the remedies when everybody is."""

import pytest

from nerts_cli.engine.moves import STUCK, TURN
from nerts_cli.engine.table import NOBODY
from tests.tables import hand_of, names, play, table_of

JAMMED = "nerts: KS +3; stock: AH 2C 3C 4C 5C 6C; piles: 9H 8S / 9D / QC / QS"


def jammed(remedy="rotate", people=True):
    table = table_of(f"stuck: {remedy}; {JAMMED}; [rival]; {JAMMED}")
    for seat in table.seats:
        seat.is_person = people
    return table


def all_say_stuck(table):
    table.play(0, STUCK)
    table.play(1, STUCK)


def test_a_virtual_player_is_stuck_after_two_passes():
    table = jammed(people=False)
    play(table, "turn, turn, turn")
    assert not table.seats[0].is_stuck()
    play(table, "turn, turn, turn")
    assert table.seats[0].is_stuck()


def test_a_person_is_stuck_only_by_saying_so():
    table = jammed()
    play(table, "turn, " * 20)
    assert not table.seats[0].is_stuck()
    play(table, "stuck, 12, turn")  # a move between work piles is no play
    assert table.seats[0].is_stuck()


@pytest.mark.parametrize("move", ["n4", "w4", "1"])
def test_a_play_frees_a_stuck_player(move):
    table = table_of("nerts: KS +3; waste: 5C +2; piles: AH / 9D / QC / -; [rival]")
    play(table, f"stuck, {move}")
    assert not table.seats[0].is_stuck()


def test_nothing_happens_until_all_are_stuck():
    table = jammed("score")
    play(table, "stuck")
    assert not table.over
    play(table, "stuck", seat=1)
    assert (table.over, table.out) == (True, NOBODY)


def test_rotate_gathers_each_waste_and_moves_the_top_card_to_the_bottom():
    table = jammed()
    play(table, "turn")
    all_say_stuck(table)
    for hand in table.reveal().hands:
        assert (hand.waste, names(hand.stock)) == ((), "2C 3C 4C 5C 6C AH")


def test_three_rotations_without_a_play_end_the_round():
    table = jammed(people=False)
    stocks = []
    while not table.over:
        for seat in (0, 1):
            if not table.over:
                table.play(seat, TURN)
        if not hand_of(table).waste:
            stocks.append(names(hand_of(table).stock[:1]))
    assert (stocks, table.out, table.scores()) == (["2C", "3C", "4C"], NOBODY, [-8, -8])


def test_single_turns_one_card_at_a_time_until_somebody_plays():
    table = jammed("single")
    all_say_stuck(table)
    play(table, "turn, w")
    play(table, "turn", seat=1)
    assert names(hand_of(table, 1).waste) == "3C 2C AH"


def test_a_pass_of_single_cards_without_a_play_ends_the_round():
    table = jammed("single")
    all_say_stuck(table)
    for _ in range(6):
        assert not table.over
        table.play(0, TURN)
        table.play(1, TURN)
    assert (table.over, table.out) == (True, NOBODY)


def test_a_stuck_player_with_no_nerts_cards_ends_the_round():
    table = table_of("nerts: -; piles: - - - -; [rival]")
    play(table, "stuck")
    assert table.over
