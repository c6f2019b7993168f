"""Moves, races and pairs."""

from functools import partial

import pytest

from nerts_cli.engine.rules import PRESETS
from nerts_cli.room import hosted_round
from nerts_cli.room.messages import Pair, Pause, PlayMove
from tests.room.rooms import Evening, dealt, stacked

RACE = [stacked("AS 2S", "KS KH KC KD"), stacked("2S", "KS KH KC KD")]


def at_the_race(lag_ms):
    """The host and Mum both show 2♠, and one Ace is up."""
    evening = Evening(decks=RACE)
    mum = evening.join("Mum", lag_ms=lag_ms)
    evening.deal()
    evening.host.move("AS>F")
    return evening, evening.host, mum


def reach(wire, move):
    wire.send(partial(PlayMove, move=move, seen=wire.state.table.events))


@pytest.mark.parametrize(
    ("lag_ms", "later_ms", "far_wins", "margin"),
    [
        (100, 70, True, "0.03"),
        (100, 120, False, "0.02"),
        (0, 40, False, "0.04"),
        (900, 140, True, "0.01"),
        (900, 200, False, "0.05"),
    ],
)
def test_a_race_allows_for_lag_up_to_a_cap_and_the_loser_hears_by_how_much(
    lag_ms, later_ms, far_wins, margin
):
    evening, host, mum = at_the_race(lag_ms)
    reach(host, "2S>F")
    evening.wait(later_ms)
    reach(mum, "2S>F")
    evening.wait(200)
    (winner, name), loser = ((mum, "Mum"), host) if far_wins else ((host, "Alex"), mum)
    assert winner.state.answer.outcome == "done"
    assert loser.state.answer.text == f"{name} beat you to 2♠ by {margin} s."
    assert loser.me.cards.nerts == "2S" and evening.record.events[-1].lost_race


def test_one_slow_ping_gains_nothing():
    _, _, mum = at_the_race(10)
    mum.visit.round_trips_ms.extend([12, 900, 11, 14])
    assert mum.visit.credit_ms == 12


def test_only_a_race_is_held_and_the_seats_later_moves_stay_behind_it():
    evening, host, _ = at_the_race(100)
    reach(host, "turn")
    assert len(evening.record.events) == 2
    reach(host, "2S>F")
    reach(host, "turn")
    evening.wait(99)
    assert len(evening.record.events) == 2
    evening.wait(1)
    assert [event.scored for event in evening.record.events] == [True, False, True, False]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("QD>F", "Q♦ needs J♦ on a foundation."),
        ("QD>4", "Q♦ needs a black King, not K♦."),
        ("QD>6", "There is no pile 6: yours are 1 to 4."),
        ("AS>F", "You have no A♠ face up."),
        ("AH>F", "You have no A♥ face up."),
        ("call", "You cannot call yet: your Nerts pile still has 13 cards."),
    ],
)
def test_an_illegal_move_is_refused_with_no_hint_and_no_trace(move, cause):
    evening, host, _ = dealt("Mum", decks=[stacked("QD AS", "KS KH KC KD")])
    assert host.move(move).text == cause and not evening.record.events


@pytest.mark.parametrize("rules", ["standard", "peanuts"])
def test_any_card_of_a_pile_moves_the_part_that_fits(rules):
    _, host, _ = dealt("Mum", rules=PRESETS[rules], decks=[stacked("6S", "7H 8C KC KD")])
    host.move("6S>1")
    assert host.move("6S>2").outcome == "done"
    assert host.me.cards.piles[:2] == [[], ["8C", "7H", "6S"]]
    host.move("6S>1")
    assert host.me.cards.piles[:2] == [["6S"], ["8C", "7H"]]


def paired():
    evening = Evening(decks=[stacked("7H AD", "8S 8C AS KD")])
    mum = evening.join("Mum")
    evening.join("Dad")
    evening.host.order(Pair, "Alex", "Mum")
    evening.deal()
    return evening, evening.host, mum


@pytest.mark.parametrize(
    ("first", "late"),
    [("7H>1", "7H>2"), ("turn", "turn"), ("AS>F", "7H>3"), ("7H>1", "AD>F"), ("AS>F", "AS>F")],
)
@pytest.mark.parametrize(("seen", "after_ms"), [(0, 2000), (1, 100)])
def test_a_partners_late_move_is_refused_and_never_becomes_another(first, late, seen, after_ms):
    evening, host, mum = paired()
    host.move(first)
    evening.wait(after_ms)
    assert mum.move(late, seen).text.startswith("Too late") and len(evening.record.events) == 1


def test_a_partners_move_is_unseen_for_as_much_longer_as_the_line_is_slow():
    evening, host, mum = paired()
    mum.visit.round_trips_ms.extend([500] * 5)
    host.move("turn")
    evening.wait(850)
    assert mum.move("turn").text.startswith("Too late")
    evening.wait(50)
    assert mum.move("turn").outcome == "done"


def test_partners_can_play_side_by_side_and_one_person_can_play_ahead_of_the_screen():
    evening, host, mum = paired()
    moves = ((host, "turn"), (mum, "7H>1"), (host, "turn"), (mum, "7H>2"))
    assert all(wire.move(move, seen=0).outcome == "done" for wire, move in moves)
    evening.wait(400)
    assert mum.move("turn").outcome == "done"


def test_anyone_seated_pauses_and_play_goes_on_after_a_countdown():
    evening, host, mum = dealt("Mum")
    assert "Only a player" in evening.join("Gran").order(Pause, True).text
    mum.order(Pause, True)
    evening.wait(90_000)
    assert (host.state.phase, host.state.banner) == ("paused", "Paused by Mum.")
    assert host.move("turn").outcome == "refused"
    host.order(Pause, False)
    evening.wait(2999)
    assert mum.move("turn").outcome == "refused" and mum.state.banner == "1"
    evening.wait(1)
    assert mum.move("turn").outcome == "done" and evening.record.clock_ms == 0


@pytest.mark.parametrize("jump_ms", [600_000, -600_000])
def test_a_host_that_slept_or_whose_clock_was_set_wakes_to_a_pause(jump_ms):
    evening, *_ = dealt("Mum")
    evening.room.tick(evening.now_ms + jump_ms)
    assert evening.room.phase == "paused" and evening.record.clock_ms == 0


def test_no_seat_can_swell_a_round_without_end(monkeypatch):
    monkeypatch.setattr(hosted_round, "MOST_MOVES", 3)
    _, host, mum = dealt("Mum")
    assert [mum.move("turn").outcome for _ in range(4)] == ["done"] * 3 + ["refused"]
    assert host.move("turn").outcome == "done"
