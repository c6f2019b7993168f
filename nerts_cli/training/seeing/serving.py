"""Which patterns a drill asks for, and which of them comes next."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing import flip, spot, watch
from nerts_cli.training.seeing.clips import Clip
from nerts_cli.training.seeing.standing import ENOUGH, Seeing
from nerts_cli.training.seeing.targets import SeeingDrill

_DEALS = {SeeingDrill.SPOT: spot.deal, SeeingDrill.FLIP: flip.deal, SeeingDrill.WATCH: watch.deal}
# What each drill can be aimed at. Any other open pattern comes in it by the way.
_AIMS = {
    SeeingDrill.SPOT: tuple(Pattern),
    SeeingDrill.FLIP: (Pattern.WASTE_UP, Pattern.BRIDGE),
    SeeingDrill.WATCH: (Pattern.NERTS_UP, Pattern.PILE_UP, Pattern.MERGE, Pattern.RACE),
}
# A drill that the player asks for brings these, open or not.
_BASICS = {
    SeeingDrill.SPOT: (),
    SeeingDrill.FLIP: (Pattern.WASTE_UP,),
    SeeingDrill.WATCH: (Pattern.PILE_UP,),
}
# Shares of the tables. In spot, guessing the focus would pay if it had any more.
_FOCUS_SHARE = {SeeingDrill.SPOT: 0.35, SeeingDrill.FLIP: 0.8, SeeingDrill.WATCH: 0.8}
_EMPTY_SHARE = 0.2  # in spot
_FEW_MISSES = 0.2


class Menu(NamedTuple):
    patterns: list[Pattern]  # all that may come
    focus: Pattern


def menu(drill: SeeingDrill, seeing: Seeing, focus: Pattern | None, read_out: bool) -> Menu:
    """A focus that the drill cannot be aimed at gives way to the neediest that it can.

    A table that is `read_out` takes longer than any target, so right answers alone bring more.
    """

    def need(pattern: Pattern) -> tuple[float, bool, int]:
        standing = seeing.patterns[pattern]
        return standing.points, not standing.is_met, -standing.sightings

    focus = focus or seeing.focus
    given = {*seeing.open, *_BASICS[drill], focus}
    known = (seeing.patterns[each] for each in given)
    if read_out and all(s.sightings >= ENOUGH and s.miss_rate <= _FEW_MISSES for s in known):
        given.update([each for each in Pattern if each not in given][:1])
    patterns = [each for each in Pattern if each in given]
    aims = [each for each in patterns if each in _AIMS[drill]]
    return Menu(patterns, focus if focus in aims else max(aims, key=need))


def clips(drill: SeeingDrill, menu: Menu, random: Random) -> Iterator[Clip]:
    """Those that are not the focus come in turn, in a shuffled order."""
    patterns, focus = menu
    others = [each for each in patterns if each in _AIMS[drill] and each is not focus] or [focus]
    turns = (each for _ in count() for each in random.sample(others, len(others)))
    while True:
        draw = random.random()
        if drill is SeeingDrill.SPOT and draw > 1 - _EMPTY_SHARE:
            yield spot.deal(None, patterns, random)
        else:
            wanted = focus if draw < _FOCUS_SHARE[drill] else next(turns)
            yield _DEALS[drill](wanted, patterns, random)
