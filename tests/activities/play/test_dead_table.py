"""Nobody has to sit through a jam."""

from dataclasses import replace

import pytest

from nerts_cli.match.round import Round
from tests.players import Player

MINE = "nerts: JS +5; piles: 5S / 5C / 9S / 9C; stock: 7C 7S KS KC JC 3S"
JAMMED = "nerts: JC +5; piles: 5S / 5C / 9S / 9C; stock: 7C 7S KS KC JS 3S 3C 6S 6C TS TC QS QC"
DEAD = f"{MINE}; [rival Ada]; {JAMMED}"


def rival_with(card):
    """Ada's third turn shows `card`."""
    return f"{MINE}; [rival Ada]; {JAMMED.replace('6C', card)}"


@pytest.mark.parametrize("turns", [False, True])
def test_each_stuck_runs_on_to_the_next_change_of_the_stocks_and_no_further(turns):
    player = Player(DEAD, turns=turns)
    for remedies in (1, 2, 3):
        assert player.type("turn, turn") and player.type("stuck")
        assert player.round.remedies == remedies
        assert "The clock ran on by 0:" in player.words and "type stuck again" in player.words
        clock_ms = player.round.record.clock_ms
        player.idle(1000)
        assert player.round.record.clock_ms <= clock_ms + 1000
    assert player.type("stuck") and "Everyone was stuck" in player.words and player.round.over


def test_the_record_is_as_if_the_time_had_passed():
    player = Player(DEAD)
    player.type("stuck")
    record = player.round.record
    waited = Round(replace(record, events=record.events[:1], clock_ms=0))
    waited.advance_to(record.clock_ms)
    assert waited.record == record and record.events[-1].remedied


def test_live_a_rivals_build_takes_its_time_and_then_the_clock_runs_on_again():
    player = Player(rival_with("8H"))
    player.type("stuck")
    assert "The clock ran on" in player.words
    assert player.round.view(0).rivals[0].piles == player.round.record.deal.rivals[0].piles
    player.idle(5000)
    assert player.round.remedies == 1


@pytest.mark.parametrize("turns", [False, True])
def test_a_card_that_goes_up_gives_the_player_time_to_look(turns):
    player = Player(rival_with("AH"), turns=turns)
    player.type("stuck")
    player.idle(5000)
    (up,) = (event for event in player.round.record.events if event.scored)
    assert player.round.record.clock_ms - up.time_ms < 5000 and not player.round.remedies


def test_the_clock_keeps_its_pace_for_a_player_who_is_not_stuck_or_turns_again():
    player = Player(DEAD)
    player.idle(3000)
    assert player.round.record.clock_ms == 3000
    player.type("stuck, turn")
    player.idle(3000)
    assert player.round.record.clock_ms == 6000


def test_the_time_that_was_skipped_does_not_count_as_slow_play():
    player = Player(DEAD)
    player.type("stuck")
    pace_ms = player.round.record.pace_ms(0)
    player.type("stuck, turn")
    assert player.round.record.pace_ms(0) == pace_ms


def test_for_a_program_stuck_takes_one_beat():
    player = Player(DEAD, screen=False, setup={"scripted": True})
    assert player.type("stuck") and player.round.record.clock_ms == 1800


@pytest.mark.parametrize("flags", [{}, {"turns": True, "my_pace": 3600}])
def test_the_quickest_rivals_do_not_fill_the_record_in_a_jam(flags):
    player = Player(DEAD, pace=0.01, **flags)
    for _ in range(90):
        player.type("wait")
        player.idle(2000)
    record = player.round.record
    assert sum(event.seat != 0 for event in record.events) < 600
    assert Round(replace(record)).next_due_ms == player.round.next_due_ms
