"""A hosted table over loopback: how soon a move shows, what the host spends, who wins races."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib.resources import files
from itertools import cycle, islice
from random import Random
from statistics import quantiles
from unittest.mock import patch

import pexpect
import psutil
from msgspec import json
from websockets.asyncio.client import connect

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table as Cards
from nerts_cli.engine.view import View
from nerts_cli.net.client import Client
from nerts_cli.net.links import parse_link
from nerts_cli.net.table_file import AddressFlags, SavedTable, TableSaver
from nerts_cli.notation.cards import parse_card
from nerts_cli.room import messages, visit
from nerts_cli.room.sent_cards import hand_of
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.shared_tables import TableFile
from tests.net.tables import Table, order, until
from tests.pseudo_terminal import Terminal
from tests.room.rooms import KEY, Evening, stacked, token_of

_SECONDS = 60
_TOLD = json.Decoder(messages.FromHost)
_ROUND_TRIP_S = 0.1
_REACTION_S = (0.7, 0.15)  # its mean and spread
_TABLES = 10  # at once, since a race is mostly waiting


def p95(figures):
    return quantiles(figures, n=20)[-1]


def page_bytes():
    return sum(len(file.read_bytes()) for file in (files("nerts_cli.net") / "page").iterdir())


class Page:
    """It notes when it first heard of each event."""

    def __init__(self, socket):
        self.socket, self.state, self.heard_at = socket, None, []
        self.news = asyncio.Event()

    async def listen(self):
        async for message in self.socket:
            if isinstance(told := _TOLD.decode(message), messages.RoomState):
                self.state, events = told, told.table.events if told.table else 0
                self.heard_at += [time.perf_counter()] * (events - len(self.heard_at))
                self.news.set()

    async def until(self, holds):
        while not (self.state and holds(self.state)):
            self.news.clear()
            await self.news.wait()

    async def play(self, sent):
        """A move a second, each noted with when it was sent and the events that it made."""
        await self.until(lambda state: state.phase == "playing")
        await asyncio.sleep(Random(self.state.seat).random())
        for number in range(1, _SECONDS + 1):
            table, began = self.state.table, time.perf_counter()
            tops = tuple(parse_card(each.top) for each in table.foundations)
            view = View(STANDARD, (hand_of(table.players[self.state.seat].cards),), tops)
            move = STYLES["careless"].choose(Sight(Cards.of(view), 0, Dice(number)))
            request = messages.PlayMove(number, encode_move(move), table.events)
            await self.socket.send(json.encode(request), text=True)
            await self.until(lambda state, number=number: state.answer.id == number)
            if self.state.answer.outcome == "done":
                sent.append((began, self.state.table.events))
            await asyncio.sleep(began + 1 - time.perf_counter())


def full_table():
    """The real `nerts host`, drawing its own screen. Nobody calls, so the round lasts."""
    flags = ("--bind", "127.0.0.1", "--port", "0", "--name", "Alex")
    with Terminal("host", *flags) as host:
        host.wait_for("Listening")
        return asyncio.run(_at_full_table(host, *parse_link(host.lines[1])))


async def _at_full_table(host, site, key):
    pages, sent, process = [], [], psutil.Process(host.process.pid)
    for number in range(15):
        socket = await connect(site.socket, proxy=None, compression=None)
        name = f"Guest {number}"
        await socket.send(
            json.encode(messages.Hello(messages.PROTOCOL, key, token_of(name), name, True))
        )
        pages.append(Page(socket))
    listening = [asyncio.create_task(page.listen()) for page in pages]
    await asyncio.sleep(5)  # for the credits to settle

    async def play_as_host():
        host.enter("start")
        for tenth in range(10 * (_SECONDS + 4)):
            await asyncio.sleep(0.1)
            if tenth % 10 == 0 and pages[0].state.phase == "playing":
                host.enter()
            with suppress(pexpect.TIMEOUT):
                host.process.read_nonblocking(1 << 20, 0)

    async def processor():
        await pages[0].until(lambda state: state.phase == "playing")
        process.cpu_percent()
        await asyncio.sleep(_SECONDS)
        return process.cpu_percent()

    cpu, *_ = await asyncio.gather(processor(), play_as_host(), *(p.play(sent) for p in pages[:7]))
    for page in pages:
        await page.socket.close()
    await asyncio.gather(*listening)
    return [1000 * (max(p.heard_at[n - 1] for p in pages) - began) for began, n in sent], cpu


def request_ms(*lengths):
    """The host's work for a move by one of eight, once the round has each number of events."""
    evening = Evening()
    wires = [evening.host, *(evening.join(f"Guest {number}", page=True) for number in range(7))]
    evening.deal()

    def turn(wire):
        evening.now_ms += 50
        evening.room.tick(evening.now_ms)
        evening.room.handle(wire.visit, messages.PlayMove(1, "turn", len(evening.record.events)))

    def tell():
        saver.save(SavedTable(AddressFlags(), evening.room.to_save()))
        evening.tell()

    with closing(TableFile.new()) as file:
        saver = TableSaver(file)
        for length in lengths:
            for wire in islice(cycle(wires), length - len(evening.record.events)):
                turn(wire)
            tell()
            began = time.process_time()
            for wire in wires * 25:
                turn(wire)
                tell()
            yield 1000 * (time.process_time() - began) / 200


