"""What makes a measured judgement unfit for use."""

from collections.abc import Callable, Hashable, Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import habit_move, plan_of, sensible
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import view_after
from nerts_cli.engine.cards import NO_CARD
from nerts_cli.engine.moves import TURN, WAIT, Move, moved_card
from nerts_cli.engine.view import View
from nerts_cli.training.mining.answers import CLOSE, TOLERANCE, MeasuredAnswer
from nerts_cli.training.mining.chances import Chance
from nerts_cli.training.mining.measuring import MOST_LINES
from nerts_cli.training.puzzles import Judgement, RightPlay
from nerts_cli.training.puzzles.judgements.grading import grade, verdict_on_space
from nerts_cli.training.puzzles.wrong_moves import (
    Detour,
    Empties,
    Line,
    Opens,
    Passes,
    points_passed,
    race_for,
    way_for_nerts,
)

LEAST_LEAD = 0.75  # points
_LONGEST_BEST = 5


def _is_unwieldy(puzzle: Judgement, answer: MeasuredAnswer) -> bool:
    too_long = len(answer.chance.lines) > MOST_LINES or len(puzzle.best) > _LONGEST_BEST
    is_over = not all(rival.nerts for rival in puzzle.view.rivals)
    return too_long or is_over or not answer.chance.is_a_question()


def _passes_a_poor_line(puzzle: Judgement, answer: MeasuredAnswer) -> bool:
    gaps = answer.gaps
    return gaps[answer.best].loss > CLOSE or gaps[answer.solving[-1]].loss > TOLERANCE


def _has_two_lessons(puzzle: Judgement, answer: MeasuredAnswer) -> bool:
    """Whether some line that solves it teaches another lesson than the best line does."""
    if puzzle.lesson is RightPlay.ORDER and any(x[0] != puzzle.best[0] for x in answer.solving):
        return True
    if puzzle.lesson is RightPlay.KEEP:
        return any(line[-1] != TURN for line in answer.solving)
    if not all(map(answer.chance.makes_space, answer.solving)):
        return True
    declines = (gap for line, gap in answer.gaps.items() if line[-1] == TURN)
    return puzzle.lesson is RightPlay.EMPTY and (
        answer.best not in answer.chance.ways or any(gap.loss < LEAST_LEAD for gap in declines)
    )


def _is_wrong_without_cause(puzzle: Judgement) -> bool:
    """Whether a card move is marked wrong with no cause that shows, except a needless build."""
    chance = Chance(puzzle.view)
    needed = {move for way in chance.ways for move in way}
    for line, wrong_move in filter(None, (grade(puzzle, line) for line in chance.lines)):
        if not wrong_move or line[-1] == TURN:
            continue
        before = view_after(puzzle.view, line[:-1])
        match wrong_move:
            case Detour():
                shows = chance.steps(line)[-1].builds_waste and line[-1] not in needed
            case Passes(card):
                shows = bool(race_for(before, card))
            case Empties():
                shows = False
            case _:
                shows = True
        if not shows:
            return True
    return False


def _has_no_plain_cause(puzzle: Judgement, answer: MeasuredAnswer) -> bool:
    """Whether the lesson is not `empty`, yet no card shows why the quickest space is wrong."""
    view = puzzle.view
    if puzzle.lesson is RightPlay.EMPTY:
        return False
    verdict = verdict_on_space(puzzle)
    if not (cause := verdict.cause(view) if verdict else None):
        return True
    return puzzle.lesson is RightPlay.ORDER and cause.card != moved_card(puzzle.best[0])


def _turns_past_a_point(puzzle: Judgement) -> bool:
    """Whether the best line turns while a card could go up, which no explanation would justify."""
    return grade(puzzle, puzzle.best) is None and bool(points_passed(puzzle.view, puzzle.best))


def lines_by_the_rules(view: View, line: Line = ()) -> Iterator[Line]:
    """Every way to follow the guide, as far as the Nerts card or a pause."""
    here = Situation(view_after(view, line))
    advised = habit_move(here.view, "guide")
    if moved_card(advised) in (NO_CARD, view.me.nerts_top):
        yield (*line, advised)
        return
    for move in sensible(here.table):
        if move == advised or _rule_of(here, move) == _rule_of(here, advised):
            yield from lines_by_the_rules(view, (*line, move))


def _rule_of(here: Situation, move: Move) -> Hashable:
    """The guide's rule for a move.

    It is the same for two that the guide does not choose between.
    """
    plan = plan_of(here.view, [move])
    (step,) = plan.steps
    if here.race(step):
        return facts.Race
    is_barred = any(
        isinstance(flaw, facts.Pointless)
        or (isinstance(flaw, facts.Covers) and flaw.card & here.layout.bases)
        for flaw in flaws(here, plan)
    )
    return is_barred, step.scores, step.empties, step.splits, step.fills_space


def _defies_the_rules(puzzle: Judgement) -> bool:
    """Whether following the guide can fail the puzzle, or a line fails for helping a rival."""
    verdicts = (grade(puzzle, line) for line in lines_by_the_rules(puzzle.view))
    fails = any(not each or each.wrong_move or each.line[-1] == WAIT for each in verdicts)
    return fails or any(isinstance(wrong_move, Opens) for wrong_move in puzzle.wrong_moves)


def _turns_blind(puzzle: Judgement, answer: MeasuredAnswer) -> bool:
    """Whether the best line ends by turning past a waste card that nobody has seen."""
    later = view_after(puzzle.view, puzzle.best)
    is_hidden = later.me.waste and not later.me.waste_top
    return puzzle.lesson is RightPlay.KEEP and bool(is_hidden and way_for_nerts(later))


def looks_unfair(puzzle: Judgement) -> bool:
    """Whether a player would have cause to dispute a verdict. It needs no playouts."""
    tests = (_defies_the_rules, _is_wrong_without_cause, _turns_past_a_point)
    return any(test(puzzle) for test in tests)


REASONS_TO_REJECT: tuple[Callable[[Judgement, MeasuredAnswer], bool], ...] = (
    _is_unwieldy,
    _passes_a_poor_line,
    _has_two_lessons,
    _turns_blind,
    lambda puzzle, _: looks_unfair(puzzle),
    _has_no_plain_cause,
)
