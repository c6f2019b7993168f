"""A hosted table on loopback, whose clock a test can put forward, and people to sit at it."""

import json
from contextlib import ExitStack, closing
from functools import partial

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from nerts_cli import clock
from nerts_cli.engine.rules import STANDARD
from nerts_cli.net.client import Client
from nerts_cli.net.hosting import Hosting
from nerts_cli.net.links import parse_link
from nerts_cli.net.table_file import AddressFlags
from nerts_cli.room import messages
from nerts_cli.room.room import Room
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.shared_tables import TableFile
from tests.match.company import move_by
from tests.room.rooms import KEY, Stacker, standing_for, token_of

PATIENCE_S = 30


def until(client, holds):
    """Waits for what the host sends, so a slow machine is only slow."""
    with client.news:
        assert client.news.wait_for(lambda: holds(client.received), PATIENCE_S), (
            client.received.state
        )


def order(client, kind, *fields):
    return client.ask(lambda id: kind(id, *fields))


def make_move(client, style="steady"):
    seen = client.received.seen
    return order(client, messages.PlayMove, encode_move(move_by(style, seen)), len(seen.events))


def moves_of(table, seat=1):
    order(table.host, messages.AskForState)
    return [encode_move(each.move) for each in table.host.received.seen.events if each.seat == seat]


def has_made(table, moves, seat=1):
    until(
        table.host, lambda received: sum(e.seat == seat for e in received.seen.events) >= len(moves)
    )
    return moves_of(table, seat) == moves


class Table(ExitStack):
    def __init__(self, rules=STANDARD, seed=0, rounds=None, rivals=(), decks=(), url=None):
        super().__init__()
        self.ahead_ms = 0
        self.room = Room(standing_for(rules, rounds, rivals), Stacker(seed, decks))
        self.hosting = Hosting(
            self.room, AddressFlags("127.0.0.1", 0, url), TableFile.new(), self.now_ms
        )
        self.callback(lambda: self.hosting.close())
        self.link, self.site = self.hosting.invitation.links[0].guests, self.hosting.site
        self.host = self.enter_context(closing(self.hosting.sit_down()))

    def now_ms(self):
        return clock.now_ms() + self.ahead_ms

    def join(self, name):
        site, key = parse_link(self.link)
        return self.enter_context(closing(Client(site, key, token_of(name), name)))

    def socket(self, **options):
        options = {"proxy": None, "max_queue": None, "close_timeout": 1} | options
        return self.enter_context(connect(self.site.socket, **options))

    def knock(self, name, /, **fields):
        """A bare socket that has said hello."""
        socket, hello = self.socket(), {"type": "hello", "protocol": messages.PROTOCOL, "key": KEY}
        socket.send(json.dumps(hello | {"token": token_of(name), "name": name} | fields))
        return socket

    def skip(self, ms):
        for step_ms in [1000] * (ms // 1000):
            self.ahead_ms += step_ms
            order(self.host, messages.Marks, True)  # any order has the host look at its clock

    def deal(self):
        assert order(self.host, messages.Start).outcome == "done"
        self.skip(3000)
        until(self.host, lambda received: received.state.phase == "playing")

    def play_round(self, *clients):
        while not self.host.received.seen.round_over:
            for client in clients:
                until(client, partial(_has_reached, self.host.received.state.table))
                make_move(client)
            self.skip(1000)

    def restart(self):
        """As `--resume` does. The file is written at each change, so closing adds nothing."""
        self.hosting.close()
        self.hosting = Hosting.resume(AddressFlags(), self.now_ms)
        until(self.host, lambda received: received.live and received.state.phase == "paused")


def _has_reached(table, received):
    own = received.state.table
    return own and (own.game, own.round) == (table.game, table.round)


def all_from(socket, most=200):
    """What it is sent until the host closes it."""
    told = []
    try:
        while len(told) < most:
            told.append(json.loads(socket.recv(PATIENCE_S)))
    except ConnectionClosed:
        return told
    raise AssertionError("it was never closed")
