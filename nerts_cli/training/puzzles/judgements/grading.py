"""Grades any legal line in a judgement by its cards alone, so a verdict is instant and certain."""

from collections.abc import Sequence
from typing import NamedTuple

from nerts_cli.coach.plans import sensible
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, practice_table, steps_of, view_after
from nerts_cli.engine.cards import Card, builds_on
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of, to_foundation
from nerts_cli.engine.view import View
from nerts_cli.training.puzzles.kinds import Judgement, RightPlay
from nerts_cli.training.puzzles.wrong_moves import (
    Buries,
    Cause,
    Dawdles,
    Line,
    Misses,
    Spoils,
    TakesSpace,
    WrongMove,
    causes,
    way_for_nerts,
    wrong_moves_of,
)

# A line may move this many more cards between piles than the best one does.
SPARE_MOVES = 3
# Each move that does nothing costs about half a point. This many are pointed out, but forgiven.
IDLE_MOVES = 1


class Verdict(NamedTuple):
    """The result of an answer to a judgement: the moves that decided it, and what was wrong."""

    line: Line  # as far as the move that settled it
    wrong_move: WrongMove | None = None  # none if it solves the puzzle

    def cause(self, view: View) -> Cause | None:
        """The coach's fact that shows why the move was wrong, if there is one."""
        return causes(view, self.line).get(self.wrong_move) if self.wrong_move else None


def grade(puzzle: Judgement, line: Sequence[Move]) -> Verdict | None:
    """Returns the verdict on `line`, or None if these moves do not yet decide the puzzle."""
    for length in range(1, len(line) + 1):
        so_far = tuple(line[:length])
        wrong_move = _wrong_move(puzzle, so_far)
        if wrong_move or _makes_the_point(puzzle, so_far):
            return Verdict(so_far, wrong_move)
    return None


def verdict_on_space(puzzle: Judgement) -> Verdict | None:
    """The verdict on making the space, in a puzzle where that is not the first thing to do.

    The space is made at once or, where the best line makes none, after that line if it can be.
    """
    view, best = puzzle.view, tuple(filter(moved_card, puzzle.best))
    if puzzle.lesson is RightPlay.EMPTY:
        return None
    if puzzle.lesson is RightPlay.KEEP and (way := way_for_nerts(view_after(view, best))):
        return grade(puzzle, best + way)
    return grade(puzzle, way_for_nerts(view))


def spare_cards(puzzle: Judgement, line: Line) -> list[Card]:
    """The cards that `line` builds to no purpose, where the best line does not."""
    spare, steps = [], steps_of(practice_table(puzzle.view), line)
    for number, move in enumerate(line):
        view, card = view_after(puzzle.view, line[:number]), moved_card(move)
        if move in puzzle.best or not card or place_of(move) == FOUNDATION:
            continue
        can_pay = view.me.nerts[1:] and to_foundation(card) not in line
        leads = can_pay and Situation(view).follower(card)
        is_bridge = any(step.onto == card for step in steps)
        if _is_idle(view, move) or (card == view.me.waste_top and not (leads or is_bridge)):
            spare.append(card)
    return spare


def _wrong_move(puzzle: Judgement, line: Line) -> WrongMove | None:
    """What is wrong with the last move of `line`, if anything."""
    right = (puzzle.best, *(choice.line for choice in puzzle.choices if not choice.is_wrong))
    if any(each[: len(line)] == line for each in right):
        return None
    here = set(wrong_moves_of(puzzle.view, line))
    before = view_after(puzzle.view, line[:-1])
    if measured := [wrong_move for wrong_move in puzzle.wrong_moves if wrong_move in here]:
        shown = causes(puzzle.view, line)
        return max(
            measured, key=lambda wrong_move: _clarity(puzzle, wrong_move, wrong_move in shown)
        )
    # A retired puzzle may have a wrong plan that meets none of its stored wrong moves.
    if any(choice.is_wrong and choice.line == line for choice in puzzle.choices):
        return Misses() if Misses() in here and puzzle.lesson is not RightPlay.KEEP else WrongMove()
    if not moved_card(line[-1]):
        return None
    # No sensible line does any of these, so they were not measured.
    table = practice_table(before)
    layout, (step,) = table.seats[0].layout, steps_of(table, line[-1:])
    is_bridge = builds_on(step.card) & (layout.nerts | layout.bases)
    if step.source is Source.WASTE and step.fills_space and not is_bridge:
        return TakesSpace(step.card)
    if _is_idle(before, line[-1]) and step.onto & table.foundations.wanted:
        return Buries(step.onto)
    is_long = _builds(line) > _builds(puzzle.best) + SPARE_MOVES
    return Dawdles() if is_long or _idle_moves(puzzle.view, line) > IDLE_MOVES else None


def _clarity(puzzle: Judgement, wrong_move: WrongMove, shows: bool) -> tuple[bool, ...]:
    """Ranks wrong moves, so that the clearest is the one named.

    Missing or spoiling the space comes first, then a cause that shows on the table, then a card
    that the best line moves.
    """
    is_lapse = isinstance(wrong_move, Misses | Spoils)
    return is_lapse, shows, wrong_move.card in map(moved_card, puzzle.best)


def _idle_moves(view: View, line: Line) -> int:
    """Counts the idle moves in `line`. Building again with a card moved idly counts too."""
    idle: list[Card] = []
    for number, move in enumerate(line):
        is_again = moved_card(move) in idle and place_of(move) != FOUNDATION
        if is_again or _is_idle(view_after(view, line[:number]), move):
            idle.append(moved_card(move))
    return len(idle)


def _is_idle(view: View, move: Move) -> bool:
    """Whether `move` shifts cards between piles, and brings nothing nearer."""
    table = practice_table(view)
    if not moved_card(move) & table.seats[0].layout.built or move in sensible(table):
        return False
    return not 0 < len(way_for_nerts(view_after(view, [move]))) < len(way_for_nerts(view))


def _makes_the_point(puzzle: Judgement, line: Line) -> bool:
    """Whether `line` has gone far enough to answer the puzzle."""
    card = moved_card(line[-1])
    if not card or card == puzzle.view.me.nerts_top:
        return True
    # Where the best line gives the space up for good, there is nothing left to decide.
    is_played = puzzle.lesson is RightPlay.KEEP and puzzle.best and set(puzzle.best) <= set(line)
    return bool(is_played) and not way_for_nerts(view_after(puzzle.view, line))


def _builds(line: Line) -> int:
    return sum(place_of(move) != FOUNDATION for move in line)
