"""The time to aim for, and what missing it costs. Targets are chosen, not measured on people."""

from enum import StrEnum
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern

# A target is this time to react and type, which no rung shortens, and a share of the rung's pace.
_TYPING_MS = 1000
_PACE_SHARE = 0.4
# In spot, this much of each answer is for taking in a new table, and is not counted.
_GLANCE_MS = 1000
_QUICKEST_MS, _SLOWEST_MS = 300, 30_000  # beyond these it is a chain, or an interruption
# Slips of the finger make one miss and this share of the rest, and are not held against a pattern.
_SLIPS = 0.1
# Of standing still for as long as a card move takes: about what a tenth of the pace is worth,
# over the four or so moves that this saves in a round.
_POINTS_A_MOVE = 0.5


class SeeingDrill(StrEnum):
    """The names are stored, and are those of the commands."""

    SPOT = "spot"
    FLIP = "flip"
    WATCH = "watch"

    @property
    def needs_screen(self) -> bool:
        return self is not SeeingDrill.SPOT


class _Traits(NamedTuple):
    drill: SeeingDrill  # that brings it most naturally
    length: float  # of its target: more cards to compare, or more keys
    chances: float  # in a round of four; `tests/benchmarks/seeing.py` measures these two
    miss_points: float


_TRAITS = {
    Pattern.NERTS_UP: _Traits(SeeingDrill.SPOT, 1.0, 2.2, 1.2),
    Pattern.NERTS_PILE: _Traits(SeeingDrill.SPOT, 1.1, 1.5, 0.6),
    Pattern.WASTE_UP: _Traits(SeeingDrill.FLIP, 1.0, 7.0, 0.9),
    Pattern.PILE_UP: _Traits(SeeingDrill.WATCH, 1.1, 3.2, 1.1),
    Pattern.MERGE: _Traits(SeeingDrill.SPOT, 1.3, 2.1, 0.2),
    Pattern.BRIDGE: _Traits(SeeingDrill.FLIP, 1.4, 1.2, 1.4),
    Pattern.RACE: _Traits(SeeingDrill.WATCH, 1.0, 3.2, 2.2),
}


def drill_for(pattern: Pattern) -> SeeingDrill:
    return _TRAITS[pattern].drill


def target_ms(pattern: Pattern, pace_ms: int) -> int:
    """To a tenth of a second, as it is shown. `pace_ms` is that of the rivals to beat."""
    return 100 * round((_TYPING_MS + _PACE_SHARE * pace_ms) * _TRAITS[pattern].length / 100)


def counted_ms(drill: SeeingDrill, spent_ms: int) -> int:
    """What an answer counts as, so that one target serves every drill."""
    return min(max(spent_ms - _GLANCE_MS * (drill is SeeingDrill.SPOT), _QUICKEST_MS), _SLOWEST_MS)


def length_of(pattern: Pattern) -> float:
    """How much longer it should take than the simplest."""
    return _TRAITS[pattern].length


def slowness_points(pattern: Pattern, over_ms: float, pace_ms: float) -> float:
    """A round, for taking so much too long at a table of that pace."""
    return _TRAITS[pattern].chances * _POINTS_A_MOVE * max(0, over_ms) / pace_ms


def miss_points(pattern: Pattern, missed: int, tried: int) -> float:
    """A round, for a player who misses it there as often as in the drills."""
    traits, habit = _TRAITS[pattern], missed - 1 - _SLIPS * tried
    return traits.chances * traits.miss_points * habit / tried if habit > 0 else 0.0
