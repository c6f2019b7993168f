"""Nobody gets in who should not, and past a limit only that connection is closed."""

import json
import re
import socket
from contextlib import closing, nullcontext, suppress
from http.client import HTTPConnection
from importlib.resources import files

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from nerts_cli.errors import InputError
from nerts_cli.net import limits
from nerts_cli.net.client import Client
from nerts_cli.net.links import Site, new_key, parse_link, parse_tunnel
from nerts_cli.room import messages
from tests.net.tables import PATIENCE_S, Table, all_from, order, until
from tests.room.rooms import KEY

LOOK = json.dumps({"type": "look", "id": 1})


@pytest.fixture
def table():
    with Table() as table:
        yield table
        assert order(table.host, messages.AskForState).outcome == "done"


def get(table, path):
    with closing(HTTPConnection(table.site.host, table.site.port, PATIENCE_S)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response, response.read()


def is_closed(sock):
    sock.settimeout(PATIENCE_S)
    with suppress(ConnectionError):
        return sock.recv(1) == b""
    return True


def test_the_page_is_small_needs_nothing_from_elsewhere_and_has_a_strict_policy(table):
    size = 0
    for file in (files("nerts_cli.net") / "page").iterdir():
        response, body = get(table, f"/{file.name}")
        policy = response.getheader("Content-Security-Policy")
        assert response.status == 200 and policy.startswith("default-src 'none'; ")
        assert "unsafe" not in policy and "*" not in policy and b"Alex" not in body
        assert not re.search(rb"(?<!xmlns=\")https?://|innerHTML", body)
        size += len(body)
    assert size < 100_000 and get(table, "/")[1] == get(table, "/index.html?x")[1]
    assert f"PROTOCOL = {messages.PROTOCOL};".encode() in get(table, "/messages.js")[1]


@pytest.mark.parametrize("path", ["/../server.py", "/%2e%2e/server.py", "/page/", "//main.js"])
def test_nothing_else_is_served(table, path):
    assert get(table, path)[0].status == 404


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_connect(table, origin):
    with pytest.raises(InvalidStatus, match="403"):
        table.socket(origin=origin)


@pytest.mark.parametrize(
    ("host", "is_let_in"), [("10.1.1.1:99", True), ("den.local:99", True), ("example.com", False)]
)
def test_a_forwarded_port_is_the_same_site_but_a_public_name_is_not(table, host, is_let_in):
    sock = socket.create_connection((table.site.host, table.site.port))
    outcome = nullcontext() if is_let_in else pytest.raises(InvalidStatus, match="403")
    with sock, outcome, connect(f"ws://{host}/play", sock=sock, origin=f"http://{host}") as line:
        assert line.response.status_code == 101


def test_a_tunnels_address_is_in_the_link_and_its_page_may_connect():
    with Table(url="https://Nerts.Example.com/ours") as table:
        assert table.link == f"https://nerts.example.com/ours/#{KEY}"
        assert table.socket(origin="https://nerts.example.com").response.status_code == 101


@pytest.mark.parametrize(
    ("hello", "why", "advice"),
    [
        ({"key": "x" * 22}, "link", "Scan the host's code again"),
        ({"protocol": 999, "token": {"new": "shape"}}, "version", "install the host's version"),
        ({"name": "alex"}, "name", "Choose another"),
    ],
)
def test_a_refusal_says_what_to_do_and_is_all_that_is_sent(table, hello, why, advice):
    (refusal,) = all_from(table.knock("Mum", **hello))
    assert refusal["why"] == why and advice in refusal["text"]


@pytest.mark.parametrize(
    "first", [LOOK, "", "[]", b"\xff", f'{{"protocol": {messages.PROTOCOL}}}', "[" * 999]
)
def test_without_a_hello_nothing_is_sent(table, first):
    (stranger := table.socket()).send(first)
    assert all_from(stranger) == []


@pytest.mark.parametrize(
    "flood",
    [
        ["x" * (limits.LARGEST_REQUEST + 1)],
        [LOOK] * (4 * limits.MOST_REQUESTS),
        ['{"type": "play", "id": 1, "move": "7H>9", "seen": 0}'],
        ['{"type": "remove", "id": 1, "name": "\\ud800"}'],
        ['{"type": "remove", "id": 1, "name": "two\\nlines"}'],
        [b"\xff\xfe"],
    ],
    ids=["large", "fast", "no move", "half a letter", "two lines", "binary"],
)
def test_a_guest_past_a_limit_is_closed_and_keeps_their_seat(table, flood):
    mum = table.knock("Mum")
    with suppress(ConnectionClosed):
        for message in flood:
            mum.send(message)
    all_from(mum)
    until(table.host, lambda received: [g.present for g in received.state.guests] == [True, False])


def test_a_flood_of_pings_counts_too(table):
    mum = table.knock("Mum")
    with pytest.raises(ConnectionClosed):
        for number in range(100_000):
            mum.ping(str(number).ljust(125))


def test_idle_connections_are_closed_and_keep_nobody_out(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 4)
    with Table() as table:
        address = (table.site.host, table.site.port)
        idle = [table.enter_context(socket.create_connection(address)) for _ in range(5)]
        assert table.join("Mum").received.live and is_closed(idle[0]) and is_closed(idle[1])


def test_a_handshake_and_a_hello_each_have_their_time(monkeypatch):
    monkeypatch.setattr(limits, "HELLO_S", 1.5)
    with Table() as table:
        silent = table.enter_context(socket.create_connection((table.site.host, table.site.port)))
        assert all_from(table.socket()) == [] and is_closed(silent)


def test_a_terminal_follows_neither_a_proxy_nor_a_closed_port(table, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = Site("http", *closed.getsockname())
        for name in ("ws_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, nowhere.origin)
        monkeypatch.delenv("no_proxy", raising=False)
        assert table.join("Mum").received.live
        with pytest.raises(InputError, match=r"No table answers at .* firewall"):
            Client(nowhere, KEY, KEY, "Mum")


@pytest.mark.parametrize(
    "link", ["http://10.0.0.5:6378/#{}", " <10.0.0.5:6378#{}>\n", "HTTP://10.0.0.5:6378#{}."]
)
def test_a_link_as_people_paste_it(link):
    key = new_key()
    assert parse_link(link.format(key)) == (Site("http", "10.0.0.5", 6378), key)
    assert 62 ** len(key) > 2**128 and key != new_key()


@pytest.mark.parametrize(
    "link", ["", "http://a/", f"http://a/#{KEY[1:]}", f"ftp://a/#{KEY}", f"http://a:99999/#{KEY}"]
)
def test_a_broken_link_says_what_a_whole_one_is(link):
    with pytest.raises(InputError, match="ends in # and 22"):
        parse_link(link)


@pytest.mark.parametrize("url", ["http://example.com", "", "https://a b", "https://a/;x"])
def test_a_tunnel_needs_an_https_address(url):
    with pytest.raises(InputError, match="tunnel's address"):
        parse_tunnel(url)
