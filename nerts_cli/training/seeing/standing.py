"""Where the player stands with each pattern, which are open, and which has the focus."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.training.seeing import targets
from nerts_cli.training.seeing.targets import SeeingDrill

# Memory is short, so that the focus moves on soon after a weakness has gone.
ANSWERS = 12  # of each pattern, in the drills
ROUNDS = 5
ROUND_DAYS = 4  # before the latest practice of any kind
ENOUGH = 5  # sightings, for a pattern to be under its target
_FEWEST = 3  # sightings, for a time to cost anything
_FIRST = (Pattern.NERTS_UP, Pattern.NERTS_PILE)
_TRIFLE_POINTS = 0.1  # a round
_COSTLY_POINTS = 0.3  # a round: enough to open a pattern out of its turn
_LAGGING = 1.3  # times what the player's other patterns take, allowing for its length


class Sample(NamedTuple):
    """The latest sightings up to some moment, the newest first."""

    drilled: Mapping[Pattern, Sequence[Sighting]] = {}  # the one left alone longest comes first
    rounds: Sequence[Sequence[Sighting]] = ()
    table: str = SORTED  # of the last drill

    def live(self, pattern: Pattern) -> list[Sighting]:
        return [each for played in self.rounds for each in played if each.pattern is pattern]


class Standing(NamedTuple):
    pattern: Pattern
    is_open: bool
    # A round has more to attend to than a drill, so their times are never mixed.
    drilled_ms: int | None
    drilled_week_ago_ms: int | None
    answers: int  # in the drills
    target_ms: int
    miss_rate: float
    sightings: int  # in drills and rounds, which the miss rate comes from
    is_met: bool  # in the drills: under its target, with few misses
    points: float  # that it costs a round
    costs_live: bool  # that figure is from live rounds, which show more than the drills do

    @property
    def label(self) -> str:
        return self.pattern.label

    @property
    def drill(self) -> SeeingDrill:
        return targets.drill_for(self.pattern)


class Seeing(NamedTuple):
    patterns: dict[Pattern, Standing]  # all seven, in order
    focus: Pattern
    table: str  # that the drills use

    @property
    def drill(self) -> SeeingDrill:
        """The one that suits the focus."""
        return targets.drill_for(self.focus)

    @property
    def open(self) -> list[Pattern]:
        return [pattern for pattern, each in self.patterns.items() if each.is_open]


def assess(now: Sample, week_ago: Sample, pace_ms: int) -> Seeing:
    """`pace_ms` is that of the rivals to beat."""
    patterns = {pattern: _standing(pattern, now, week_ago, pace_ms) for pattern in Pattern}
    closed = [each for each in patterns.values() if not each.is_open]
    if closed and all(each.is_met for each in patterns.values() if each.is_open):
        patterns[closed[0].pattern] = closed[0]._replace(is_open=True)
    focus = _focus(list(patterns.values()), now)
    patterns[focus] = patterns[focus]._replace(is_open=True)
    all_met = all(each.is_met for each in patterns.values())
    stays_real = now.table == REAL and len(now.drilled) == len(Pattern)
    return Seeing(patterns, focus, REAL if all_met or stays_real else SORTED)


def usual_ms(sightings: Sequence[Sighting]) -> int | None:
    """The median time of those that were seen, to a tenth of a second as it is shown."""
    times = [each.time_ms for each in sightings if each.seen]
    return round(round(_median(times)), -2) if times else None


def _standing(pattern: Pattern, now: Sample, week_ago: Sample, pace_ms: int) -> Standing:
    drilled, target_ms = now.drilled.get(pattern, ()), targets.target_ms(pattern, pace_ms)
    both, drilled_ms = [*drilled, *now.live(pattern)], usual_ms(drilled)
    in_drills = targets.miss_points(pattern, _missed(drilled), len(drilled))
    in_drills += targets.slowness_points(pattern, (_sure_ms(drilled) or 0) - target_ms, pace_ms)
    in_rounds = _live_points(pattern, now)
    costs_live = in_rounds > max(in_drills, _TRIFLE_POINTS)
    return Standing(
        pattern=pattern,
        is_open=pattern in _FIRST or bool(drilled),
        drilled_ms=drilled_ms,
        drilled_week_ago_ms=usual_ms(week_ago.drilled.get(pattern, ())),
        answers=len(drilled),
        target_ms=target_ms,
        miss_rate=_missed(both) / max(len(both), 1),
        sightings=len(both),
        is_met=len(drilled) >= ENOUGH and not in_drills,
        points=max(in_drills, in_rounds),
        costs_live=costs_live,
    )


def _live_points(pattern: Pattern, now: Sample) -> float:
    """What was overlooked, and the time by which it lags. Being slow at all alike is only pace."""
    live = now.live(pattern)
    # One overlooked play is no habit, so the costliest is left out.
    overlooked = sum(sorted(each.points for each in live if not each.seen)[:-1])
    points = max(0.0, overlooked) / max(len(now.rounds), 1)
    times = {each: time_ms for each in Pattern if (time_ms := _sure_ms(now.live(each)))}
    if pattern in times and len(times) >= _FEWEST:
        pace_ms = _median([time_ms / targets.length_of(p) for p, time_ms in times.items()])
        over_ms = times[pattern] - _LAGGING * pace_ms * targets.length_of(pattern)
        points += targets.slowness_points(pattern, over_ms, pace_ms)
    return points


def _focus(standings: list[Standing], now: Sample) -> Pattern:
    """What costs most. Failing that: what is not yet met, what lags, or what has had a rest."""
    opened = [each for each in standings if each.is_open]
    costly = [each for each in standings if each.points >= _COSTLY_POINTS and now.rounds[1:]]
    if (worst := max([*opened, *costly], key=lambda each: each.points)).points >= _TRIFLE_POINTS:
        return worst.pattern
    if unmet := [each for each in opened if not each.is_met]:
        return max(unmet, key=lambda each: (each.points, -each.sightings)).pattern
    shares = {each.pattern: (each.drilled_ms or 0) / each.target_ms for each in opened}
    slowest = max(shares, key=lambda pattern: shares[pattern])
    lags = shares[slowest] > _LAGGING * _median(list(shares.values()))
    return slowest if lags else next(iter(now.drilled))


def _sure_ms(sightings: Sequence[Sighting]) -> int | None:
    return usual_ms(sightings) if len(sightings) - _missed(sightings) >= _FEWEST else None


def _missed(sightings: Sequence[Sighting]) -> int:
    return sum(not each.seen for each in sightings)


def _median(values: Sequence[float]) -> float:
    from statistics import median  # here, since a newcomer's home screen has no times

    return median(values)
