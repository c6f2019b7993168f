"""Whole games over real sockets."""

import json
import re
import socket
from dataclasses import replace

import pytest

from nerts_cli.engine.rules import Rules
from nerts_cli.match.seating import Seating
from nerts_cli.net import limits
from nerts_cli.notation.cards import format_card
from nerts_cli.room import messages
from nerts_cli.room.sent_cards import layout_of
from tests.net.tables import Table, all_from, make_move, order, until
from tests.room.rooms import KEY, token_of

SHORT = Rules(nerts_size=3, target=1000)
CARD = re.compile(r'"([A2-9TJQK][SCHD])[">]')


def face_up_after(played, events):
    view = replace(played, events=played.events[:events]).latest_table().view(0)
    cards = {*view.foundations, *(card for hand in view.hands for card in hand.cards)}
    return view, set(map(format_card, cards))


def test_a_game_to_its_end_in_which_no_guest_is_sent_a_hidden_card():
    with Table(SHORT, rounds=2, rivals=[Seating("Gran", "casual", 2500)]) as table:
        mum = table.join("Mum")
        # Two more connections: Mum's own phone, and a watcher who comes after the deal.
        taps = [table.knock("Mum", page=True)]
        for number in range(2):
            table.deal()
            taps += [] if number else [table.knock("Sam")]
            table.play_round(table.host, mum)
        until(mum, lambda received: received.seen.game_over)
        rounds = [each.game.rounds[0] for each in mum.received.finished]
        assert rounds == [each.game.rounds[0] for each in table.host.received.finished]
        assert mum.received.seen.totals[0] == sum(each.latest_table().score(2) for each in rounds)
        for name in ("Mum", "Sam"):
            order(table.host, messages.Remove, name)
        checked = 0
        for tap in taps:
            for told in all_from(tap, most=10_000):
                text, state = json.dumps(told), told.get("table")
                assert not any(
                    secret in text for secret in (KEY, token_of("Alex"), token_of("Mum"))
                )
                if told["type"] == "record":
                    assert told["events"] and len(told["events"]) == len(rounds[1].events)
                elif not state:
                    assert not CARD.search(text)
                elif not state["round_over"]:
                    played, events = rounds[state["round"] - 1], state["events"]
                    view, shown = face_up_after(played, events)
                    for earlier in range(events - len(told["events"]), events):
                        shown |= face_up_after(played, earlier)[1]
                    assert set(CARD.findall(text)) <= shown and str(played.seed) not in text
                    cards = [messages.SentLayout(**each["cards"]) for each in state["players"]]
                    assert cards == [layout_of(hand) for hand in view.hands]
                    checked += 1
        assert checked > 40


def test_open_seats_find_a_resumed_host_and_play_on():
    with Table(SHORT) as table:
        mum = table.join("Mum")
        table.deal()
        until(mum, lambda received: received.seen)
        assert make_move(mum).outcome == "done"
        before = mum.received.seen.view
        table.restart()
        until(mum, lambda received: received.live and received.state.phase == "paused")
        order(mum, messages.Pause, False)
        table.skip(3000)
        until(mum, lambda received: received.state.phase == "playing")
        assert (
            mum.received.seen.view == before
            and table.hosting.invitation.links[0].guests == table.link
        )
        table.play_round(table.host, mum)


@pytest.mark.slow
def test_a_guest_who_reads_nothing_delays_nobody_and_is_dropped(monkeypatch):
    with Table() as table, socket.create_connection((table.site.host, table.site.port)) as deaf:
        table.deal()
        usual_s = limits.SILENCE_S
        monkeypatch.setattr(limits, "SILENCE_S", 2)
        hello = {"type": "hello", "protocol": messages.PROTOCOL, "key": KEY}
        hello |= {"token": token_of("D"), "name": "Deaf"}
        deaf.sendall(
            b"GET /play HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
        )
        assert deaf.recv(12) == b"HTTP/1.1 101"
        text = json.dumps(hello, separators=",:").encode()
        deaf.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)
        until(table.host, lambda received: received.state.guests[-1].name == "Deaf")
        monkeypatch.setattr(limits, "SILENCE_S", usual_s)
        assert all(
            order(table.host, messages.PlayMove, "turn", 0).outcome == "done" for _ in range(9)
        )
        until(table.host, lambda received: not received.state.guests[-1].present)
