"""A seat belongs to its person."""

import pytest
from msgspec import json

from nerts_cli.coach.review.moments import moments_of, seen_tables
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import Rules
from nerts_cli.match.seating import Seating
from nerts_cli.room.messages import Leave, Pause, Remove
from nerts_cli.room.saved import SavedRoom
from nerts_cli.store.encoding import encode_move
from nerts_cli.ui.frame import read_page
from tests.match.company import move_by
from tests.room.rooms import Evening, dealt, stacked

MUM = 1


def test_the_table_waits_and_whoever_is_back_in_time_has_missed_nothing():
    evening, host, mum = dealt("Mum", rivals=[Seating("", "steady", 1000)])
    mum.move("turn")
    before = mum.state.table
    mum.drop()
    evening.wait(6000)
    assert (host.state.phase, host.state.banner) == ("waiting", "Waiting for Mum… 4")
    back = evening.join("Mum", name="")
    assert back.state.phase == "playing" and back.state.table == before
    assert back.received.seen == mum.received.seen


def test_dropping_again_and_again_holds_the_table_up_for_ten_seconds_in_all():
    evening, _, mum = dealt("Mum")
    for _ in range(5):
        mum.drop()
        evening.wait(4000)
        mum = evening.join("Mum")
    assert evening.record.clock_ms == 10_000


def test_then_a_rival_covers_until_they_are_back():
    evening, host, mum = dealt("Mum")
    mum.drop()
    evening.wait(25_000)
    assert host.state.table.players[MUM].covered and len(evening.record.events) > 2
    back = evening.join("Mum")
    covered = len(evening.record.events)
    evening.wait(20_000)
    assert not back.me.covered and len(evening.record.events) == covered
    assert not evening.record.took_part(MUM)
    assert back.move("turn").outcome == "done" and evening.record.took_part(MUM)


def test_a_dead_connection_does_not_keep_the_seat_from_its_owner():
    evening, host, dead = dealt("Mum")
    second, third = evening.join("Mum"), evening.join("Mum")
    assert "somewhere else" in dead.received.ended
    third.drop()
    assert host.state.phase == "playing" and second.move("turn").outcome == "done"


def test_a_silent_guest_is_covered_and_any_move_takes_the_seat_back():
    evening, host, mum = dealt("Mum")
    for _ in range(6):
        host.move("turn")
        assert not mum.me.covered
        evening.wait(10_000)
    assert mum.me.covered and not host.me.covered
    mum.move("wait")
    assert not mum.me.covered


def test_a_cover_says_stuck_so_that_a_jam_ends():
    jam = stacked("KS", "QS QC 2S 2C", "AS AC 3S AH AD 3C")
    evening, host, mum = dealt("Mum", rules=Rules(stuck="score"), decks=[jam, jam])
    mum.drop()
    evening.wait(10_000)
    host.move("stuck")
    evening.wait(900_000)
    assert host.state.table.round_over and not host.me.covered


def test_with_nobody_there_the_clock_stands():
    evening, host, mum = dealt("Mum", rivals=[Seating("", "steady", 1000)])
    for wire in (host, mum):
        wire.drop()
    evening.wait(600_000)
    assert evening.record.clock_ms == 0 and evening.room.phase == "waiting"


@pytest.mark.parametrize("leaves", [True, False])
def test_whoever_leaves_or_is_removed_is_not_waited_for(leaves):
    _, host, mum = dealt("Mum")
    mum.send(Leave) if leaves else host.order(Remove, "Mum")
    assert host.state.phase == "playing" and host.state.table.players[MUM].covered


def test_whoever_comes_back_is_told_that_a_virtual_rival_played_for_them():
    evening, _, mum = dealt("Mum")
    mum.drop()
    evening.wait(25_000)
    back = evening.join("Mum", page=True)
    assert "A virtual rival played for you" in str(back.state.notes[0])
    assert back.move("turn").outcome == "done" and not back.state.notes


def test_the_sheet_does_not_say_that_they_went_out_when_their_cover_did():
    evening, host, mum = dealt(
        "Mum", rules=Rules(nerts_size=1), decks=[stacked("KS", size=1), stacked("AS", size=1)]
    )
    mum.drop()
    evening.play_round({host: "careless"}, step_ms=20_000)
    page = evening.join("Mum", page=True).state.page
    assert page.heading == "A virtual rival went out for you."
    assert "A virtual rival made some of the moves for you." in read_page(page)


@pytest.mark.many_playouts
def test_the_covers_moves_are_not_held_against_the_person():
    evening, host, mum = dealt("Mum", seed=3)

    def play(wires, moves):
        for _ in range(moves):
            evening.wait(1000)
            for wire in wires:
                wire.move(encode_move(move_by("guide", wire.received.seen)))

    play([mum], 8)
    mum.drop()
    evening.wait(10_000)
    for _ in range(4):
        host.move("turn")
        evening.wait(12_000)
    play([mum := evening.join("Mum")], 8)
    played = evening.record
    first, last = played.people[MUM].handovers
    assert sum(event.seat == MUM for event in played.events[first:last]) > 20
    moments = moments_of(played, MUM, finish(seen_tables(played, MUM)))
    assert len(moments) == 16 and not any(first <= each.event < last for each in moments)
    review = finish(review_round(played, MUM, playouts=3000))
    assert review.judgement.decisions <= 16
    assert review.sightings and max(each.time_ms for each in review.sightings) < 5000
    assert max(review.speed.nerts_ms, default=0) < 5000


def test_a_room_comes_back_from_what_is_kept_and_is_paused():
    evening, host, mum = dealt(
        "Mum", rules=Rules(nerts_size=3), rivals=[Seating("", "casual", 900)]
    )
    evening.play_round({host: "steady", mum: "steady"})
    evening.deal()
    mum.move("turn")
    evening.wait(2000)
    again = Evening(standing=json.decode(json.encode(evening.room.to_save()), type=SavedRoom))
    back = again.join("Mum", name="")
    assert back.state.phase == "paused"
    back.order(Pause, False)
    again.wait(3000)
    assert back.received.seen == mum.received.seen
    again.play_round({again.host: "steady", back: "steady"})
    totals = again.host.received.seen.totals
    again.deal()
    assert (again.host.state.table.round, again.host.received.seen.totals) == (3, totals)
