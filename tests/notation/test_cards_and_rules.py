from dataclasses import replace

import pytest
from hypothesis import given

from nerts_cli.engine.cards import DECK, HEARTS, card_of, each
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import format_card, parse_card, show_card
from nerts_cli.notation.rules import find_preset, format_switches, with_switches
from nerts_cli.notation.words import nearest
from tests.tables import rule_sets

TEN = card_of(10, HEARTS)


def test_a_card_is_written_in_two_ways():
    assert (format_card(TEN), show_card(TEN), format_card(UNKNOWN)) == ("TH", "10♥", "?")


def test_every_card_is_read_back():
    for card in [*each(DECK), UNKNOWN]:
        assert parse_card(format_card(card)) == parse_card(show_card(card)) == card


@pytest.mark.parametrize("text", ["th", "10H", " 10 ♡ ", "♥️10", "Ten of Hearts", "１０ｈ", "🂺"])
def test_spellings_of_a_card(text):
    assert parse_card(text) == TEN


@pytest.mark.parametrize("text", ["", "1H", "11H", "T", "H", "8X", "7H 8S"])
def test_what_is_no_card(text):
    with pytest.raises(InputError, match="is not a card"):
        parse_card(text)


def test_presets_answer_to_other_names():
    assert find_preset("Pounce") == STANDARD
    assert find_preset("Racing Demon") == PRESETS["racing-demon"]
    with pytest.raises(InputError, match="Did you mean 'peanuts'"):
        find_preset("penuts")


def test_switches_are_read_from_text():
    rules = with_switches(STANDARD, {"call-bonus": "10", "Scoring": "first out", "target": None})
    assert rules == replace(STANDARD, call_bonus=10, scoring="first-out")
    assert format_switches(rules) == {"scoring": "first-out", "call-bonus": "10"}


@pytest.mark.parametrize(
    ("switch", "value", "cause"),
    [
        ("stack", "any", "Did you mean 'stacks'"),
        ("stacks", "hole", "Did you mean 'whole'"),
        ("nerts-size", "21", "from 1 to 20"),
        ("penalty", "two", "whole number"),
        ("target", "9" * 5000, "whole number"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_switches(switch, value, cause):
    with pytest.raises(InputError, match=cause):
        with_switches(STANDARD, {switch: value})


@given(rule_sets())
def test_any_rules_are_read_back(rules):
    assert with_switches(find_preset(rules.name), format_switches(rules)) == rules


def test_nearest_offers_only_what_is_near():
    assert [nearest(word, ["hint", "undo"]) for word in ("HNIT", "und", "zebra")] == [
        *("hint", "undo", None)
    ]
