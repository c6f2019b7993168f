"""The real program, with standard output or error full, closed or unread."""

import errno
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from nerts_cli.cli import streams
from tests.pseudo_terminal import NERTS

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")

POSITION = "nerts: 4D\npiles: 5S / KH / 2C / 9D\n"
# Between them they write in every way: Typer, Rich, `print`, bytes, and the drivers.
WRITERS = [
    "--help",
    "rules",
    "config level",
    "export",
    "hint --stream --playouts 10",
    "play --plain",
    "play --json",
    "puzzle export",
]


def run(line, typed=POSITION, stdout=subprocess.PIPE, unbuffered=""):
    return subprocess.run(
        f"{shlex.join(NERTS)} {line}",
        shell=True,
        input=typed,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )


@pytest.mark.slow(except_first=4)
@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("redirect", "cause"), [("> /dev/full", "No space left on device"), (">&-", "it is closed")]
)
def test_output_that_cannot_be_written_is_a_failure_with_a_cause(command, redirect, cause):
    result = run(f"{command} {redirect}")
    assert result.returncode == 2 and "Traceback" not in result.stderr
    assert result.stderr.endswith(f"nerts: Cannot write to standard output: {cause}.\n")
    assert result.stderr.count("nerts: ") == 1


@pytest.mark.parametrize("command", ["--help", "rules", "config level", "export", "play --json"])
def test_a_reader_who_has_left_gets_no_complaint(command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        result = run(command, stdout=pipe)
    assert (result.returncode, result.stderr) == (1, "")


def test_unbuffered_output_fails_alike():
    result = run("config level > /dev/full", unbuffered="1")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_a_command_with_nothing_to_print_needs_no_output(tmp_path):
    file = tmp_path / "all.jsonl"
    assert run(f"export {shlex.quote(str(file))} <&- >&- 2>&-").returncode == 0
    assert file.read_text().startswith("{")


@pytest.mark.parametrize("redirect", ["2> /dev/full", "2>&-"])
def test_remarks_that_cannot_be_made_change_neither_the_result_nor_the_status(redirect):
    worked = run(f"arena steady --rounds 4 --json {redirect}")
    assert (worked.returncode, json.loads(worked.stdout)["rounds"]) == (0, 4)
    for mistake in ("rules penuts", "--no-such-flag"):
        refused = run(f"{mistake} {redirect}")
        assert (refused.returncode, refused.stdout) == (2, "")


@pytest.mark.parametrize(("on_windows", "status"), [(True, 1), (False, 2)])
def test_on_windows_a_reader_who_has_left_is_an_invalid_argument(
    monkeypatch, capsys, on_windows, status
):
    monkeypatch.setattr(streams, "_IS_WINDOWS", on_windows)
    with streams._Results(os.devnull, "w") as output, pytest.raises(SystemExit) as stop:
        output.failed(OSError(errno.EINVAL, "Invalid argument"))
    assert (stop.value.code, bool(capsys.readouterr().err)) == (status, not on_windows)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", ["config against", "config", "play --plain"])
def test_a_letter_that_the_output_lacks_is_a_question_mark(monkeypatch, command, encoding):
    assert run("config against Łucja=hard").returncode == 0
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    result = run(command, typed="")
    assert result.returncode == 0 and "?ucja" in result.stdout
