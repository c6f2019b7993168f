"""The stock is turned in threes, and only the waste's top is playable."""

from nerts_cli.engine.moves import TURN, to_pile
from tests.tables import allows, cards, hand_of, names, play, table_of

TABLE = "nerts: KS +3; stock: AH 2H 3H 4H 5H 6H 7H; piles: - - - -"


def talon(table):
    return names(hand_of(table).waste), names(hand_of(table).stock)


def test_the_third_card_comes_on_top():
    table = table_of(TABLE)
    play(table, "turn")
    assert talon(table) == ("3H 2H AH", "4H 5H 6H 7H")


def test_the_last_packet_may_be_short():
    table = table_of(TABLE)
    play(table, "turn, turn, turn")
    assert talon(table) == ("7H 6H 5H 4H 3H 2H AH", "")


def test_an_empty_stock_turns_the_waste_over_and_deals_the_next_packet():
    table = table_of(TABLE)
    play(table, "turn, w1, turn, turn, turn")
    assert talon(table) == ("4H 2H AH", "5H 6H 7H")


def test_only_the_top_of_the_waste_is_playable():
    table = table_of(TABLE)
    play(table, "turn")
    assert [table.allows(0, to_pile(card, 0)) for card in cards("3H 2H 4H")] == [True, False, False]
    assert allows(table, "w1, w2, w")


def test_single_turning():
    table = table_of(f"turn-by: 1; {TABLE}")
    play(table, "turn, turn")
    assert talon(table) == ("2H AH", "3H 4H 5H 6H 7H")


def test_turning_nothing_changes_nothing():
    table = table_of("nerts: KS +3; stock: -; piles: - - - -; [rival]")
    table.play(0, TURN)
    assert talon(table) == ("", "")


def test_no_move_is_compulsory():
    table = table_of("nerts: AS +3; piles: AH / - / - / -")
    play(table, "turn, wait")
    assert table.foundations.tops() == []
