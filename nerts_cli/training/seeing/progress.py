"""How quickly the player sees each pattern, the time to aim for, and which to work on next."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.training.lookback import LONGEST_FOCUS

# Memory is short, so that the focus moves on soon after a weakness has gone.
ANSWERS = 12  # of each pattern, in the drills
ROUND_DAYS = 4  # before the latest practice of any kind
TIMED = 3  # answers, for a pattern's time to say anything
ENOUGH = 5  # and for it to be under its target
_FIRST = (Pattern.NERTS_UP, Pattern.NERTS_PILE)
# Slips of the finger make one miss and this share of the rest, and are not held against a pattern.
_SLIPS = 0.1
_COSTLY_POINTS = 0.3  # a round
_LATE = 1.5  # times what the player usually takes
_LONGEST_DELAY = 3  # in moves; any more was an interruption
# Of standing still for as long as a card move takes: about what a tenth of the pace is worth,
# over the four or so moves that this saves in a round.
_POINTS_A_MOVE = 0.5
# A target is this time to react and type, which no rung shortens, and a share of the rung's pace.
# The figures are chosen, not measured on people.
_TYPING_MS = 1000
_PACE_SHARE = 0.4
# Some take longer than the simplest: they have more cards to compare, or more keys.
_LENGTHS = {Pattern.NERTS_PILE: 1.1, Pattern.PILE_UP: 1.1, Pattern.MERGE: 1.3, Pattern.BRIDGE: 1.4}


class Sample(NamedTuple):
    """The latest sightings up to some moment, the newest first."""

    drilled: Mapping[Pattern, Sequence[Sighting]] = {}
    rounds: Sequence[Sequence[Sighting]] = ()
    table: str = SORTED  # of the last drill

    def live(self, pattern: Pattern) -> list[Sighting]:
        return [each for played in self.rounds for each in played if each.pattern is pattern]


class PatternProgress(NamedTuple):
    """How the player is doing at one pattern."""

    pattern: Pattern
    is_open: bool  # the drills have begun to ask for it
    # A round has more to attend to than a drill, so their times are never mixed.
    drilled_ms: int | None
    drilled_week_ago_ms: int | None
    answers: int  # in the drills
    target_ms: int
    missed: int
    sightings: int  # in drills and rounds, of which so many were missed
    is_met: bool  # in the drills: under its target, with few misses
    points: float  # that it costs in each of the player's rounds, or 0 for a trifle
    just_missed: bool  # it was overlooked in the last of them

    @property
    def miss_rate(self) -> float:
        return self.missed / max(self.sightings, 1)

    @property
    def label(self) -> str:
        return self.pattern.label


class SeeingProgress(NamedTuple):
    """How the player is doing at every pattern, and which is the focus of their drills."""

    patterns: dict[Pattern, PatternProgress]  # all seven, in order
    focus: Pattern
    table: str  # that the drills use

    @property
    def open(self) -> list[Pattern]:
        return [pattern for pattern, each in self.patterns.items() if each.is_open]


def assess(now: Sample, week_ago: Sample, pace_ms: int, turns: Mapping[str, int]) -> SeeingProgress:
    """Works out the progress from the latest sightings.

    `pace_ms` is that of the rivals to beat. `turns` is how often each was the focus this week.
    """
    patterns = {pattern: _progress(pattern, now, week_ago, pace_ms) for pattern in Pattern}
    awake = (each for each in patterns.values() if turns.get(each.pattern, 0) < LONGEST_FOCUS)
    focus = max(awake, key=lambda each: need(each, turns.get(each.pattern, 0)))
    patterns[focus.pattern] = focus._replace(is_open=True)
    all_met = all(each.is_met for each in patterns.values())
    stays_real = now.table == REAL and len(now.drilled) == len(Pattern)
    return SeeingProgress(patterns, focus.pattern, REAL if all_met or stays_real else SORTED)


def need(each: PatternProgress, turns: int = 0) -> tuple[float, bool, int, float]:
    """Ranks patterns for the focus: by cost in rounds, then a fresh miss; the rest take turns."""
    off_target = inf
    if each.answers >= TIMED and each.drilled_ms:
        off_target = each.drilled_ms / each.target_ms / (1 - each.miss_rate)
    return each.points, each.just_missed, -turns, off_target


def target_ms(pattern: Pattern, pace_ms: int) -> int:
    """The time to aim for against rivals at `pace_ms`, to a tenth of a second as it is shown."""
    return 100 * round((_TYPING_MS + _PACE_SHARE * pace_ms) * _LENGTHS.get(pattern, 1) / 100)


def usual_ms(sightings: Sequence[Sighting]) -> int | None:
    """The median time of those that were seen, to a tenth of a second as it is shown."""
    times = [each.time_ms for each in sightings if each.seen]
    return round(round(_median(times)), -2) if times else None


def _progress(pattern: Pattern, now: Sample, week_ago: Sample, pace_ms: int) -> PatternProgress:
    drilled, target = now.drilled.get(pattern, ()), target_ms(pattern, pace_ms)
    both, drilled_ms = [*drilled, *now.live(pattern)], usual_ms(drilled)
    is_sure = len(drilled) >= ENOUGH and _missed(drilled) <= 1 + _SLIPS * len(drilled)
    return PatternProgress(
        pattern=pattern,
        is_open=pattern in _FIRST or bool(drilled),
        drilled_ms=drilled_ms,
        drilled_week_ago_ms=usual_ms(week_ago.drilled.get(pattern, ())),
        answers=len(drilled),
        target_ms=target,
        missed=_missed(both),
        sightings=len(both),
        is_met=is_sure and (drilled_ms or 0) <= target,
        points=_points(pattern, now),
        just_missed=any(s.pattern is pattern and not s.seen for r in now.rounds[:1] for s in r),
    )


def _points(pattern: Pattern, now: Sample) -> float:
    """The points a round lost by missing the pattern, or by seeing it later than the others."""
    usual = usual_ms([each for played in now.rounds for each in played]) or inf

    def cost(each: Sighting) -> float:
        delay = min(max(each.time_ms / usual - _LATE, 0), _LONGEST_DELAY)
        return _POINTS_A_MOVE * delay if each.seen else each.points

    # One slip is no habit, so the costliest is left out.
    points = sum(sorted(map(cost, now.live(pattern)))[:-1]) / max(len(now.rounds), 1)
    return points if points >= _COSTLY_POINTS else 0.0


def _missed(sightings: Sequence[Sighting]) -> int:
    return sum(not each.seen for each in sightings)


def _median(values: Sequence[float]) -> float:
    from statistics import median  # here, since a newcomer's home screen has no times

    return median(values)
