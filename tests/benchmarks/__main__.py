"""Measures speed and strength, and prints each figure beside any baseline and target."""

import argparse
import json
import os
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.match.levels import LEVELS
from tests.benchmarks import (
    auto_level,
    big_store,
    coach,
    deck,
    house,
    ladder,
    people,
    review,
    screen,
    speed,
    strategy,
    together,
    workout,
)


def report(what, figure, unit, baseline=None, least=None, most=None):
    """With a baseline, the target is for the ratio. A baseline of 0 was not measured."""
    line = f"{what:<34}{figure:>10,.{0 if figure >= 1000 else 1}f} {unit:<9}"
    if baseline == 0:
        print(line, "(--yardstick gives the baseline)", flush=True)
        return
    if baseline:
        figure /= baseline
        line += f"{figure:5.2f} x {baseline:,.0f}"
    met = figure >= least if most is None else figure <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"{line:<72}{target}: {'met' if met else 'MISSED'}", flush=True)


def listing(figures):
    for name, figure in figures.items():
        text = figure if isinstance(figure, str) else json.dumps(figure)
        print(f"{name:<34}{text}", flush=True)


def yardstick_ms(options, rounds):
    return options.yardstick and 1000 * rounds / speed.yardstick_rounds_per_s(options.yardstick)


def engine(options):
    yardstick, one, two = speed.engine_speeds(options.yardstick)
    report("four steady players, one core", one, "rounds/s", yardstick, least=0.5)
    report("the arena on two cores", two, "rounds/s", one, least=1.8)


def start(options):
    baseline, help_ms, hint_ms = speed.start_times_ms()
    report("nerts --help", help_ms, "ms", baseline, most=2)
    report("cold nerts hint FILE", hint_ms, "ms", baseline, most=3)


def play(options):
    seen = screen.measure()
    report("first frame", seen["first_frame_ms"], "ms", seen["baseline_ms"], most=2)
    report("  ready for keys", seen["ready_ms"], "ms", seen["baseline_ms"], most=3.5)
    report("first puzzle", seen["first_puzzle_ms"], "ms", seen["baseline_ms"], most=3.5)
    report("key echo, 95th percentile", seen["echo_p95_ms"], "ms", most=25)
    report("  while the coach thinks", seen["echo_thinking_p95_ms"], "ms", most=25)
    report("processor during play", seen["cpu_percent"], "%", most=5)
    report("memory during play", seen["memory_mb"], "MB", most=80)


def hints(options):
    report("mean hint", 1000 * coach.mean_hint_s(), "ms", yardstick_ms(options, 8000), most=1)
    share, losses = coach.share_within_two_errors()
    listing({"losses within two errors": f"{share:10.1%} of {losses}; about 95% is honest"})


def levels(options):
    for below, above in pairwise(LEVELS.values()):
        seats = [above, below, below, below]
        margin, interval = speed.first_seat_margin(
            STANDARD, [STYLES[s.style] for s in seats], [s.pace_ms for s in seats], 20_000
        )
        listing({f"{above.name} against three {below.name}": f"{margin:+6.1f} ± {interval:.1f}"})


def referee(options):
    if not options.referee:
        raise SystemExit("This part needs --referee PATH.")
    for rivals in ("steady", "choosy"):
        flags = ["--rounds", str(options.rounds), "--rivals", rivals]
        coach_command = [*speed.NERTS, "hint", "--stream"]
        result = speed.json_of(sys.executable, options.referee, *flags, "--", *coach_command)
        margin = f"{result['margin']:+6.1f} ± {result['interval_95']:.1f}"
        listing({f"referee's margin against {rivals}": margin})


def month(options):
    for what, figure, unit, target in workout.measure(options.seeds):
        report(what, figure, unit, **target)


def table(options):
    delays_ms, cpu_percent = together.full_table()
    listing({"moves at a full table": len(delays_ms)})
    report("  a move reaches all, 95th perc.", together.p95(delays_ms), "ms", most=50)
    report("  the host's processor", cpu_percent, "%", most=25)
    fair, unaided = (100 * together.far_share(*run) for run in ((2000, True), (500, False)))
    listing({"races won from 100 ms away": f"{fair:10.1f} %; without its credit, {unaided:.1f} %"})
    report("  away from half", abs(fair - 50), "%", most=5)
    early_ms, late_ms = together.request_ms(300, 30_000)
    listing({"a request, after 300 events": f"{early_ms:10.1f} ms"})
    report("  after 30,000", late_ms, "ms", early_ms, most=1.5)
    report("the phone's page", together.page_bytes() / 1000, "kB", most=100)


QUICK = {"engine": engine, "start": start, "play": play, "hints": hints, "levels": levels}
SLOW = {
    "strength": lambda options: listing(coach.measure_strength()),
    "exceptions": lambda options: listing(coach.measure_strength(1000, ["3 steady"])),
    "referee": referee,
    "strategy": lambda options: listing(strategy.measure()),
    "covering": lambda options: listing(strategy.measure_the_test()),
    "house": lambda options: listing(house.measure()),
    "ladder": lambda options: listing(ladder.measure()),
    "review": lambda options: listing(review.measure()),
    "auto": lambda options: listing(auto_level.measure()),
    "workout": month,
    "table": table,
    "people": lambda options: [*map(listing, people.measure())],
    "deck": lambda options: [*map(listing, deck.measure())],
    "store": lambda options: listing(big_store.measure()),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"usually {', '.join(QUICK)}; slower are {', '.join(SLOW)}"
    )
    parser.add_argument("--yardstick", default=0, metavar="PATH", help="the baseline in C, built")
    parser.add_argument("--referee", metavar="PATH", help="the independent table, referee.py")
    parser.add_argument("--rounds", type=int, default=1000, help="for the referee")
    parser.add_argument("--seeds", type=int, nargs="+", default=[301], help="for the workout")
    options = parser.parse_args()
    parts = QUICK | SLOW
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for path in (options.yardstick, options.referee):
        if path and not Path(path).is_file():
            parser.error(f"no such file: {path}")
    print(f"{'Compiled' if COMPILED else 'Interpreted'} engine, {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as home:
        os.environ["NERTS_HOME"] = home
        for part in options.parts or QUICK:
            parts[part](options)


if __name__ == "__main__":
    main()
