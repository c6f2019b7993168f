"""Each player has their own 52 cards: a Nerts pile, work piles of one card, and a stock."""

from dataclasses import replace

import pytest

from nerts_cli.engine.cards import DECK
from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.errors import InputError
from tests.tables import dealt, hand_of, names


@pytest.mark.parametrize(("size", "piles", "stock"), [(13, 4, 35), (1, 4, 47), (20, 6, 26)])
def test_the_shape_of_a_deal(size, piles, stock):
    for hand in dealt(rules=replace(STANDARD, nerts_size=size, work_piles=piles)).reveal().hands:
        assert (len(hand.nerts), len(hand.stock), hand.waste) == (size, stock, ())
        assert [len(pile) for pile in hand.piles] == [1] * piles
        assert sum(set(hand.cards)) == DECK


def test_only_the_top_of_the_nerts_pile_is_face_up():
    for hand in dealt().view(0).hands:
        assert [bool(card) for card in hand.nerts] == [True] + [False] * 12
        assert not any(hand.stock)


def test_every_player_and_seed_has_another_order():
    assert len({hand.cards for seed in (1, 2) for hand in dealt(seed).reveal().hands}) == 8


def test_a_seed_means_the_same_deal_in_every_release():
    table = dealt(seed=1, players=2)
    assert names(hand_of(table, 0).nerts) == "2C TC 9C 6C 3C 3H TS 8C KH 4H QD QH 3D"
    assert names(hand_of(table, 1).stock[:6]) == "2H 3S 5D KC 3C 9H"


@pytest.mark.parametrize("switch", [{"nerts_size": 0}, {"work_piles": 7}, {"stacks": "some"}])
def test_switches_have_limits(switch):
    with pytest.raises(InputError, match="must be"):
        Rules(**switch)
