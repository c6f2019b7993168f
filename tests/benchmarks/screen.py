"""The live screen through a real pseudo-terminal: first frame, key echo, CPU and memory."""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import psutil

from tests.pseudo_terminal import Terminal

# Many plans are close here, so the coach uses its whole budget.
_BUSY_POSITION = """
foundations: 4S 7H 3D
nerts: QD +8
waste: 9D +5
pile 1: TS
pile 2: 9H 8S
pile 3: 8H
pile 4: 5S
"""
_BRACKETED_PASTE = b"\x1b[?2004h"
_CROWDED = ("--level", "medium", "--opponents", "7")
_BACKSPACE = "\x7f"
_KEYS = (("n", "n"), ("2", "n2"), (_BACKSPACE, "n"), (_BACKSPACE, ""))  # and the line after each


def measure(starts: int = 9, keys: int = 200, play_s: float = 15.0) -> dict[str, float]:
    """Times are wall-clock, so other work on the machine makes them worse."""
    with tempfile.TemporaryDirectory() as folder:
        env = {"NERTS_HOME": folder}
        _start_ms(env)  # writes the bytecode, as an installer would have
        runs = [
            (_baseline_ms(), *_start_ms(env), _start_ms(env, "puzzle", "w waste")[0])
            for _ in range(starts)
        ]
        baseline_ms, first_ms, ready_ms, puzzle_ms = (
            statistics.median(each) for each in zip(*runs, strict=True)
        )
        position = Path(folder, "position.txt")
        position.write_text(_BUSY_POSITION)
        with _dealt(env, *_CROWDED) as terminal:
            idle = [_echo_ms(terminal, *_KEYS[index % len(_KEYS)]) for index in range(keys)]
        with _dealt(env, "--from", str(position), "--pace", "600", "--opponents", "7") as terminal:
            thinking = _echoes_while_thinking(terminal, keys)
        with _dealt(env, *_CROWDED) as terminal:
            cpu_percent, memory_mb = _load(terminal, play_s)
    return {
        "baseline_ms": baseline_ms,
        "first_frame_ms": first_ms,
        "ready_ms": ready_ms,
        "first_puzzle_ms": puzzle_ms,
        "echo_p95_ms": _p95(idle),
        "echo_thinking_p95_ms": _p95(thinking),
        "cpu_percent": cpu_percent,
        "memory_mb": memory_mb,
    }


def home_ms(home: Path, starts: int = 15) -> tuple[float, float]:
    """The baseline, and the first frame of the home screen with that history."""

    def once() -> float:
        with Terminal(env={"NERTS_HOME": str(home)}) as terminal:
            terminal.wait_for("start that")
            first_at = terminal.arrived_at
            terminal.wait_until(lambda: _BRACKETED_PASTE in terminal.output)
            terminal.press("q")
            terminal.wait_for_exit()
        return 1000 * (first_at - terminal.started_at)

    runs = [(_baseline_ms(), once()) for _ in range(starts)]
    baseline_ms, first_ms = map(statistics.median, zip(*runs, strict=True))
    return baseline_ms, first_ms


def _baseline_ms() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import typer, rich.console"], check=True)
    return 1000 * (time.perf_counter() - started)


def _start_ms(env: dict[str, str], command: str = "play", shown: str = "to deal") -> list[float]:
    """Until the first frame, and until the live driver has taken the keyboard."""
    with Terminal(command, env=env) as terminal:
        terminal.wait_for(shown)
        first_at = terminal.arrived_at
        terminal.wait_until(lambda: _BRACKETED_PASTE in terminal.output)
        return [1000 * (at - terminal.started_at) for at in (first_at, terminal.arrived_at)]


def _dealt(env: dict[str, str], *flags: str) -> Terminal:
    terminal = Terminal("play", "--seed", "1", *flags, env=env)
    terminal.wait_for("to deal")
    terminal.enter()
    terminal.wait_for("w waste")
    return terminal


def _echo_ms(terminal: Terminal, key: str, line: str) -> float:
    pressed_at = time.perf_counter()
    terminal.press(key)
    terminal.wait_until(lambda: terminal.typing == line)
    return 1000 * (terminal.arrived_at - pressed_at)


def _echoes_while_thinking(terminal: Terminal, wanted: int) -> list[float]:
    """Counts only keys that were pressed while the screen said that the coach was thinking."""
    echoes: list[float] = []
    for _ in range(wanted):
        terminal.press("?")
        terminal.wait_until(lambda: "Thinking" in terminal.text or " Type " in terminal.text)
        for key, line in cycle(_KEYS):
            thinking = "Thinking" in terminal.text
            if not thinking and key == "n":
                break
            echo_ms = _echo_ms(terminal, key, line)
            echoes += [echo_ms] if thinking else []
        if len(echoes) >= wanted:
            break
        terminal.enter("retry")
        terminal.wait_until(lambda: "same deal" in terminal.text)
    return echoes


def _load(terminal: Terminal, play_s: float) -> tuple[float, float]:
    """A key a second: turning, typing and rubbing out, and a hint in each dozen."""
    process = psutil.Process(terminal.process.pid)
    keys = cycle(["\r", "n", "2", "\r"] * 2 + ["\r", "?", "w", "\r"])
    started, used_s, memory = time.perf_counter(), sum(process.cpu_times()[:2]), 0
    for second in range(1, round(play_s) + 1):
        terminal.press(next(keys))
        while (left_s := started + second - time.perf_counter()) > 0:
            terminal.read(left_s)
        memory = max(memory, process.memory_info().rss)
    used_s = sum(process.cpu_times()[:2]) - used_s
    return 100 * used_s / (time.perf_counter() - started), memory / 1e6


def _p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]
