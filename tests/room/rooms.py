"""A room with no sockets. Every message still goes through JSON, and time passes when told."""

from dataclasses import replace
from itertools import islice
from random import Random

from msgspec import json, structs

from nerts_cli.activities.shared_table.received import Received
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.rules import STANDARD
from nerts_cli.room import messages
from nerts_cli.room.company import Company
from nerts_cli.room.hosted_round import COUNTDOWN_MS
from nerts_cli.room.lessons import PhoneLessons
from nerts_cli.room.room import Room
from nerts_cli.room.saved import SavedRoom
from nerts_cli.room.updates import Updates
from nerts_cli.store.encoding import encode_move
from tests.match.company import move_by

KEY = "k" * 22
DECK = [rank + suit for suit in "SCHD" for rank in "23456789TJQKA"]


def token_of(name):
    return name.encode().hex().ljust(22, "x")[:64]


def standing_for(rules=STANDARD, rounds=None, rivals=()):
    company = Company()
    company.add_member("Alex", token_of("Alex"))
    for rival in rivals:
        company.add_rival(rival, rules)
    return SavedRoom(KEY, rules, rounds, True, company)


def stacked(nerts="", piles="", stock="", size=13):
    """A deal to four work piles that begins so, with the stock in the order that it is turned."""
    nerts, piles, stock = nerts.split(), piles.split(), stock.split()
    rest = iter(card for card in DECK if card not in (*nerts, *piles, *stock))
    deck = []
    for part, length in ((nerts, size), (stock, 48 - size), (piles, 4)):
        deck += [*part, *islice(rest, length - len(part))]
    return deck


class Stacker(Random):
    """Deals these decks first."""

    def __init__(self, seed, decks=()):
        super().__init__(seed)
        self.decks = list(decks)

    def sample(self, cards, count):
        return self.decks.pop(0) if self.decks else super().sample(cards, count)


class Wire:
    """One connection. It is a `Line`, so a terminal's screen can sit on it."""

    def __init__(self, evening, visit, received):
        self.evening, self.visit, self.received = evening, visit, received
        self.on_news = lambda: None
        self.sent, self.asked = [], 0

    @property
    def state(self):
        return self.received.state

    @property
    def me(self):
        return self.state.table.players[self.state.seat]

    def send(self, request):
        self.asked += 1
        decoded = json.decode(json.encode(request(self.asked)), type=messages.FromGuest)
        self.evening.room.handle(self.visit, decoded)
        self.evening.tell()

    def ask(self, request):
        self.send(request)
        while self.state.answer.id != self.asked:
            self.evening.wait(1)
        return self.state.answer

    def order(self, kind, *fields):
        return self.ask(lambda id: kind(id, *fields))

    def move(self, text, seen=None):
        return self.order(
            messages.PlayMove, text, self.state.table.events if seen is None else seen
        )

    def drop(self):
        self.evening.wires.remove(self)
        self.evening.room.leave(self.visit)
        self.received = replace(self.received, live=False)
        self.evening.tell()

    def take(self, told):
        self.sent.append(data := json.encode(told))
        if self.visit.is_phone and isinstance(told, messages.RoomState):
            self.received = replace(self.received, state=told)
        else:
            self.received = self.received.after(data)


class Evening:
    def __init__(self, rules=STANDARD, seed=0, rounds=None, rivals=(), decks=(), standing=None):
        self.room = Room(standing or standing_for(rules, rounds, rivals), Stacker(seed, decks))
        self.lessons, self.wires, self.now_ms, self.dice = PhoneLessons(), [], 0, Dice(seed)
        self.room.tick(0)
        self.host = self.join("Alex")

    @property
    def record(self):
        return self.room.hosted.round.record

    def join(self, name, /, page=False, lag_ms=0, **hello):
        usual = messages.Hello(messages.PROTOCOL, KEY, token_of(name), name, page)
        visit = self.room.connect(structs.replace(usual, **hello))
        visit.round_trips_ms.append(lag_ms)
        self.wires.append(wire := Wire(self, visit, Received()))
        self.tell()
        return wire

    def tell(self):
        telling = Updates(self.room, self.lessons)
        for wire in self.wires:
            for told in telling.to(wire.visit):
                wire.take(told)
        self.wires = [wire for wire in self.wires if not wire.visit.dismissal]

    def wait(self, ms):
        until_ms = self.now_ms + ms
        while self.now_ms < until_ms:
            self.now_ms = min(until_ms, self.now_ms + max(1, self.room.wake_ms()))
            self.room.tick(self.now_ms)
        self.tell()

    def deal(self):
        for wire in self.wires:
            wire.order(messages.Ready, True)
        self.wait(COUNTDOWN_MS)
        assert self.room.phase == "playing"

    def play_round(self, styles, step_ms=1000):
        """`styles` are by wire. Each makes a move at every step."""
        while self.room.phase != "sheet":
            for wire, style in styles.items():
                if self.room.phase == "playing":
                    seen = self.room.hosted.match.seen_by(wire.state.seat)
                    assert wire.move(encode_move(move_by(style, seen, self.dice))).outcome == "done"
            self.wait(step_ms)

    def teach(self):
        while self.lessons.jobs:
            self.lessons.think()
        self.tell()


def dealt(*names, **options):
    """An evening in its first round, the host's wire, and one for each of `names`."""
    evening = Evening(**options)
    wires = [evening.join(name) for name in names]
    evening.deal()
    return evening, evening.host, *wires
