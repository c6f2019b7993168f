"""The engine's speed and the time to start, each beside its baseline."""

import json
import subprocess
import sys
import tempfile
import time
from math import sqrt
from pathlib import Path
from statistics import median

from nerts_cli.engine.series import play_series

NERTS = [sys.executable, "-m", "nerts_cli"]
BASELINE = [sys.executable, "-c", "import typer, rich.console"]
POSITION = """
foundations: 2S 5H AD
nerts: QC +8
waste: 9D +5
piles: KS QH / 8S / 7H / 4C
"""
REPEATS = 7


def first_seat_margin(rules, styles, paces_ms, rounds):
    """The first player's margin on rotated seats, and its 95% interval."""
    tally = play_series(rules, styles, paces_ms, 1, range(rounds))[0]
    mean = tally.margins / rounds
    return mean, 1.96 * sqrt((tally.squares / rounds - mean**2) / rounds)


def json_of(*command):
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def yardstick_rounds_per_s(yardstick):
    return json_of(yardstick, "200000")["rounds_per_s"]


def arena_rounds_per_s(jobs):
    rounds = str(150_000 * jobs)
    arena = ["arena", *["steady"] * 4, "--json", "--rounds", rounds, "--jobs", str(jobs)]
    return json_of(*NERTS, *arena)["rounds_per_s"]


def engine_speeds(yardstick):
    """Rounds a second: the yardstick (if any), one core, two cores. Medians, run by turns."""
    runs = [
        (yardstick_rounds_per_s(yardstick) if yardstick else 0, *map(arena_rounds_per_s, (1, 2)))
        for _ in range(3)
    ]
    return [median(column) for column in zip(*runs, strict=True)]


def start_times_ms():
    """The baseline, `nerts --help`, and a cold `nerts hint FILE`. Medians, run by turns."""
    with tempfile.TemporaryDirectory() as folder:
        position = Path(folder, "position.txt")
        position.write_text(POSITION)
        commands = BASELINE, [*NERTS, "--help"], [*NERTS, "hint", str(position)]
        runs = [[_wall_ms(command) for command in commands] for _ in range(REPEATS)]
    return [median(column) for column in zip(*runs, strict=True)]


def _wall_ms(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - started)
