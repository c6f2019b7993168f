"""Grades any legal line in a judgement by its cards alone, so a verdict is instant and certain."""

from collections.abc import Sequence
from typing import NamedTuple

from nerts_cli.coach.steps import Source, practice_table, steps_of, view_after
from nerts_cli.engine.cards import builds_on
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of
from nerts_cli.training.puzzles.kinds import Judgement, Lesson
from nerts_cli.training.puzzles.pitfalls import (
    Dawdles,
    Line,
    Misses,
    Pitfall,
    TakesSpace,
    met,
    way_for_nerts,
)

# A line may move this many more cards between piles than the best one does.
SPARE_MOVES = 3


class Verdict(NamedTuple):
    line: Line  # as far as the move that settled it
    pitfall: Pitfall | None = None  # none if it solves the puzzle


def grade(puzzle: Judgement, line: Sequence[Move]) -> Verdict | None:
    """None while the puzzle is still open."""
    for length in range(1, len(line) + 1):
        so_far = tuple(line[:length])
        pitfall = _pitfall(puzzle, so_far)
        if pitfall or _makes_the_point(puzzle, so_far):
            return Verdict(so_far, pitfall)
    return None


def cause_of(puzzle: Judgement) -> Verdict | None:
    """What is wrong with making the space at once or, where the best line makes none, after it."""
    view, best = puzzle.view, tuple(filter(moved_card, puzzle.best))
    if puzzle.lesson is Lesson.EMPTY:
        return None
    if puzzle.lesson is Lesson.KEEP and (way := way_for_nerts(view_after(view, best))):
        return grade(puzzle, best + way)
    return grade(puzzle, way_for_nerts(view))


def _pitfall(puzzle: Judgement, line: Line) -> Pitfall | None:
    right = (puzzle.best, *(choice.line for choice in puzzle.choices if not choice.is_wrong))
    if any(each[: len(line)] == line for each in right):
        return None
    here = set(met(puzzle.view, line))
    measured = next((pitfall for pitfall in puzzle.pitfalls if pitfall in here), None)
    if measured:
        return measured
    # A retired puzzle may have a wrong plan whose pitfalls do not always lose.
    if any(choice.is_wrong and choice.line == line for choice in puzzle.choices):
        return Misses() if Misses() in here and puzzle.lesson is not Lesson.KEEP else Pitfall()
    if not moved_card(line[-1]):
        return None
    # No sensible line does either of these, so they were not measured.
    table = practice_table(view_after(puzzle.view, line[:-1]))
    layout, (step,) = table.seats[0].layout, steps_of(table, line[-1:])
    is_bridge = builds_on(step.card) & (layout.nerts | layout.bases)
    if step.source is Source.WASTE and step.fills_space and not is_bridge:
        return TakesSpace(step.card)
    return Dawdles() if _builds(line) > _builds(puzzle.best) + SPARE_MOVES else None


def _makes_the_point(puzzle: Judgement, line: Line) -> bool:
    card = moved_card(line[-1])
    if not card or card == puzzle.view.me.nerts_top:
        return True
    # Where the best line gives the space up for good, there is nothing left to decide.
    is_played = puzzle.lesson is Lesson.KEEP and puzzle.best and set(puzzle.best) <= set(line)
    return bool(is_played) and not way_for_nerts(view_after(puzzle.view, line))


def _builds(line: Line) -> int:
    return sum(place_of(move) != FOUNDATION for move in line)
