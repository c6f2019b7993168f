"""Which patterns a drill asks for, and which of them comes next."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern
from nerts_cli.training.seeing import flip, spot, watch
from nerts_cli.training.seeing.clips import Clip
from nerts_cli.training.seeing.standing import ENOUGH, Seeing
from nerts_cli.training.seeing.targets import Drill

_DEALS = {Drill.SPOT: spot.deal, Drill.FLIP: flip.deal, Drill.WATCH: watch.deal}
# What each drill can be aimed at. Any other open pattern comes in it by the way.
_AIMS = {
    Drill.SPOT: tuple(Pattern),
    Drill.FLIP: (Pattern.WASTE_UP, Pattern.BRIDGE),
    Drill.WATCH: (Pattern.NERTS_UP, Pattern.PILE_UP, Pattern.MERGE, Pattern.RACE),
}
# A drill that the player asks for brings these, open or not.
_BASICS = {Drill.SPOT: (), Drill.FLIP: (Pattern.WASTE_UP,), Drill.WATCH: (Pattern.PILE_UP,)}
# Shares of the tables. In spot, guessing the focus would pay if it had any more.
_FOCUS_SHARE = {Drill.SPOT: 0.35, Drill.FLIP: 0.8, Drill.WATCH: 0.8}
_EMPTY_SHARE = 0.2  # in spot
_FEW_MISSES = 0.2


class Menu(NamedTuple):
    patterns: list[Pattern]  # all that may come
    focus: Pattern


def menu(drill: Drill, seeing: Seeing, focus: Pattern | None, read_out: bool) -> Menu:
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


def clips(drill: Drill, menu: Menu, random: Random) -> Iterator[Clip]:
    """Those that are not the focus come in turn, in a shuffled order."""
    patterns, focus = menu
    others = [each for each in patterns if each in _AIMS[drill] and each is not focus] or [focus]
    turns = (each for _ in count() for each in random.sample(others, len(others)))
    while True:
        draw = random.random()
        if drill is Drill.SPOT and draw > 1 - _EMPTY_SHARE:
            yield spot.deal(None, patterns, random)
        else:
            wanted = focus if draw < _FOCUS_SHARE[drill] else next(turns)
            yield _DEALS[drill](wanted, patterns, random)
