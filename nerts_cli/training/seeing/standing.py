"""Where the player stands with each pattern, which are open, and which has the focus."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.training.seeing import targets
from nerts_cli.training.seeing.targets import Drill

# Memory is short, so that the focus moves on soon after a weakness has gone.
ANSWERS = 15  # of each pattern, in the drills
ROUNDS = 5
ROUND_DAYS = 4  # before the latest practice of any kind
ENOUGH = 5  # sightings, for a pattern to be under its target
_FEWEST = 3  # sightings, for a time to cost anything
_FIRST = (Pattern.NERTS_UP, Pattern.NERTS_PILE)
_MOST_MISSED = 0.2  # by a player who is under the target
_TRIFLE_POINTS = 0.1  # a round
_COSTLY_POINTS = 0.3  # a round: enough to open a pattern out of its turn
_LAGGING = 1.4  # times the player's usual share of a target


class Sample(NamedTuple):
    """The latest sightings up to some moment, the newest first."""

    drilled: Mapping[Pattern, Sequence[Sighting]] = {}  # the one left alone longest comes first
    rounds: Sequence[Sequence[Sighting]] = ()
    table: str = SORTED  # of the last drill

    def live(self, pattern: Pattern) -> list[Sighting]:
        return [each for played in self.rounds for each in played if each.pattern is pattern]

    def of(self, pattern: Pattern) -> list[Sighting]:
        return [*self.drilled.get(pattern, ()), *self.live(pattern)[:ANSWERS]]


class Standing(NamedTuple):
    pattern: Pattern
    is_open: bool
    usual_ms: int | None  # none until it has been seen
    week_ago_ms: int | None
    target_ms: int
    miss_rate: float
    sightings: int  # how many the figures come from
    is_met: bool  # under its target, with few misses
    points: float  # that it costs a round
    costs_live: bool  # that figure is from live rounds, which show more than the drills do

    @property
    def label(self) -> str:
        return self.pattern.label

    @property
    def drill(self) -> Drill:
        return targets.drill_for(self.pattern)


class Seeing(NamedTuple):
    patterns: dict[Pattern, Standing]  # all seven, in order
    focus: Pattern
    table: str  # that the drills use

    @property
    def drill(self) -> Drill:
        """The one that suits the focus."""
        return targets.drill_for(self.focus)

    @property
    def open(self) -> list[Pattern]:
        return [pattern for pattern, each in self.patterns.items() if each.is_open]


def assess(now: Sample, week_ago: Sample, pace_ms: int) -> Seeing:
    """`pace_ms` is that of the rivals to beat."""
    patterns = {pattern: _standing(pattern, now, week_ago, pace_ms) for pattern in Pattern}
    for pattern, each in patterns.items():
        if all(other.is_met for other in patterns.values() if other.is_open):
            patterns[pattern] = each._replace(is_open=True)
    focus = _focus(list(patterns.values()), now)
    patterns[focus] = patterns[focus]._replace(is_open=True)
    all_met = all(each.is_met for each in patterns.values())
    stays_real = now.table == REAL and len(now.drilled) == len(Pattern)
    return Seeing(patterns, focus, REAL if all_met or stays_real else SORTED)


def usual_ms(sightings: Sequence[Sighting]) -> int | None:
    """The median time of those that were seen."""
    times = [each.time_ms for each in sightings if each.seen]
    return round(_median(times)) if times else None


def _standing(pattern: Pattern, now: Sample, week_ago: Sample, pace_ms: int) -> Standing:
    drilled, live, both = now.drilled.get(pattern, ()), now.live(pattern), now.of(pattern)
    target_ms = targets.target_ms(pattern, pace_ms)
    in_drills = _slowness_points(drilled, pace_ms)
    if len(drilled) >= _FEWEST:
        in_drills += targets.miss_points(pattern, _miss_rate(drilled))
    # One overlooked play is no habit, so the costliest is left out.
    overlooked = max(0.0, sum(sorted(each.points for each in live)[:-1]))
    in_rounds = _slowness_points(live, pace_ms) + overlooked / max(len(now.rounds), 1)
    return Standing(
        pattern=pattern,
        is_open=pattern in _FIRST or bool(drilled),
        usual_ms=usual_ms(both),
        week_ago_ms=usual_ms(week_ago.of(pattern)),
        target_ms=target_ms,
        miss_rate=_miss_rate(both),
        sightings=len(both),
        is_met=_meets(drilled, target_ms) or _meets(both, target_ms),
        points=max(in_drills, in_rounds),
        costs_live=in_rounds > in_drills,
    )


def _focus(standings: list[Standing], now: Sample) -> Pattern:
    """What costs most. Failing that: what is not yet met, what lags, or what has had a rest."""
    opened = [each for each in standings if each.is_open]
    costly = [each for each in standings if each.points >= _COSTLY_POINTS and now.rounds[1:]]
    if (worst := max([*opened, *costly], key=lambda each: each.points)).points >= _TRIFLE_POINTS:
        return worst.pattern
    if unmet := [each for each in opened if not each.is_met]:
        return min(unmet, key=lambda each: each.sightings).pattern
    shares = {each.pattern: (each.usual_ms or 0) / each.target_ms for each in opened}
    slowest = max(shares, key=lambda pattern: shares[pattern])
    if shares[slowest] >= _LAGGING * _median(list(shares.values())):
        return slowest
    undrilled = [pattern for pattern in shares if pattern not in now.drilled]
    return next(iter([*undrilled, *now.drilled]))


def _meets(sightings: Sequence[Sighting], target_ms: int) -> bool:
    is_sure = len(sightings) >= ENOUGH and _miss_rate(sightings) <= _MOST_MISSED
    return is_sure and (usual_ms(sightings) or 0) <= target_ms


def _slowness_points(sightings: Sequence[Sighting], pace_ms: int) -> float:
    seen = [each for each in sightings if each.seen]
    if len(seen) < _FEWEST:
        return 0.0
    return targets.slowness_points(seen[0].pattern, usual_ms(seen) or 0, pace_ms)


def _miss_rate(sightings: Sequence[Sighting]) -> float:
    return sum(not each.seen for each in sightings) / max(len(sightings), 1)


def _median(values: Sequence[float]) -> float:
    """`statistics` is too slow to import for the home screen."""
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2
