"""While a round's clock stands still, nobody is sent a card, and afterwards nothing is missing."""

import json
import re

import pytest

from nerts_cli.activities.shared_table import json_output
from nerts_cli.room.hosted_round import COUNTDOWN_MS
from nerts_cli.room.messages import Pause, PlayMove
from tests.activities.shared_table.test_screens import Seat
from tests.room.rooms import Evening, dealt, stacked

CARD = re.compile(r"\b[A2-9TJQK][SCHD]\b|[♠♣♥♦]")
DECKS = [stacked("AS 2S 9D", "KS KH KC KD"), stacked("2S AH", "KS KH KC KD"), stacked("AC")]


def under_way():
    """With foundations, a waste, and last answers that name cards."""
    evening = Evening(decks=DECKS)
    host, mum, dad = evening.host, evening.join("Mum"), evening.join("Dad", page=True)
    evening.deal()
    assert [host.move(each).outcome for each in ("AS>F", "2S>F", "turn")] == ["done"] * 3
    assert (mum.move("2S>F").outcome, dad.move("AC>1").outcome) == ("beaten", "illegal")
    assert dad.state.setbacks and all(CARD.search(each.state.answer.text) for each in (mum, dad))
    return evening, host, mum, dad


def test_no_card_is_sent_in_a_pause_or_its_countdown_even_to_a_newcomer():
    evening, host, mum, dad = under_way()
    seen, state = mum.received.seen, dad.state
    for wire in evening.wires:
        wire.sent.clear()
    host.order(Pause, True)
    wires = [*evening.wires, evening.join("Gran"), evening.join("Sam", page=True)]
    host.order(Pause, False)
    evening.wait(COUNTDOWN_MS - 1)
    for wire in wires:
        states = [each for each in map(json.loads, wire.sent) if each["type"] == "state"]
        assert {each["phase"] for each in states} == {"paused", "countdown"}
        assert not CARD.search(json.dumps(states, ensure_ascii=False))
    evening.wait(1)
    assert mum.received.seen == seen and len(wires[3].received.seen.events) == len(seen.events) == 4
    assert dad.state.table == state.table


@pytest.mark.parametrize("phase", ["waiting", "paused"])
def test_no_card_is_sent_while_somebody_is_waited_for_or_the_host_has_slept(phase):
    evening, host, mum, dad = under_way()
    if phase == "waiting":
        host.drop()
    else:
        evening.room.tick(evening.now_ms + 600_000)
        evening.tell()
    for wire in (mum, dad):
        assert wire.state.phase == phase and not CARD.search(wire.sent[-1].decode())


def test_json_has_scores_but_no_position_until_play_goes_on():
    evening, host, wire, _ = under_way()
    mum = Seat(wire, on_screen=False)
    before = json_output.answer(mum.stack, mum.type("look"))
    host.order(Pause, True)
    paused = json_output.answer(mum.stack, mum.type("look"))
    assert paused == before | {"position": None, "message": "Paused by Alex."}
    assert mum.type("next") and json_output.answer(mum.stack, True)["position"] is None
    evening.wait(COUNTDOWN_MS)
    assert json_output.answer(mum.stack, mum.type("look")) == before


def test_a_terminal_draws_backs_and_then_the_same_table():
    evening, host, wire, _ = under_way()
    mum = Seat(wire)
    before = mum.screen
    host.order(Pause, True)
    assert "Paused by Alex." in mum.words and "Alex 11 left" in mum.words and "░" in mum.words
    host.order(Pause, False)
    evening.wait(COUNTDOWN_MS)
    assert mum.screen == before


def test_old_plays_are_no_news_after_a_pause_even_to_one_who_came_during_it():
    evening, host, wire, dad = under_way()
    mum = Seat(wire, on_screen=False)
    host.order(Pause, True)
    gran = Seat(evening.join("Gran"), on_screen=False)
    mum.tick()
    host.order(Pause, False)
    evening.wait(COUNTDOWN_MS)
    dad.move("AC>F")
    for seat in (mum, gran):
        seat.tick()
        assert [*map(str, seat.stack.frame().notes)] == ["Dad played A♣."]


def test_a_pause_in_the_middle_of_a_chain_stops_it():
    evening, host, wire = dealt("Mum", decks=[stacked(), stacked("AS")])
    mum, send = Seat(wire, on_screen=False), wire.send

    def send_and_be_paused(request):
        send(request)
        assert isinstance(request(0), PlayMove) and host.order(Pause, True)

    wire.send = send_and_be_paused
    assert not mum.type("turn, n") and len(evening.record.events) == 1
    said = json_output.answer(mum.stack, False)["message"]
    assert said.startswith("Stopped there. Paused by Alex.")
