"""What holds in every round, under any rules."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.cards import DECK, builds_on, card_of, each, rank_of, suit_of
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import STUCK, TURN
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.engine.worlds import Worlds
from tests.tables import dealt, mid_round, rule_sets

SEEDS = st.integers(0, 2**32)
PLAYERS = st.integers(1, 8)
ROUNDS = st.builds(mid_round, SEEDS, PLAYERS, rule_sets(), st.integers(0, 300))
MOST_ACTIONS = 20_000  # a four-player round has about 220


def assert_whole(table):
    truth = table.reveal()
    for hand in truth.hands:
        assert sorted([*hand.cards, *each(hand.home)]) == each(DECK)
        assert all(b & builds_on(a) for pile in hand.piles for a, b in pairwise(pile))
    played = [card_of(n + 1, suit_of(t)) for t in truth.foundations for n in range(rank_of(t))]
    assert Counter(card for hand in truth.hands for card in each(hand.home)) == Counter(played)


def with_unseen_cards_shuffled(table, rng):
    hands = []
    for hand in table.reveal().hands:
        pool = [*hand.nerts[1:], *hand.waste[1:], *hand.stock]
        # Which cards have been glimpsed is part of what a player has seen.
        loose = [card for card in pool if not card & hand.glimpsed]
        rng.shuffle(loose)
        dealing = iter([card if card & hand.glimpsed else loose.pop() for card in pool])
        nerts = (*hand.nerts[:1], *(next(dealing) for _ in hand.nerts[1:]))
        waste = (*hand.waste[:1], *(next(dealing) for _ in hand.waste[1:]))
        hands.append(replace(hand, nerts=nerts, waste=waste, stock=tuple(dealing)))
    return Table.of(replace(table.reveal(), hands=tuple(hands)))


@given(SEEDS, PLAYERS, rule_sets())
def test_every_deck_keeps_its_cards_under_random_play(seed, players, rules):
    table, rng = dealt(seed, players, rules), random.Random(seed)
    for _ in range(150):
        seat = rng.randrange(players)
        moves = table.seats[seat].layout.card_moves(table.foundations)
        move = rng.choice([*moves, *[TURN] * 3, STUCK])
        assert table.allows(seat, move)
        table.play(seat, move)
        assert_whole(table)
        if table.over:
            break


@given(ROUNDS)
def test_the_listed_moves_are_all_the_legal_ones(table):
    legal = {
        card | place for card in each(DECK) for place in range(8) if table.allows(0, card | place)
    }
    assert set(table.seats[0].layout.card_moves(table.foundations)) == legal


@pytest.mark.parametrize("name", STYLES)
@given(SEEDS, PLAYERS, rule_sets())
def test_a_style_makes_only_legal_moves_and_its_rounds_end(name, seed, players, rules):
    table, style, rng = dealt(seed, players, rules), STYLES[name], random.Random(seed)
    sights = [Sight(table, seat, Dice(seed + seat)) for seat in range(players)]
    for _ in range(MOST_ACTIONS):
        seat = rng.randrange(players)
        move = style.choose(sights[seat])
        assert table.allows(seat, move)
        table.play(seat, move)
        if table.over:
            break
    assert table.over
    assert_whole(table)


@given(ROUNDS, SEEDS, st.booleans())
def test_a_sampled_world_gives_back_its_view(table, seed, recall):
    view = table.view(0, recall)
    world = Worlds(view, seed).sample()
    assert world.view(0, recall) == view
    assert_whole(world)


def test_worlds_differ_and_a_seed_repeats_them():
    view = mid_round().view(0)
    one, again = Worlds(view, 5), Worlds(view, 5)
    worlds = [one.sample().reveal() for _ in range(5)]
    assert worlds == [again.sample().reveal() for _ in range(5)]
    assert len(set(worlds)) == 5


@given(ROUNDS, SEEDS)
def test_shuffling_unseen_cards_changes_no_view_and_no_move(table, seed):
    other = with_unseen_cards_shuffled(table, random.Random(seed))
    for seat in range(len(table.seats)):
        assert other.view(seat, recall=True) == table.view(seat, recall=True)
        assert other.view(seat) == table.view(seat)
        for style in STYLES.values():
            moves = {style.choose(Sight(each_one, seat, Dice(seed))) for each_one in (table, other)}
            assert len(moves) == 1


@given(ROUNDS)
def test_playing_on_a_copy_leaves_the_table_alone(table):
    before, players = table.reveal(), len(table.seats)
    copy = table.copy()
    assert copy.reveal() == before
    Playout(copy, [STYLES["steady"]] * players, [3000] * players).run()
    assert (table.reveal(), table.over) == (before, False)
