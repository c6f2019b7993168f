"""Which patterns a drill asks for. At every moment, at least half have been its focus."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from nerts_cli.coach.patterns import Pattern
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.training.seeing import flip, spot, watch
from nerts_cli.training.seeing.clips import Clip, Menu
from nerts_cli.training.seeing.progress import SeeingProgress, need
from nerts_cli.training.seeing.targets import AIMS, SeeingDrill, drill_for

_OTHER_SHARE = 0.6  # of the tables in spot that need not be of the focus
_EMPTY_SHARE = 0.35  # of those others


def find_pattern(name: str, drill: SeeingDrill) -> Pattern:
    wanted = "-".join(name.lower().replace("_", " ").split())
    names = [pattern.value for pattern in Pattern]
    if wanted not in names:
        raise InputError(
            f"There is no pattern {quote(name)}.{did_you_mean(wanted, names)}\n"
            f"The patterns are {listed(names)}."
        )
    if (pattern := Pattern(wanted)) not in AIMS[drill]:
        raise InputError(
            f"{drill} works on {listed(AIMS[drill], 'or')}. For {pattern}, "
            f"use `nerts puzzle {drill_for(pattern)} --pattern {pattern}`."
        )
    return pattern


def menu(drill: SeeingDrill, seeing: SeeingProgress, focus: Pattern | None) -> Menu:
    """With none given, the player's focus, or else the neediest that the drill can be aimed at."""
    neediest = max((seeing.patterns[each] for each in AIMS[drill]), key=need).pattern
    focus = focus or (seeing.focus if seeing.focus in AIMS[drill] else neediest)
    return Menu([each for each in Pattern if each in (*seeing.open, focus)], focus)


def clips(
    drill: SeeingDrill, menu: Menu, random: Random, lead: Callable[[], int]
) -> Iterator[Clip]:
    """`lead` says how many more of the answers so far were of the focus than were not."""
    others = [each for each in menu.patterns if each is not menu.focus]
    turns = (each for _ in count() for each in random.sample(others, len(others)))
    while True:
        spare = lead() - 1  # a wrong move may yet count against another pattern
        if drill is not SeeingDrill.SPOT:
            yield (flip if drill is SeeingDrill.FLIP else watch).deal(menu, spare, random)
        elif spare > 0 and random.random() < _OTHER_SHARE:
            yield spot.deal(None if random.random() < _EMPTY_SHARE else next(turns), menu, random)
        else:
            yield spot.deal(menu.focus, menu, random)
