"""Styles against each other over many rounds, on rotated seats."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt

from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import DEFAULT_PACE_MS
from nerts_cli.errors import InputError
from nerts_cli.match.cores import spread
from nerts_cli.match.levels import LEVELS, Level
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.words import did_you_mean, listed, quote

DEFAULT_ROUNDS = 100_000 if COMPILED else 2000
_BATCH = 2000 if COMPILED else 50
_Z_95 = 1.96

_Sums = list[tuple[float, float, int]]  # for each entrant: margins, their squares, times out


@dataclass(frozen=True)
class Result:
    name: str
    margin: float  # points a round; under first-out, the share of rounds won
    interval_95: float
    out_first: float


@dataclass(frozen=True)
class Results:
    seats: list[Result]
    rounds_per_s: float


def parse_entrant(text: str) -> Level:
    """A style or a level, with a pace of its own after `@` if wanted: `choosy@2.5`."""
    name, at, pace = text.lower().partition("@")
    if name not in STYLES and name not in LEVELS:
        known = [*STYLES, *LEVELS]
        raise InputError(
            f"There is no style or level {quote(name)}.{did_you_mean(name, known)} "
            f"Choose from {listed(known)}."
        )
    level = LEVELS.get(name, Level(name, name, DEFAULT_PACE_MS))
    return Level(text.lower(), level.style, parse_pace(pace) if at else level.pace_ms)


def run_arena(
    rules: Rules,
    entrants: Sequence[Level],
    rounds: int = DEFAULT_ROUNDS,
    seed: int = 0,
    jobs: int | None = None,
    report: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> Results:
    """The results depend on the seed alone, however many jobs share the work."""
    if not 1 <= len(entrants) <= MAX_PLAYERS:
        raise InputError(f"A table seats 1 to {MAX_PLAYERS} players, not {len(entrants)}.")
    batches = [range(start, min(start + _BATCH, rounds)) for start in range(0, rounds, _BATCH)]
    started = time.perf_counter()
    played = []
    for batch, sums in zip(
        batches, spread(partial(_play, rules, entrants, seed), batches, jobs), strict=True
    ):
        played.append(sums)
        report("rounds", batch.stop, rounds)
    seconds = time.perf_counter() - started
    seats = [
        _result(entrant.name, [sums[seat] for sums in played], rounds)
        for seat, entrant in enumerate(entrants)
    ]
    return Results(seats, rounds / seconds)


def _play(rules: Rules, entrants: Sequence[Level], seed: int, rounds: range) -> _Sums:
    styles = [STYLES[entrant.style] for entrant in entrants]
    tallies = play_series(rules, styles, [entrant.pace_ms for entrant in entrants], seed, rounds)
    return [(tally.margins, tally.squares, tally.outs) for tally in tallies]


def _result(name: str, batches: _Sums, rounds: int) -> Result:
    margins, squares, outs = (sum(column) for column in zip(*batches, strict=True))
    mean = margins / rounds
    variance = max(squares - margins * mean, 0.0) / max(rounds - 1, 1)
    return Result(name, mean, _Z_95 * sqrt(variance / rounds), outs / rounds)
