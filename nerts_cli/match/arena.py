"""The arena, which plays styles against each other over many rounds, on rotated seats."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isclose, sqrt

from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import DEFAULT_PACE_MS
from nerts_cli.errors import InputError
from nerts_cli.match.cores import map_over_cores
from nerts_cli.match.seating import Seating, parse_seating

DEFAULT_ROUNDS = 100_000 if COMPILED else 2000
_BATCH = 2000 if COMPILED else 50
_Z_95 = 1.96
_FEW_ROUNDS = 30  # below this, the spread itself is too unsure for `_Z_95`

_Sums = list[tuple[float, float, int]]  # for each entrant: margins, their squares, times out


@dataclass(frozen=True)
class Result:
    """How one entrant did in the arena."""

    name: str
    margin: float  # points a round; under first-out, the share of rounds won
    interval_95: float
    out_first: float


@dataclass(frozen=True)
class Results:
    """How every entrant did, and how fast the rounds were played."""

    seats: list[Result]
    rounds_per_s: float


def parse_entrant(text: str) -> Seating:
    """Reads an entrant, typed as for `--against`. It always gets a name, a style and a pace."""
    seating = parse_seating(text)
    if not seating.style:
        raise InputError("auto follows a person's results, so it has no seat in the arena.")
    pace_ms = seating.pace_ms or DEFAULT_PACE_MS
    return replace(seating, name=seating.name or text.lower(), pace_ms=pace_ms)


def run_arena(
    rules: Rules,
    entrants: Sequence[Seating],
    rounds: int = DEFAULT_ROUNDS,
    seed: int = 0,
    jobs: int | None = None,
    report: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> Results:
    """Plays the rounds. The results depend on the seed alone, however many jobs share the work."""
    if not 1 <= len(entrants) <= MAX_PLAYERS:
        raise InputError(f"A table seats 1 to {MAX_PLAYERS} players, not {len(entrants)}.")
    # The largest pile bounds a margin. Asking for it also refuses a bad one before any work.
    widest = replace(rules, nerts_size=max(entrant.nerts_size(rules) for entrant in entrants))
    starts = range(0, rounds, _BATCH)
    started = time.perf_counter()
    played = []
    for sums in map_over_cores(partial(_play, rules, entrants, seed, starts), starts, jobs):
        played.append(sums)
        report("rounds", min(len(played) * _BATCH, rounds), rounds)
    seconds = time.perf_counter() - started
    seats = [
        _result(entrant.name, [sums[seat] for sums in played], rounds, widest)
        for seat, entrant in enumerate(entrants)
    ]
    return Results(seats, rounds / seconds)


def _play(rules: Rules, entrants: Sequence[Seating], seed: int, starts: range, start: int) -> _Sums:
    rounds = range(start, min(start + starts.step, starts.stop))
    styles = [STYLES[entrant.style] for entrant in entrants]
    paces_ms = [entrant.pace_ms or DEFAULT_PACE_MS for entrant in entrants]
    sizes = [entrant.nerts_size(rules) for entrant in entrants]
    tallies = play_series(rules, styles, paces_ms, seed, rounds, sizes)
    return [(tally.margins, tally.squares, tally.outs) for tally in tallies]


def _result(name: str, batches: _Sums, rounds: int, rules: Rules) -> Result:
    margins, squares, outs = (sum(column) for column in zip(*batches, strict=True))
    mean = margins / rounds
    if isclose(squares, margins * mean):
        # One round, or rounds all alike, show no spread. They only limit how often another
        # result can come, and it may be as far off as the rules allow.
        interval = (1 - 0.05 ** (1 / rounds)) * _furthest_from(mean, rules)
    else:
        variance = (squares - margins * mean) / (rounds - 1)
        interval = _t_95(rounds) * sqrt(variance / rounds)
    return Result(name, mean, interval, outs / rounds)


def _furthest_from(margin: float, rules: Rules) -> float:
    """A bound on how far another round's margin could be from `margin`."""
    if rules.first_out:
        return 1.0
    best = DECK_SIZE + 4 * rules.king_bonus + rules.call_bonus
    return best + rules.penalty * rules.nerts_size + abs(margin)


def _t_95(rounds: int) -> float:
    """Student's t, by its series in 1 / (rounds - 1); the last term is fitted to two rounds."""
    if rounds >= _FEW_ROUNDS:
        return _Z_95
    terms = (_Z_95, 2.372, 2.823, 2.556, 1.59, 1.405)
    return sum(term * (1 / (rounds - 1)) ** power for power, term in enumerate(terms))
