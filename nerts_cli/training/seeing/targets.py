"""The drills, and the time to aim for in them. Targets are chosen, not measured on people."""

from enum import StrEnum

from nerts_cli.coach.patterns import Pattern

# A target is this time to react and type, which no rung shortens, and a share of the rung's pace.
_TYPING_MS = 1000
_PACE_SHARE = 0.4
# In spot, this much of each answer is for taking in a new table, and is not counted.
_GLANCE_MS = 1000
_QUICKEST_MS, _SLOWEST_MS = 300, 30_000  # beyond these it is a chain, or an interruption


class SeeingDrill(StrEnum):
    """The names are stored, and are those of the commands."""

    SPOT = "spot"
    FLIP = "flip"
    WATCH = "watch"

    @property
    def needs_screen(self) -> bool:
        return self is not SeeingDrill.SPOT


# What each drill can be aimed at.
AIMS = {
    SeeingDrill.FLIP: (Pattern.WASTE_UP, Pattern.BRIDGE),
    SeeingDrill.WATCH: (Pattern.PILE_UP, Pattern.RACE, Pattern.NERTS_UP, Pattern.WASTE_UP),
    SeeingDrill.SPOT: tuple(Pattern),
}
# Some take longer than the simplest: they have more cards to compare, or more keys.
_LENGTHS = {Pattern.NERTS_PILE: 1.1, Pattern.PILE_UP: 1.1, Pattern.MERGE: 1.3, Pattern.BRIDGE: 1.4}


def drill_for(pattern: Pattern) -> SeeingDrill:
    """The one that brings it most naturally."""
    if pattern in (Pattern.PILE_UP, Pattern.RACE):
        return SeeingDrill.WATCH
    return SeeingDrill.FLIP if pattern in AIMS[SeeingDrill.FLIP] else SeeingDrill.SPOT


def target_ms(pattern: Pattern, pace_ms: int) -> int:
    """To a tenth of a second, as it is shown. `pace_ms` is that of the rivals to beat."""
    return 100 * round((_TYPING_MS + _PACE_SHARE * pace_ms) * _LENGTHS.get(pattern, 1) / 100)


def counted_ms(drill: SeeingDrill, spent_ms: int) -> int:
    """What an answer counts as, so that one target serves every drill."""
    return min(max(spent_ms - _GLANCE_MS * (drill is SeeingDrill.SPOT), _QUICKEST_MS), _SLOWEST_MS)
