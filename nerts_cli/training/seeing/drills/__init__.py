"""The seeing drills. Each is one `SeeingDrill`, in a file of its own."""

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing.drills.drill import SeeingDrill
from nerts_cli.training.seeing.drills.flip import Flip
from nerts_cli.training.seeing.drills.spot import Spot
from nerts_cli.training.seeing.drills.watch import Watch

# `drill_for` takes the first that suits, so the one that suits every pattern comes last.
DRILLS = {drill.name: drill for drill in (Flip(), Watch(), Spot())}


def drill_for(pattern: Pattern, on_screen: bool = True) -> SeeingDrill:
    """The drill that trains a pattern best. Line by line, only a still table can be shown."""
    usable = (drill for drill in DRILLS.values() if on_screen or drill.is_still)
    return next(drill for drill in usable if pattern in drill.suits)
