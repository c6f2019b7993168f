"""Positions to read at a glance: is there a Nerts play, a merge, a foundation card, or none?"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View

MEMORY = 30  # answers of each pattern that its time is taken from
_WRONG_MS = 10_000  # what a wrong answer counts as, at least, in choosing what to serve
_UNTRIED_MS = 5000
_MOST_SKEW = 2.5  # however slow one pattern is, the answer must not become easy to guess
_OPENING_MOVES = 15  # card moves; until then the foundations are too bare to need reading


class Pattern(StrEnum):
    """The names are stored."""

    NERTS = "nerts"
    MERGE = "merge"
    FOUNDATION = "foundation"
    NONE = "none"

    @property
    def label(self) -> str:
        return ("Nerts play", "merge", "foundation card", "no play")[list(Pattern).index(self)]


class Spot(NamedTuple):
    view: View
    pattern: Pattern
    answers: tuple[Move, ...]  # all the right ones


class Reaction(NamedTuple):
    pattern: Pattern
    time_ms: int
    right: bool


class Times(NamedTuple):
    median_ms: int | None  # of the right answers
    right: int
    tried: int


def times_of(reactions: Sequence[Reaction]) -> dict[Pattern, Times]:
    from statistics import median  # too slow to import before the first frame

    found = {}
    for pattern in Pattern:
        if tried := [each for each in reactions if each.pattern is pattern]:
            right = [each.time_ms for each in tried if each.right]
            found[pattern] = Times(int(median(right)) if right else None, len(right), len(tried))
    return found


def next_pattern(times: Mapping[Pattern, Times], random: Random) -> Pattern:
    """The slowest come most often."""
    costs = [_cost_ms(times.get(pattern)) for pattern in Pattern]
    weights = [min(cost / min(costs), _MOST_SKEW) for cost in costs]
    return random.choices(list(Pattern), weights)[0]


def fresh_spot(pattern: Pattern, random: Random) -> Spot:
    """From a round played just now. It holds this pattern alone, so the time is that pattern's."""
    from nerts_cli.training.mining.rounds import PLAYERS, moments

    while True:
        found = []
        seat = random.randrange(PLAYERS)
        for number, (table, _) in enumerate(moments(random.getrandbits(48), 0)):
            layout = table.seats[seat].layout
            if number >= _OPENING_MOVES and _is_fair(layout):
                plays = plays_in(layout, table.foundations)
                if (set(plays.values()) or {Pattern.NONE}) == {pattern}:
                    found.append((table.copy(), tuple(plays)))
        if found:
            table, answers = random.choice(found)
            return Spot(table.view(seat), pattern, answers)


def plays_in(layout: Layout, foundations: Foundations) -> dict[Move, Pattern]:
    plays = {}
    for move in layout.card_moves(foundations):
        step = Step.of(layout, move)
        if step.source is Source.NERTS:
            plays[move] = Pattern.NERTS
        elif step.scores:
            plays[move] = Pattern.FOUNDATION
        elif step.merges:
            plays[move] = Pattern.MERGE
    return plays


def _is_fair(layout: Layout) -> bool:
    """A space gives the answer away, and a bridge is a good move that would be marked wrong."""
    bridge = builds_on(layout.waste & builds_on(layout.tops)) & (layout.nerts | layout.bases)
    return bool(layout.nerts) and not layout.spaces and not bridge


def _cost_ms(times: Times | None) -> float:
    if times is None:
        return _UNTRIED_MS
    usual_ms = max(times.median_ms or 0, 1)
    wrong = times.tried - times.right
    return (times.right * usual_ms + wrong * max(usual_ms, _WRONG_MS)) / times.tried
