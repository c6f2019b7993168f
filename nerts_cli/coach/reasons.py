"""The case for a hint: what its plan is for, what it beats, and why not to empty a pile."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from nerts_cli.coach.drawbacks import drawback, flaw
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.purposes import purposes
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.weighing import Option, point
from nerts_cli.engine.moves import TURN

# A smaller gap than this many points is called close, however sure it is.
CLOSE_POINTS = 0.1


class Standing(Enum):
    """Of another plan, beside the best."""

    STILL_OPEN = auto()
    CLOSE = auto()
    WORSE = auto()


@dataclass(frozen=True)
class Comparison:
    option: Option
    standing: Standing
    drawback: Fact | None = None


@dataclass(frozen=True)
class Reason:
    purposes: tuple[Fact, ...]
    against: Comparison | None = None  # the plan that the hint's worth is measured by
    space: Comparison | None = None  # a way to make one for the Nerts card, where the hint has none
    declines: bool = False  # the hint is to turn, because of what is wrong with `against`

    @property
    def facts(self) -> tuple[Fact, ...]:
        others = (self.against, self.space)
        return (*self.purposes, *(other.drawback for other in others if other and other.drawback))


def reason_for(here: Situation, options: Sequence[Option]) -> Reason:
    """`options` has the best first."""
    best, others = options[0].plan, options[1:]
    race = here.race(best.steps[0]) if best.steps else None
    aims = (race,) if race else purposes(here, best)
    if not others:
        return Reason(aims)
    other = next((option for option in others if _gives_up(here, option.plan, best)), others[0])
    against = Comparison(other, _standing(here, other))
    declines = best.moves == (TURN,) and bool(other.plan.steps)
    if declines:
        aims, against = (), replace(against, drawback=drawback(here, other.plan))
    elif against.standing is Standing.WORSE and not other.plan.keeps_off(best):
        against = replace(against, drawback=flaw(here, other.plan))
    return Reason(aims, against, _space(here, best, others, other), declines)


def _gives_up(here: Situation, other: Plan, best: Plan) -> bool:
    """An option that only puts the best plan off says nothing of what that plan is worth."""
    if other.left_alone and best.steps:
        return bool(best.cards & (other.left_alone | here.layout.waste))
    return not here.survives(best, other)


def _standing(here: Situation, option: Option) -> Standing:
    clear = option.gap.is_clear(CLOSE_POINTS * point(here.view.rules))
    return Standing.WORSE if clear else Standing.CLOSE


def _space(
    here: Situation, best: Plan, others: Sequence[Option], against: Option
) -> Comparison | None:
    """It does not repeat what is said of `against`."""
    space = next((option for option in others if option.plan.makes_space_for_nerts), None)
    if space is None or best.plays_nerts or (space is against and not best.steps):
        return None
    if here.survives(space.plan, best):
        return Comparison(space, Standing.STILL_OPEN)
    if _standing(here, space) is Standing.CLOSE:
        return None if space is against else Comparison(space, Standing.CLOSE)
    said = space is against and flaw(here, space.plan)
    return Comparison(space, Standing.WORSE, None if said else drawback(here, space.plan))
