"""Finds judgements: a look at the cards, then a few playouts, and only then the full measure."""

from functools import reduce
from itertools import count
from operator import or_
from typing import NamedTuple, TypeAlias

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.moves import TURN, to_foundation
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.engine.styles.ways import spared
from nerts_cli.engine.table import Table
from nerts_cli.engine.trial import Trial
from nerts_cli.training.mining.chances import Chance, chances
from nerts_cli.training.mining.confirming import confirm, themes_of
from nerts_cli.training.mining.rejecting import LEAST_LEAD
from nerts_cli.training.mining.rounds import moments
from nerts_cli.training.puzzles import Judgement
from nerts_cli.training.puzzles.wrong_moves import Buries, Line, WrongMove, causes

# A line that may be the answer, by the cards alone, and those that it has to beat.
Hope: TypeAlias = tuple[Line, list[Line]]


class MinedTable(NamedTuple):
    """A kind of table whose rounds are searched for judgements, and how hard to search."""

    players: int
    rules: Rules | None  # none for the usual mix of `standard` and `peanuts`
    scarcity: int  # multiplies how many chances are tried, where clear ones are rare
    # A race that must come first is rare, and cheap to look for, so more rounds are searched.
    rounds_for_races: int


MINED_TABLES = (
    MinedTable(4, None, 3, 6),
    MinedTable(2, None, 14, 7),
    MinedTable(4, PRESETS["family"], 2, 7),
)
_ROUNDS_FOR_LONE_CARDS = 40  # a space that buries a lone card in sight is rarer still
_MOST_LINES = 16  # a position with more is confusing, and slow to measure
_STAGES = (30, 50, 120, 200)  # worlds; a chance is dropped once it looks hopeless
_HOPE_ERRORS = 1.0
_AIMED_LEAD = LEAST_LEAD + 0.3  # less than this would seldom be confirmed
# Making the space is right so often that only some such chances are tried, and more of those that
# look like the exceptions: a bare play-out is common, and is always right.
_PERCENT_TRIED = {Theme.PLAY_OUT: 1, Theme.MERGE: 5, Theme.BRIDGE: 5, Theme.SPLIT: 5}
_TIMES_IF_BUSY = 4


def find_judgements(seed: int, number: int) -> list[Judgement]:
    """Finds usable judgements in one round, and in the rarer moments of some more rounds."""
    mined, seed_here = MINED_TABLES[number % len(MINED_TABLES)], subseed(seed, number)
    dice = Dice(seed_here)
    rounds = (moments(seed_here, n, mined.players, mined.rules) for n in count())
    hopes = [
        (chance, [*_rescues(chance), *_turning(chance), *_emptying(chance, mined, dice)])
        for chance in filter(_is_fit, chances(next(rounds)))
    ]
    for _ in range(mined.rounds_for_races):
        urgent = filter(_is_fit, chances(filter(_has_a_race, next(rounds))))
        hopes += [(chance, _rescues(chance)) for chance in urgent]
    for _ in range(_ROUNDS_FOR_LONE_CARDS):
        buried = filter(_is_fit, chances(filter(_may_bury, next(rounds))))
        hopes += [(chance, _turning(chance)) for chance in buried]
    found = [
        confirm(chance.view, seed)
        for chance, pairs in hopes
        if any(_leads(chance, *pair, seed_here) for pair in pairs)
    ]
    return [puzzle for puzzle in found if not puzzle.retired]


def _is_fit(chance: Chance) -> bool:
    return len(chance.lines) <= _MOST_LINES and all(hand.nerts for hand in chance.view.hands)


def _has_a_race(moment: tuple[Table, int]) -> bool:
    """Whether a rival is racing for the place of one of the player's cards.

    A pile's last card does not count, since sending it up would make the space itself.
    """
    table, index = moment
    layout, foundations = table.seats[index].layout, table.foundations
    ready = layout.exposed() & ~layout.bases & foundations.wanted & ~foundations.wanted_twice()
    others = (seat for number, seat in enumerate(table.seats) if number != index)
    return bool(ready) and any(seat.layout.exposed() & ready for seat in others)


def _may_bury(moment: tuple[Table, int]) -> bool:
    """Whether a merge or a bridge could cover a lone card that the guide spares."""
    table, index = moment
    layout, wanted = table.seats[index].layout, table.foundations.wanted
    showing = reduce(or_, (seat.layout.exposed() for seat in table.seats))
    return bool(
        builds_on(spared(layout, wanted, showing) & ~wanted) & (layout.bases | layout.waste)
    )


def _causes(chance: Chance) -> list[WrongMove]:
    """The wrong moves in the shortest way to a space whose cause shows on the table."""
    way = chance.ways[0]
    return [wrong_move for n in range(len(way)) for wrong_move in causes(chance.view, way[: n + 1])]


def _rescues(chance: Chance) -> list[Hope]:
    """Lines that send up a card that the shortest way would lose, then make a space if they can."""
    way, hopes = chance.ways[0], []
    for first in dict.fromkeys(to_foundation(cause.card) for cause in _causes(chance)):
        if lines := [line for line in chance.lines if line[0] == first != way[0]]:
            hopes.append((min(lines, key=lambda line: line[-1] == TURN), [way]))
    return hopes


def _turning(chance: Chance) -> list[Hope]:
    is_harmful = any(isinstance(cause, Buries) for cause in _causes(chance))
    return [((TURN,), [chance.ways[0]])] if is_harmful else []


def _emptying(chance: Chance, mined: MinedTable, dice: Dice) -> list[Hope]:
    _, way, *race = themes_of(chance)
    is_busy = len(sensible(chance.table)) > 1 and bool(race)
    percent = _PERCENT_TRIED[way] * mined.scarcity * (_TIMES_IF_BUSY if is_busy else 1)
    if chance.risks_a_lone_card():
        percent = 100  # these are the near twins of those where the space is wrong
    turns = [line for line in chance.lines if line[-1] == TURN]
    return [(chance.ways[0], turns[:3])] if dice.chance(percent) else []


def _leads(chance: Chance, line: Line, others: list[Line], seed: int) -> bool:
    """Whether `line` may clearly beat all the `others`, going by a few playouts."""
    hope, *rest = (chance.candidate(each) for each in (line, *others))
    trial, aim = Trial(chance.view, seed), _AIMED_LEAD * point(chance.view.rules)
    for worlds in _STAGES:
        trial.run([hope, *rest], worlds)
        leads = (other.loss_to(hope) for other in rest)
        if any(lead + _HOPE_ERRORS * error < aim for lead, error in leads):
            return False
    return True
