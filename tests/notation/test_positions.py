"""The tidy form, and what is assumed where a position is silent."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.cards import card_of, each, rank_of, suit_of
from nerts_cli.engine.rules import PRESETS
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.engine.worlds import Worlds
from nerts_cli.notation.positions import format_position, parse_position, read_position
from tests.tables import cards, mid_round, rule_sets

MINE = "nerts: TS +6\npile 1: QC JH\npile 2: 9C\npile 3: -\npile 4: 5H\n"
TIDY = """\
rules: peanuts
call-bonus: 5
turn-by: 1
rivals: 1
foundations: 2S AD
pace: 2.5
idle: 14
nerts: 7H +8
waste: 9D ? ? 3S +2
stock: +30
pile 1: KS QH
pile 2: 8S
pile 3: -
pile 4: 5D 4C
[rival Ada]
pace: 4.0
idle: 0
nerts: 6H +12
waste: -
stock: +34
pile 1: 2C
pile 2: ?
pile 3: 9H
pile 4: TC
"""


def said(position):
    return " ".join(position.assumptions)


def test_every_key_is_read(tmp_path):
    (path := tmp_path / "position").write_text(TIDY)
    position = read_position(path)
    view = position.view
    assert view.rules == replace(PRESETS["peanuts"], call_bonus=5)
    assert (view.turn_by, view.foundations) == (1, cards("2S AD"))
    assert (view.me.pace_ms, view.me.idle) == (2500, 14)
    assert view.me.waste == cards("9D ? ? 3S ? ?")
    assert view.me.piles == (cards("KS QH"), cards("8S"), (), cards("5D 4C"))
    assert (view.rivals[0].name, view.rivals[0].pace_ms) == ("Ada", 4000)
    assert (position.rivals_stated, position.paces_stated, position.assumptions) == (True, True, ())
    assert format_position(view) == TIDY


@given(st.integers(0, 999), st.integers(1, 8), rule_sets(), st.integers(0, 300), st.booleans())
def test_a_view_from_play_comes_back(seed, players, rules, steps, recall):
    view = mid_round(seed, players, rules, steps).view(0, recall)
    hands = tuple(replace(hand, home=0, glimpsed=0, stuck=False) for hand in view.hands)
    position = parse_position(format_position(view))
    assert position.view == replace(view, hands=hands)
    assert "counts" not in said(position)


@given(st.integers(0, 999), st.integers(1, 8), st.integers(0, 300), st.data())
def test_whatever_is_left_out_each_foundation_card_finds_an_owner(seed, players, steps, data):
    view = mid_round(seed, players, steps=steps).view(0)
    mine, *rivals = format_position(view).split("[rival]\n")
    text = "[rival]\n".join([mine, *rivals[: data.draw(st.integers(0, len(rivals)))]])
    lines = [x for x in text.splitlines() if "stock" not in x or data.draw(st.booleans())]
    read = parse_position("\n".join(lines)).view
    hands = Worlds(read, seed).sample().reveal().hands
    played = [card_of(n + 1, suit_of(top)) for top in read.foundations for n in range(rank_of(top))]
    assert Counter(card for hand in hands for card in each(hand.home)) == Counter(played)
    assert [len(hand.cards) + len(each(hand.home)) for hand in hands] == [52] * players


def test_unseen_rivals_are_like_the_player():
    position = parse_position(MINE + "pace: 2")
    assert not position.rivals_stated
    assert [(r.nerts, r.pace_ms) for r in position.view.rivals] == [((UNKNOWN,) * 7, 2000)] * 3
    assert position.view.rivals[0].piles == ((UNKNOWN,),) * 4
    assert "3 unseen rivals" in said(position)


@pytest.mark.parametrize(
    ("lines", "unseen", "rivals"),
    [
        ("", 0, 0),
        ("rivals: 0", 3, 0),
        ("no rivals", 3, 0),
        ("4 players", 0, 3),
        ("[rival]", 3, 1),
        ("rivals: 5\n[rival]", 3, 5),
        ("foundations: AD AD AD AD AD", 3, 4),
        ("foundations: 6H", 0, 1),  # the player holds a 5H too
    ],
)
def test_how_many_rivals(lines, unseen, rivals):
    assert len(parse_position(MINE + lines, unseen_rivals=unseen).view.rivals) == rivals


def test_alone_the_player_has_played_every_foundation_card():
    position = parse_position(MINE + "rivals: 0\nfoundations: 4D 2S")
    assert len(position.view.me.stock) == 52 - 11 - 6
    assert "assumed 35 unknown cards" in said(position)
    assert not position.paces_stated


def test_a_card_that_the_player_holds_was_played_by_a_rival():
    view = parse_position(MINE + "waste: AD 2D 3D 4D\nfoundations: 4D\n[rival]").view
    assert [len(hand.cards) for hand in view.hands] == [52, 48]


def test_a_nerts_card_with_no_count_is_the_last():
    assert "10♠ is your last Nerts card" in said(parse_position(MINE.replace(" +6", "")))
    assert "last" not in said(parse_position(MINE))


@pytest.mark.parametrize(
    ("lines", "words"),
    [("stock: -", "41 cards over"), ("stock: +41\nfoundations: 2D", "2 cards too high")],
)
def test_counts_that_do_not_add_up_are_accepted(lines, words):
    assert words in said(parse_position(f"{MINE}rivals: 0\n{lines}"))


def test_pile_lines_imply_their_number():
    view = parse_position(MINE + "pile 5: 2D\npile 6: -").view
    assert view.rules.work_piles == 6
    assert [len(hand.piles) for hand in view.hands] == [6] * 4


def test_the_text_outranks_the_given_rules_and_a_switch_outranks_its_preset():
    family = PRESETS["family"]
    assert parse_position(MINE, rules=family).view.rules == family
    rules = parse_position(MINE + "stacks: any\nrules: peanuts", rules=family).view.rules
    assert rules == replace(PRESETS["peanuts"], stacks="any")


def test_a_nerts_pile_may_be_longer_than_the_deal():
    assert len(parse_position(MINE.replace("+6", "+19")).view.me.nerts) == 20
