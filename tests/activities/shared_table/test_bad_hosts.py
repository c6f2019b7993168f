"""Whatever a host sends can neither crash a terminal, steer it nor spoil its history."""

import json
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from threading import Thread
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from nerts_cli.activities.people.known import load_people
from nerts_cli.activities.shared_table import json_output, received
from nerts_cli.activities.shared_table.guest_screen import GuestScreen
from nerts_cli.activities.shared_table.received import BadMessage, Received
from nerts_cli.engine.rules import Rules
from nerts_cli.match.seating import Seating
from nerts_cli.room.messages import Answer, Pause
from nerts_cli.store.database import open_store
from nerts_cli.store.history import latest_games
from nerts_cli.store.merging.checks import take_out_nonsense
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import Narrator
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.ui.activity import Context
from nerts_cli.ui.stack import Stack
from tests.pseudo_terminal import Terminal
from tests.room.rooms import KEY, Evening, dealt

ODD = [
    *(None, True, False, -1, 0, 1, 2, 3, 7, 20, 52, 10**9, -(10**9), 10**30, 0.5, [], {}),
    *("", " ", "AS", "KD", "AS>6", "call", "sheet", "paused", "me", "Mum", "A/B", "x" * 49),
    *("\x1b]0;x\x07\x1b[2J", "\u202e", "a\nb", "\x9b1m", "[red]`x`", ["AS", "AS"], [[]] * 6),
]
STEERING = "\x1b]0;x\x07\x9b2J\u202e\r\n"
DISARMED = "?]0;x??2J???"


@cache
def honest():
    """All that Mum is sent in a short round, with a pause."""
    evening, host, mum = dealt(
        "Mum", rules=Rules(nerts_size=2), rivals=[Seating("", "steady", 900)]
    )
    for paused in (True, False):
        host.order(Pause, paused)
    evening.play_round({host: "steady", mum: "steady"})
    return tuple(mum.sent)


def places_in(value):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inner:
        yield value, key
        if isinstance(each, dict | list) and key != "deck":
            yield from places_in(each)


def spoiled(message, random):
    told = json.loads(message)
    holder, key = random.choice(list(places_in(told)))
    alike = [each for each in ODD if type(each) is type(holder[key])]
    if isinstance(holder, list) and random.random() < 0.3:
        holder.insert(key, holder[key]) if random.random() < 0.5 else holder.pop(key)
    else:
        holder[key] = random.choice(alike if alike and random.random() < 0.85 else ODD)
    return json.dumps(told).encode()


def use(state, store):
    """Everything that a terminal does with what it has heard."""
    line = SimpleNamespace(received=state, ask=lambda request: Answer())
    stack = Stack(GuestScreen(Context(store, Settings(), True), line, teaches=False))
    for typed in ("look rivals", "n, w, 12", "", "stuck", "next"):
        stack.top.preview(typed)
        stack.submit(typed)
    frame = stack.frame()
    lines = [each.plain for each in draw_frame(frame, Look(), 24)]
    lines += [Look().paint(each).plain for each in Narrator().news(frame)]
    assert all(line.isprintable() for line in lines)
    json.dumps(json_output.answer(stack, True))
    stack.first.close()


@pytest.mark.parametrize("seed", range(4))
def test_any_spoiled_message_is_refused_or_harmless(seed, tries=120):
    random, store, messages, states = Random(seed), open_store(), honest(), [Received()]
    for message in messages:
        states.append(states[-1].after(message))
    record = next(at for at, each in enumerate(messages) if b'"type":"record"' in each)
    pause = next(at for at, each in enumerate(messages) if b'"phase":"paused"' in each)
    outcomes = []
    for _ in range(tries):
        at = random.choice([0, pause, record, record + 1, random.randrange(len(messages))])
        try:
            state = states[at].after(spoiled(messages[at], random))
            state = state.after(messages[at + 1]) if at in (0, record) else state
        except BadMessage:
            outcomes.append("refused")
            continue
        outcomes.append("harmless")
        if state.state:
            use(state, store)
    assert min(map(outcomes.count, ("refused", "harmless"))) > tries / 10
    assert store.write(lambda db: 1 / 0 if take_out_nonsense(db) else None)
    assert latest_games(store, 100) and list(load_people(store)) and not store.take_notices()


