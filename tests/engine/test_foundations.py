"""Foundations are shared, go up in suit from any Ace, and close at the King."""

from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.cards import ACES, DECK, each, next_in_suit, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from tests.tables import allows, cards, hand_of, moves_of, names, play, table_of

RACE = "nerts: 7H +3; piles: KS / KH / KC / KD; [rival]; nerts: 7H +3; [rival]; [rival]"


def test_only_an_ace_starts_one():
    table = table_of("nerts: AH +3; waste: 2S; piles: AS / KH / 2H / KD")
    assert [allows(table, move) for move in "nw123"] == [True, False, True, False, False]


def test_they_go_up_by_one_in_suit():
    table = table_of("foundations: 6H; nerts: 7H +3; piles: 7D / 8H / 6H / 5H")
    assert [allows(table, move) for move in "n1234"] == [True, False, False, False, False]
    play(table, "n, 2")
    assert names(table.foundations.tops()) == "8H"


def test_a_king_closes_one_and_an_ace_starts_another():
    table = table_of("foundations: QH; nerts: KH AH +3; piles: - - - -")
    play(table, "n")
    assert table.foundations.wanted == ACES
    play(table, "n")
    assert names(table.foundations.tops()) == "KH AH"


def test_the_first_card_takes_the_place_and_the_losers_stays():
    table = table_of(f"foundations: 6H; {RACE}")
    (mine,) = moves_of("n", table.view(0))
    play(table, "n", seat=1)
    assert not table.allows(0, mine)
    assert hand_of(table).nerts[:1] == cards("7H")


def test_two_of_a_suit_take_two_cards():
    table = table_of(f"foundations: 6H 6H; {RACE}")
    play(table, "n", seat=1)
    play(table, "n")
    assert names(table.foundations.tops()) == "7H 7H"


def test_a_covered_card_cannot_go_and_nothing_comes_back():
    table = table_of("foundations: 6H 5S; nerts: 9C +3; piles: 7H 6C / 6S / 7S / -")
    assert not allows(table, "7h")
    (back,) = moves_of("24", table.view(0))
    play(table, "2")
    assert not table.allows(0, back)


@given(st.lists(st.integers(0, 51), max_size=120))
def test_the_counts_agree_with_a_plain_list(picks):
    foundations, tops = Foundations(), []
    for pick in picks:
        choices = [c for c in each(foundations.wanted) if tops.count(c) < 8]
        card = choices[pick % len(choices)]
        foundations.play(card)
        if not card & ACES:
            tops.remove(previous_in_suit(card))
        tops.append(card)
        assert sorted(foundations.tops()) == sorted(tops)
        assert foundations.wanted == (ACES | next_in_suit(sum(set(tops)))) & DECK
