from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import card_of
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import FOUNDATION, TURN, place_of
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.solver import solve
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import UNKNOWN, Hand, View
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import parse_position


def position(text):
    return parse_position(text.replace("; ", "\n")).view


def table_of(view):
    table = Table.of(view)
    table.seats[0].is_person = True
    return table


def cleared_by(view, moves):
    table = table_of(view)
    for move in moves:
        assert table.allows(0, move)
        table.play(0, move)
    return len(view.me.nerts) - table.seats[0].layout.nerts_left


def naive(view, turns):
    """The most Nerts cards and the fewest moves for them, by trying every move everywhere."""
    best, depth, seen, tables = (0, 0), 0, set(), [table_of(view)]
    while tables:
        reached = []
        for table in tables:
            layout = table.seats[0].layout
            if (cleared := len(view.me.nerts) - layout.nerts_left) > best[0]:
                best = cleared, depth
            if not layout.nerts:
                return best
            for move in layout.card_moves(table.foundations) + [TURN] * turns:
                later = table.copy()
                later.play(0, move)
                hand = later.seats[0].hand()
                key = (hand.nerts, hand.waste, hand.stock, tuple(sorted(hand.piles)))
                if (key := (key, later.seats[0].layout.turn_by)) not in seen:
                    seen.add(key)
                    reached.append(later)
        tables, depth = reached, depth + 1
    return best


@st.composite
def small_positions(draw):
    """Few ranks, so that much can move; the missing ones make many goals unreachable."""
    deck = [card_of(rank, suit) for rank in (1, 2, 3, 4, 5, 7, 8) for suit in range(4)]
    draw(st.randoms(use_true_random=True)).shuffle(deck)

    def some(least, most):
        count = draw(st.integers(least, most))
        return tuple(deck.pop() if draw(st.integers(0, 9)) < 9 else UNKNOWN for _ in range(count))

    piles = tuple((deck.pop(),) if draw(st.integers(0, 9)) < 9 else () for _ in range(4))
    hand = Hand(some(3, 6), piles, some(0, 3), some(0, 5))
    rules = Rules(call=draw(st.sampled_from(["optional", "auto"])))
    return View(rules, (hand,), turn_by=draw(st.sampled_from([3, 3, 1])))


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("stacks", ["any", "whole"])
@pytest.mark.parametrize("turns", [False, True])
@settings(max_examples=100 if COMPILED else 20)
@given(view=small_positions())
def test_it_agrees_with_a_naive_search(stacks, turns, view):
    view = replace(view, rules=replace(view.rules, stacks=stacks))
    found = solve(view, turns)
    most, fewest = naive(view, turns)
    assert found.proved
    assert found.cleared == most == cleared_by(view, found.moves)
    if not turns:
        assert len(found.moves) == fewest
        assert TURN not in found.moves


@pytest.mark.parametrize("stacks", ["any", "whole"])
def test_whole_deals_are_emptied_by_legal_lines(stacks):
    table, emptied = Table(Rules(stacks=stacks), 1), 0
    for seed in range(12):
        table.deal(Dice(seed))
        found = solve(table.reveal(), limit=3000)
        assert cleared_by(table.reveal(), found.moves) == found.cleared
        emptied += found.cleared == 13
    assert emptied >= 6


MERGE = "nerts: QC +5; pile 1: 8S; pile 2: 7H; pile 3: 3C; pile 4: 3S"


def test_an_unknown_card_ends_the_line():
    view = position(MERGE)
    found = solve(view)
    assert (found.cleared, format_plan(found.moves, view), found.proved) == (1, ["21", "n2"], True)


def test_a_search_cut_short_says_so_and_keeps_to_its_limit():
    found = solve(position(MERGE), limit=2)
    assert (found.cleared, found.proved, found.positions) == (0, False, 2)


def test_a_pile_with_an_unknown_card_is_no_space():
    view = position("nerts: QC +5; pile 1: 8S; pile 2: 8H; pile 3: 3C; pile 4: 3S")
    hand = replace(view.me, piles=((UNKNOWN,), *view.me.piles[1:]))
    assert solve(replace(view, hands=(hand,))).cleared == 0


def test_the_stock_is_not_rotated_to_reach_a_card():
    view = position(
        "rivals: 0; idle: 40; nerts: QC +5; stock: KH ? ?; "
        "pile 1: 8S; pile 2: 8H; pile 3: 3C; pile 4: 3S"
    )
    found = solve(view)
    assert (found.cleared, found.proved) == (0, True)


def test_a_banned_move_is_never_made():
    view = position("nerts: AC +5; pile 1: 8S; pile 2: 2H; pile 3: 5C; pile 4: 5S")
    found = solve(view, ban=lambda layout, foundations, move: place_of(move) == FOUNDATION)
    assert format_plan(found.moves, view) == ["n2"]
