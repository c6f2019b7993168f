"""Whole evenings, in which people do whatever people do between rounds."""

from contextlib import closing, suppress
from random import Random

import pytest

from nerts_cli.activities.shared_table.history import History
from nerts_cli.engine.rules import Rules
from nerts_cli.net.table_file import AddressFlags, SavedTable, TableSaver, parse_table_file
from nerts_cli.room import messages
from nerts_cli.room.visit import TurnedAway
from nerts_cli.store.database import open_store
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.history import latest_games
from nerts_cli.store.settings import Settings
from nerts_cli.store.shared_tables import TableFile
from nerts_cli.ui.activity import Context
from tests.match.company import move_by
from tests.room.rooms import Evening

PEOPLE = ["Mum", "Dad", "Sam", "Gran"]
RULES = [
    Rules(nerts_size=2, target=12, stuck="score"),
    Rules("family", call="auto", scoring="first-out", stuck="score", nerts_size=2),
]


class Family:
    """It keeps its own account of who is ready, and of what the sheets have shown."""

    def __init__(self, seed, rules, file):
        self.random, self.file, self.saver = Random(seed), file, TableSaver(file)
        self.evening = Evening(rules, seed, rounds=4)
        self.history = History(Context(open_store(), Settings(), False))
        self.phones, self.ready, self.left, self.started = {}, set(), set(), False
        self.totals, self.games, self.rounds, self.removed = {}, set(), set(), set()
        self.is_dealt = False  # and not yet counted

    @property
    def host(self):
        return self.evening.host

    def do_anything(self):
        name, other = self.random.choice(PEOPLE), self.random.choice([*PEOPLE, "Alex", ""])
        deeds = [self.arrive] * 5 + [self.get_ready] * 6 + [self.lock, self.leave, self.remove]
        deeds += [self.start, self.rearrange, self.rearrange, self.kill_host, self.wait, self.wait]
        self.random.choice(deeds)(name, other)
        self.saver.save(SavedTable(AddressFlags(), self.evening.room.to_save()))

    def arrive(self, name, _):
        for _ in range(2 * (name not in self.phones)):
            with suppress(TurnedAway):
                self.phones[name] = self.evening.join(name, page=True)
                return self.left.discard(name)
            self.host.order(messages.Admit, name)
        return None

    def get_ready(self, *_):
        for name, wire in {**self.phones, "Alex": self.host}.items():
            if self.random.random() < 0.7 and wire.order(messages.Ready, True).outcome == "done":
                self.ready.add(name)

    def lock(self, name, _):
        if name in self.phones:
            self.phones.pop(name).drop()

    def leave(self, name, _):
        if name in self.phones:
            self.phones.pop(name).send(messages.Leave)
            self.left.add(name)
            self.ready.discard(name)

    def remove(self, name, _):
        name = self.random.choice([name, "Ada"])
        if self.host.order(messages.Remove, name).outcome == "done":
            self.phones.pop(name, None)
            self.totals.pop(name, None)
            self.ready.discard(name)
            self.removed.add(name)

    def start(self, *_):
        self.started |= self.host.order(messages.Start).outcome == "done"

    def rearrange(self, name, other):
        orders = [
            (messages.Pair, name, other),
            (messages.SetHandicap, name, self.random.randint(0, 2)),
        ]
        self.host.order(*self.random.choice([*orders, (messages.Add, "Ada", "steady", 900, 0)]))

    def kill_host(self, *_):
        self.saver.save(SavedTable(AddressFlags(), self.evening.room.to_save()))
        standing = parse_table_file(self.file.path.read_bytes()).standing
        self.evening = Evening(seed=self.random.randrange(10**9), standing=standing)
        self.phones = {name: self.evening.join(name, page=True, name="") for name in self.phones}
        self.ready, self.started = set(), False

    def wait(self, *_):
        """For a deal, or else for the end of the round."""
        if self.is_dealt:
            self.play_out()
        else:
            self.evening.wait(3000)
            self.check_any_deal()

    def check_any_deal(self):
        state = self.host.state
        if not (table := state.table) or (table.game, table.round) in self.rounds:
            return
        dealt = {name for each in self.evening.room.hosted.dealt.seats for name in each.people}
        seated = {name for chair in state.chairs for name in chair.people} - self.left
        here = {*self.phones, "Alex"}
        assert self.started or seated <= self.ready & here
        assert seated & here <= dealt and not dealt & self.left
        assert all(
            here & {*each.people} for each in self.evening.room.hosted.dealt.seats if each.people
        )
        if table.game not in self.games:
            self.totals.clear()
        self.games.add(table.game)
        self.is_dealt = True
        self.host.move("turn")  # the history leaves out a game in which the player never moved
        self.rounds.add((table.game, table.round))
        self.ready, self.started, self.removed = set(), False, set()

    def play_out(self):
        self.is_dealt = False
        self.host.order(messages.Pause, False)
        while self.host.state.phase != "sheet":
            if self.host.state.phase == "playing":
                self.host.move(encode_move(move_by("steady", self.host.received.seen)))
            self.evening.wait(3000)
        for player in self.host.state.table.players:
            names = {*player.name.split("/")} - self.removed
            known = [self.totals[name] for name in names if name in self.totals]
            assert player.total == max(known, default=0) or names != {*player.name.split("/")}
            self.totals |= dict.fromkeys(names, player.total + player.score)
        for name, phone in self.phones.items():
            self.check_sheet(name, phone.state)
        self.history.keep(self.host.received.finished[-1])

    def check_sheet(self, name, state):
        assert {g.name: g.total for g in state.guests if g.total is not None} == {
            each: total for each, total in self.totals.items() if each != "Ada"
        }
        grid, players = state.page.blocks[0], state.table.players
        if "total" in grid.headings:
            missing = [row for row in grid.rows if str(row[1]) in ("left", "sat out", "away")]
            shown = [int(row[-1]) for row in grid.rows if row not in missing]
            assert sorted(shown) == sorted(p.total + p.score for p in players)
            for who, *_, total in missing:
                assert int(total) == self.totals.get(name if who == "You" else who, 0)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("seed", range(8))
def test_deals_wait_totals_add_up_and_a_game_is_one_row(seed):
    with closing(TableFile.new()) as file:
        family = Family(seed, RULES[seed % 2], file)
        while len(family.rounds) < 8:
            family.do_anything()
        family.play_out()
        family.history.close()
    assert len(latest_games(open_store(), 100)) == len(family.games)
