"""What happens when a Nerts pile is empty."""

import pytest

from nerts_cli.engine.moves import CALL, TURN
from tests.tables import play, table_of

LAST = "nerts: AS; piles: 2S / 9H / 9D / -; [rival]"


def test_nobody_calls_with_a_nerts_card_left():
    assert not table_of(LAST).allows(0, CALL)


@pytest.mark.parametrize("rules", ["standard", "peanuts"])
def test_optional_lets_the_player_play_on_and_then_call(rules):
    table = table_of(f"rules: {rules}; {LAST}")
    play(table, "n, 1")
    assert not table.over
    play(table, "nerts")
    assert (table.over, table.out, table.score(0)) == (True, 0, 2)


@pytest.mark.parametrize("move", ["n", "n4"])
@pytest.mark.parametrize("rules", ["family", "racing-demon"])
def test_auto_ends_the_round_with_the_last_card(rules, move):
    table = table_of(f"rules: {rules}; {LAST}")
    play(table, move)
    assert (table.over, table.out) == (True, 0)
    assert not table.allows(1, TURN)
