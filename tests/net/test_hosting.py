"""Where a table can be reached, and how it is kept."""

import socket
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec import json

from nerts_cli.errors import InputError
from nerts_cli.match.seating import Seating
from nerts_cli.net import addresses
from nerts_cli.net.client import Client
from nerts_cli.net.hosting import Hosting
from nerts_cli.net.table_file import AddressFlags, SavedTable, TableSaver, parse_table_file
from nerts_cli.room import messages
from nerts_cli.store.shared_tables import TableFile
from tests.net.tables import Table, order, until
from tests.room.rooms import KEY, Evening, dealt, standing_for, token_of


def has_adapters(monkeypatch, found):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1",))])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def test_the_familys_network_comes_before_a_vpn(monkeypatch):
    found = {"lo": "127.0.0.1", "tun0": "192.168.9.2", "docker0": "172.17.0.1", "wlan0": "10.0.0.5"}
    has_adapters(monkeypatch, found | {"eth0": "169.254.3.3"})
    assert addresses.own_addresses() == ["10.0.0.5", "192.168.9.2", "172.17.0.1"]


@pytest.mark.parametrize("other", ["nordlynx", "podman0", "WireGuard Tunnel", "lo", "unheard-of0"])
@pytest.mark.parametrize("wireless", ["wlp2s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_a_phones_hotspot_comes_first_too(monkeypatch, other, wireless):
    has_adapters(monkeypatch, {other: "10.5.0.2", wireless: "172.20.10.3"})
    assert addresses.own_addresses() == ["172.20.10.3", "10.5.0.2"]


class Listener(socket.socket):
    """It is on loopback, but says that it is wherever it was asked to be."""

    def getsockname(self):
        return self.claimed, super().getsockname()[1]


@pytest.mark.parametrize("bind", ["0.0.0.0", "::"])
def test_on_every_address_there_is_a_link_for_each_and_one_by_name(monkeypatch, bind):
    def create_server(where, family, dualstack_ipv6):
        assert dualstack_ipv6 == (family == socket.AF_INET6)
        (listener := Listener()).bind(("127.0.0.1", 0))
        listener.claimed = where[0]
        return listener

    has_adapters(monkeypatch, {"tun0": "10.8.0.2", "wlan0": "10.0.0.5"})
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(socket, "gethostname", lambda: "Den.lan")
    with closing(Hosting.open(standing_for(), AddressFlags(bind, 0))) as opened:
        invitation, port = opened.invitation, opened.site.port
    hosts = ["10.0.0.5", "10.8.0.2", "den.local"]
    assert [each.guests for each in invitation.links] == [
        f"http://{h}:{port}/#{KEY}" for h in hosts
    ]
    assert invitation.reach == "network"


@pytest.mark.parametrize("moves", [True, False])
def test_only_at_a_new_address_does_a_name_alone_get_its_seat_back(moves):
    with Table() as table:
        table.join("Mum")
        dad = table.join("Dad")
        table.deal()
        dad.close()
        table.hosting.close()
        where = AddressFlags(url="https://new.example.com" if moves else None, bind="127.0.0.1")
        table.hosting = Hosting.resume(where, table.now_ms)
        until(
            table.host,
            lambda received: (
                received.live and not received.state.closed and received.state.guests[1].present
            ),
        )
        assert table.hosting.invitation.has_moved == moves
        with pytest.raises(InputError, match="is taken"):  # she is back, with her own token
            Client(table.site, KEY, token_of("another"), "Mum")
        try:
            with closing(Client(table.site, KEY, token_of("another"), "dad")) as again:
                assert moves and again.received.state.seat == 2
        except InputError:
            assert not moves


def test_the_hosts_clock_runs_on_while_its_machine_sleeps(monkeypatch):
    real_ns, ahead_s = time.time_ns, 0
    monkeypatch.setattr(time, "time_ns", lambda: real_ns() + ahead_s * 10**9)
    opened = Hosting.open(standing_for(), AddressFlags("127.0.0.1", 0))
    with closing(opened), closing(opened.sit_down()) as host:
        order(host, messages.Start)
        ahead_s = 3
        until(host, lambda received: received.state.phase == "playing")
        ahead_s = 600
        until(host, lambda received: received.state.phase == "paused")
        assert "computer stopped" in host.received.state.banner


def test_a_move_adds_only_itself_to_the_file_and_a_line_cut_short_loses_no_other():
    evening, host, _ = dealt("Mum", rivals=[Seating("", "steady", 1000)])
    with closing(TableFile.new()) as file:
        saver, contents = TableSaver(file), []
        for _ in range(20):
            host.move("turn")
            evening.wait(500)
            saver.save(SavedTable(AddressFlags(), evening.room.to_save()))
            contents.append((file.path.read_bytes(), json.encode(evening.room.hosted.record())))
    for (before, was), (after, now) in pairwise(contents):
        assert after.startswith(before) and len(after) - len(before) < 200
        assert json.encode(parse_table_file(after).standing.record) == now
        assert json.encode(parse_table_file(after[:-3]).standing.record) == was


def test_a_table_that_release_2_kept_comes_back_whole():
    standing = parse_table_file((Path(__file__).parent / "table-2.0.0.json").read_bytes()).standing
    evening = Evening(standing=standing)
    mum = evening.join("Mum", name="")
    totals = [each.total for each in mum.state.table.players]
    assert mum.state.table.round == 2 and any(totals) and mum.state.table.events
    mum.order(messages.Pause, False)
    evening.play_round({evening.host: "steady", mum: "steady"})
    totals = [each.total + each.score for each in mum.state.table.players]
    evening.deal()
    assert [each.total for each in mum.state.table.players] == totals
