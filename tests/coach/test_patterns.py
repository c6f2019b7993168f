"""The seven patterns, and what is none of them."""

import pytest

from nerts_cli.coach.patterns import plays_in
from nerts_cli.engine.table import Table
from tests.tables import moves_of, view_of

RIVAL = "; [rival Ada]; nerts: 7H +9"


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (
            "foundations: 6H 3C; nerts: 7H +5; waste: 6D +3; piles: 8S / 9D 8C / 9H / 4C",
            {
                "n": "nerts-up",
                "n1": "nerts-pile",
                "n2": "nerts-pile",
                "13": "merge",
                "4": "pile-up",
            },
        ),
        ("nerts: KH +5; waste: AD +3; piles: 8S / 8C / 4S / 4C", {"w": "waste-up"}),
        ("nerts: 6C +5; waste: 7D +3; piles: 8S / KC / 4S / 4C", {"w1": "bridge"}),
        ("nerts: KH +5; waste: 7D +3; piles: 8S / 6C / 4S / 4C", {"w1": "bridge"}),
        (f"foundations: 6H; nerts: 7H +5; piles: KS / KC / 4S / 4C{RIVAL}", {"n": "race"}),
        # There is a place for both.
        (f"foundations: 6H 6H; nerts: 7H +5; piles: KS / KC / 4S / 4C{RIVAL}", {"n": "nerts-up"}),
        # The Nerts card needs no bridge.
        ("nerts: 6C +5; waste: 7D +3; piles: 8S / KC / 8C 7H / 4C", {"n3": "nerts-pile"}),
        # A build that nothing follows, a split, and a merge beside a space.
        ("nerts: KH +5; waste: 7D +3; piles: 8S / KC / 4S / 4C", {}),
        ("nerts: KH +5; piles: 8S / 8C 7H / 4S / 4C", {}),
        ("nerts: KH +5; piles: 8S / 7H / - / 4C", {}),
    ],
)
def test_each_play_has_its_one_pattern(position, expected):
    view = view_of(position)
    plays = {moves_of(typed, view)[0]: pattern for typed, pattern in expected.items()}
    assert plays_in(Table.of(view)) == plays
