"""`nerts host` and `nerts join`, as real programs."""

import json
import os
import re
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from nerts_cli.net.table_file import parse_table_file
from nerts_cli.notation.positions import parse_position
from tests.pseudo_terminal import NERTS, PATIENCE_S, Terminal

HERE = ("--bind", "127.0.0.1")


class Script:
    def __init__(self, home, *arguments):
        environment = os.environ | {"NERTS_HOME": str(home)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*NERTS, *arguments, "--json"], env=environment, **pipes)
        self.first = json.loads(self.process.stdout.readline())

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def type_until(self, line, holds):
        deadline = time.monotonic() + PATIENCE_S
        while not holds(answer := self.type(line)):
            assert time.monotonic() < deadline, answer
        return answer

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def start(tmp_path):
    with ExitStack() as running:

        def start(home, *arguments):
            running.callback((script := Script(tmp_path / home, *arguments)).kill)
            return script

        yield start


def run(*arguments):
    return subprocess.run([*NERTS, *arguments], input="", capture_output=True, text=True)


@pytest.mark.slow
def test_a_scripted_table_outlives_both_programs_being_killed(start, tmp_path):
    host = start("home", "host", *HERE, "--port", "0", "--name", "Alex", "--rules", "peanuts")
    link = host.first["link"]
    assert (host.first["position"], host.first["players"]) == (None, ["Alex"])
    mum = start("mum", "join", link, "--name", "Mum")
    assert mum.first["players"] == ["Mum", "Alex"] and not mum.type("turn")["ok"]
    assert mum.type("next")["ok"] and host.type("next")["ok"]
    mum.type_until("look", lambda answer: answer["position"])
    turned = mum.type("turn, turn")
    view = parse_position(turned["position"]).view
    assert (len(view.me.waste), view.rules.name, view.rivals[0].name) == (6, "peanuts", "Alex")

    host.kill()
    assert not mum.type("turn")["ok"]
    host = start("home", "host", "--resume")
    assert host.first["link"] == link
    assert mum.type_until("look", lambda answer: answer["ok"])["position"] is None
    mum.kill()
    again = start("mum", "join", link)
    assert again.first["players"] == ["Mum", "Alex"] and again.type("next")["ok"]
    going_on = again.type_until("look", lambda answer: answer["position"])
    assert going_on["position"] == turned["position"]

    kept = next((tmp_path / "home" / "tables").glob("*.json"))
    secrets = [link.partition("#")[2]]
    secrets += [each.token for each in parse_table_file(kept.read_bytes()).standing.company.members]
    assert len(set(secrets)) == 3 and kept.parent.stat().st_mode & 0o077 == 0
    assert not any(secret in run("export").stdout for secret in secrets)

    assert "still has the name" in run("people", "forget", "mum").stdout
    host.kill()
    assert run("people", "forget", "Jo").returncode == 2 and kept.exists()
    assert "no longer kept" in run("people", "forget", "mum").stdout and not kept.exists()


def test_a_port_in_use_says_what_to_do():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("host", *HERE, "--port", str(taken.getsockname()[1]))
    assert result.returncode == 2 and "is in use. Add --port 0" in result.stderr
    assert "no table to resume" in run("host", *HERE, "--resume").stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--port", "70000"], "--port must be"),
        (["--url", "http://example.com"], "tunnel's address"),
        (["--name", "me"], "the name that the others call you"),
        (["--name", "Al", "--against", "al=easy"], "is taken"),
    ],
)
def test_bad_flags_are_refused_before_anything_listens(flags, cause):
    result = run("host", *HERE, *flags)
    assert result.returncode == 2 and cause in result.stderr and not result.stdout


def test_in_a_terminal_the_screen_follows_the_table_with_no_key_pressed(start):
    with Terminal("host", *HERE, "--port", "0", "--name", "Alex") as host:
        host.wait_for("Listening on 127.0.0.1")
        link = host.lines[1].strip()
        wrong, taken = run("join", link[:-22] + "x" * 22), run("join", link, "--name", "alex")
        assert (wrong.returncode, taken.returncode) == (2, 2)
        assert "not this table's" in wrong.stderr and "--name" in taken.stderr
        mum = start("mum", "join", link, "--name", "Mum")
        host.wait_for("Mum")
        mum.type("next")
        host.enter("next")
        host.wait_for("Mum 13 left")
        mum.type("pause")
        host.wait_for("Paused by Mum.")
        host.enter("quit")
        assert host.wait_for_exit() == 0 and host.restored and "nerts host --resume" in host.text
    mum.type_until("next", lambda answer: "Alex has closed the table." in answer["message"])
    assert "nerts host --resume" in run("host", *HERE, "--port", "0", "--json").stderr
    for answer, then in (("new", "Scan the code"), ("", "address has changed")):
        with Terminal("host", *HERE, "--port", "0", "--name", "Alex") as host:
            host.wait_for("It reached round 1, with Alex and Mum")
            host.enter(answer)
            host.wait_for(then)
            if answer:  # a guest at the new table does not put the old game out of reach
                start("sam", "join", re.search(r"http\S+#\w{22}", host.text)[0], "--name", "Sam")
                host.wait_for("Sam has joined.")
            host.enter("quit")
            assert host.wait_for_exit() == 0


@pytest.mark.slow
def test_a_guest_whose_program_ends_has_left_and_is_not_waited_for(start):
    host = start("alex", "host", *HERE, "--port", "0", "--name", "Alex")
    assert run("join", host.first["link"], "--name", "Mum", "--json").returncode == 0
    assert "Mum: left." in host.type("next")["message"]
    assert host.type_until("look", lambda answer: answer["position"])["players"] == ["Alex"]


def test_line_by_line_a_guest_is_told_what_happens_with_no_key_pressed(start):
    host = start("alex", "host", *HERE, "--port", "0", "--name", "Alex")
    with Terminal("join", host.first["link"], "--name", "Mum", "--plain") as mum:
        mum.wait_for("You are at Alex's table.")
        host.type("start")
        mum.wait_for("Your Nerts:")
        host.type("pause")
        mum.wait_for("Paused by Alex.")
        host.type("remove Mum")
        assert mum.wait_for_exit() == 0 and "taken you off" in mum.text
        assert mum.output.count(b"Paused by Alex.") == 1 and b"Fatal" not in mum.output