def far_share(races, credited):
    """Of races between two who are equally quick, the share that the far one wins."""
    most_ms, rounds = visit.MOST_CREDIT_MS if credited else 0, races // 4 // _TABLES
    with patch.object(visit, "MOST_CREDIT_MS", most_ms), ThreadPoolExecutor(_TABLES) as pool:
        wins = [won for each in pool.map(_race, range(_TABLES), [rounds] * _TABLES) for won in each]
    return sum(wins) / len(wins)


def _race(seed, rounds):
    """The host sends up an Ace, and both reach for its 2 when they have seen it."""
    random, wins, two = Random(seed), [], []
    decks = [stacked("AS AH AC AD QH", "KS", size=5), *[stacked("", "2S 2H 2C 2D", size=5)] * 2]
    with Table(Rules(nerts_size=5, call="auto", target=100_000), decks=decks * rounds) as table:
        far_site = table.site._replace(port=_slow_road(table.site))
        near = table.join("Near")
        far = table.enter_context(closing(Client(far_site, KEY, token_of("Far"), "Far")))
        racing = table.enter_context(ThreadPoolExecutor(2))

        def reach(client, suit, reaction_s):
            ace = parse_card(f"A{suit}")
            until(
                client,
                lambda h: h.seen and not h.seen.round_over and ace in h.seen.view.foundations,
            )
            time.sleep(max(0, reaction_s))
            return order(client, messages.PlayMove, f"2{suit}>F", 0).outcome == "done"

        for _ in range(rounds):
            table.deal()
            for suit in "SHCD":
                # Each pair of reactions comes twice, once each way round, so luck favours neither.
                two = two[::-1] if suit in "HD" else [random.gauss(*_REACTION_S) for _ in range(2)]
                both = [
                    racing.submit(reach, far, suit, two[0]),
                    racing.submit(reach, near, suit, two[1]),
                ]
                order(table.host, messages.PlayMove, f"A{suit}>F", 0)
                far_won, near_won = (each.result() for each in both)
                assert far_won != near_won
                wins.append(far_won)
            order(table.host, messages.PlayMove, "QH>1", 0)
    return wins


def _slow_road(site):
    """A port that leads to the table, half the round trip late each way."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        while data := await reader.read(1 << 16):
            loop.call_later(_ROUND_TRIP_S / 2, writer.write, data)
        loop.call_later(_ROUND_TRIP_S / 2, writer.close)

    async def relay(reader, writer):
        with suppress(OSError):
            onward, back = await asyncio.open_connection(site.host, site.port)
            await asyncio.gather(carry(reader, back), carry(onward, writer))

    server = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return server.sockets[0].getsockname()[1]