@pytest.mark.parametrize("message", [b"", b"\xff", b"null", b"[" * 100_000, b'{"type":"state"}'])
def test_what_is_no_message_is_nonsense(message):
    with pytest.raises(BadMessage):
        Received().after(message)


def test_a_round_that_is_not_over_or_not_a_fair_deal_is_not_kept():
    welcome, record = honest()[0], next(each for each in honest() if b'"type":"record"' in each)
    unfinished, unfair = json.loads(record), json.loads(record)
    unfinished["events"].pop()
    unfair["seats"][0]["deck"][20] = unfair["seats"][0]["deck"][21]
    assert Received().after(welcome).after(record).finished
    for told in (unfinished, unfair):
        with pytest.raises(BadMessage):
            Received().after(welcome).after(json.dumps(told).encode())


def test_no_host_can_fill_the_history(monkeypatch):
    monkeypatch.setattr(received, "MOST_ROUNDS_KEPT", 3)
    state = Received().after(honest()[0])
    for _ in range(5):
        state = state.after(next(each for each in honest() if b'"type":"record"' in each))
    assert len(state.finished) == 3


def test_a_host_cannot_take_the_table_away_in_the_middle_of_a_line():
    lobby, state = honest()[1], Received()
    for message in honest():
        state = state.after(message)
    with pytest.raises(BadMessage):
        state.after(lobby)


def test_every_text_in_every_message_is_refused_or_loses_its_control_codes():
    evening, host, mum = dealt("Mum", rules=Rules(nerts_size=2))
    evening.play_round({host: "steady", mum: "steady"})
    welcome, record = mum.sent[0], next(each for each in mum.sent if b'"type":"record"' in each)
    for_a_page = evening.join("Mum", page=True).sent[-1]
    more = {"events": json.loads(record)["events"], "knocking": ["Sam"], "wins": {STEERING: 1}}
    state = json.dumps(json.loads(for_a_page) | more)
    refusal = '{"type": "refusal", "why": "full", "text": "Full."}'
    kept = set()
    for message in (welcome, refusal, state, record):
        told = json.loads(message)
        for holder, key in list(places_in(told)):
            if isinstance(text := holder[key], str):
                holder[key] = STEERING
                with suppress(BadMessage):
                    received = repr(Received().after(welcome).after(json.dumps(told).encode()))
                    assert not any(
                        repr(code)[1:-1] in received for code in "\x1b\x07\x9b\u202e\r\n"
                    )
                    kept |= {key} if DISARMED in received else set()
                holder[key] = text
    assert kept >= {"banner", "name", "text", 0}


def test_names_in_any_script_come_through_whole():
    names = ["Zoë", "علی\u200cرضا", "👩\u200d🍳", "奶奶"]
    evening = Evening()
    received = [evening.join(name) for name in names][-1].state
    assert [each.name for each in received.guests[1:]] == names


@contextmanager
def mock_host(told):
    """The link to a host on loopback that answers any hello with these messages."""

    def answer(connection):
        connection.recv()
        for message in told:
            connection.send(json.dumps(message))
        with suppress(ConnectionClosed):
            connection.recv()

    with serve(answer, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}/#{KEY}"


def test_the_first_banner_cannot_set_a_terminals_title_or_clipboard():
    evening, host, _ = dealt("Mum")
    host.order(Pause, True)
    welcome, state = map(json.loads, evening.join("Mum").sent)
    state["banner"] = "\x1b]0;title\x07\x1b]52;c;eA==\x07"
    with mock_host([welcome, state]) as link, Terminal("join", link, "--name", "Mum") as mum:
        mum.wait_until(lambda: b"play on" in mum.output)
        assert b"\x1b]" not in mum.output
        mum.wait_for("?]0;title??]52;c;eA==?")


def test_cards_cannot_be_face_down_without_a_banner():
    paused = next(each for each in honest() if b'"phase":"paused"' in each)
    welcomed = Received().after(honest()[0])
    assert welcomed.after(paused).state.is_face_down
    with pytest.raises(BadMessage):
        welcomed.after(json.dumps(json.loads(paused) | {"banner": ""}).encode())
