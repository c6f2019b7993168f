"""Long work stops when it is told to, and leaves nothing running."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from select import select

import psutil
import pytest

from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.series import play_series
from nerts_cli.engine.solver import solve
from nerts_cli.engine.styles import STYLES
from nerts_cli.match.dealing import fresh_deal
from tests.pseudo_terminal import NERTS, PATIENCE_S

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

# Even a single task of these would outlast the tests' patience.
ARENA = ("arena", *["steady@0.01"] * 7, "steady@3600", "--rounds", "1000000000", "--jobs", "2")
MINE = ("puzzle", "mine", "mined", "--rounds", "20000", "--jobs", "2")


def wait_until(program, find):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < deadline
        with pytest.raises(psutil.TimeoutExpired):
            program.wait(0.02)
    return found


@contextmanager
def at_work(arguments, folder, launcher=(), threads=2):
    """Gives the program, and two children that have some `threads`. A worker that is up has 2."""

    def workers():
        found = [child for child in program.children(True) if child.num_threads() >= threads]
        return found if len(found) >= 2 else None

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*launcher, *NERTS, *arguments]
    with psutil.Popen(command, cwd=folder, text=True, start_new_session=True, **pipes) as program:
        try:
            yield program, wait_until(program, workers)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(program.pid, signal.SIGKILL)


def complaints(program):
    """Returns only when every process that shares the program's output has ended."""
    out, err = program.communicate(timeout=PATIENCE_S)
    assert out == ""
    return [line for line in err.splitlines() if not line.startswith("combinations: ")]


@pytest.mark.parametrize("arguments", [ARENA, MINE], ids=["arena", "mine"])
@pytest.mark.parametrize(
    ("send", "name", "status"),
    [
        ("killpg", "SIGINT", 130),
        ("kill", "SIGTERM", 143),
        ("killpg", "SIGHUP", 129),
        ("kill", "SIGKILL", -9),
    ],
)
def test_no_worker_outlives_the_program(tmp_path, arguments, send, name, status):
    with at_work(arguments, tmp_path) as (program, _):
        getattr(os, send)(program.pid, signal.Signals[name])
        assert (complaints(program), program.returncode) == ([], status)


def test_under_nohup_a_closed_terminal_stops_nothing(tmp_path):
    with at_work(ARENA, tmp_path, ["nohup"]) as (program, _):
        os.killpg(program.pid, signal.SIGHUP)
        program.terminate()
        assert (complaints(program), program.returncode) == ([], 143)


def test_a_worker_that_dies_ends_the_work_with_a_message(tmp_path):
    with at_work(ARENA, tmp_path) as (program, workers):
        workers[0].kill()
        assert complaints(program) == ["nerts: A worker process ended before its work was done."]
        assert program.returncode == 1


def test_ctrl_c_is_quiet_while_the_workers_are_still_starting(tmp_path):
    with at_work(ARENA, tmp_path, threads=1) as (program, _):
        os.killpg(program.pid, signal.SIGINT)
        assert (complaints(program), program.returncode) == ([], 130)


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_reader_who_has_paused_does_not_hold_up_the_end(name, status):
    reading, writing = os.pipe()
    with (
        os.fdopen(reading) as _,
        os.fdopen(writing) as _,
        psutil.Popen([*NERTS, "puzzle", "export"], stdout=writing) as program,
    ):
        try:
            wait_until(program, lambda: not select([], [writing], [], 0)[1])
            program.send_signal(signal.Signals[name])
            assert program.wait(PATIENCE_S) == status
        finally:
            with suppress(psutil.NoSuchProcess):
                program.kill()


def one_long_round():
    play_series(STANDARD, [STYLES["steady"]] * 2, [10, 600_000], 6, range(1))


def one_long_search():
    solve(fresh_deal(STANDARD, 1, 2), limit=50_000)


@pytest.mark.skipif(not COMPILED, reason="interpreted code is always open to signals")
@pytest.mark.parametrize("work", [one_long_round, one_long_search])
def test_compiled_work_lets_signals_in(work):
    """Shut out, all the signals sent meanwhile would arrive as one, at the end."""
    received = []
    before = signal.signal(signal.SIGVTALRM, lambda _, frame: received.append(frame.f_code.co_name))
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
    try:
        work()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert received.count("allow_interrupt") > 1
