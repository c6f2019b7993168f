"""Measures a chance, makes a judgement of it, and checks that its answer holds."""

from collections.abc import Sequence
from dataclasses import replace

from nerts_cli.coach.facts import shown_by_rivals
from nerts_cli.coach.plans import left_alone_ms, plan_of, sensible
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, point
from nerts_cli.engine.dice import subseed
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.trial import Candidate
from nerts_cli.engine.view import View
from nerts_cli.training.mining.answers import CLOSE, LEAST_WRONG, MeasuredAnswer
from nerts_cli.training.mining.chances import Chance, is_forced
from nerts_cli.training.mining.measuring import measure_against, measure_lines
from nerts_cli.training.mining.rejecting import LEAST_LEAD, REASONS_TO_REJECT
from nerts_cli.training.mining.rounds import id_of
from nerts_cli.training.puzzles import Choice, Judgement, PuzzleKind
from nerts_cli.training.puzzles.judgements.grading import grade
from nerts_cli.training.puzzles.wrong_moves import Line

LEAST_ERRORS = 4
MOST_CHOICES = 4
_CHOICE_WORLDS = 2000
_SECOND_OPINION_WORLDS = 800

_BASE_RATING = 1050
_FOR_EACH_EXTRA_MOVE = 150
_FOR_EACH_OTHER_START = 70
_FOR_EACH_RIVAL = 30
_BASE_RATING_OF_ONE_MOVE = 620
_FOR_EACH_FORCED_MOVE = 50


def confirm(view: View, seed: int) -> Judgement:
    """Makes the judgement for a position. It comes back retired if it fails any check."""
    name = id_of(PuzzleKind.JUDGEMENT, view)
    seed = subseed(seed, seed_of(name))
    chance = Chance(view)
    answer = MeasuredAnswer(chance, measure_lines(chance, seed), seed + 1)
    puzzle = Judgement(
        id=name,
        themes=themes_of(chance),
        rating=rating_of(chance),
        view=view,
        best=tuple(move for move in answer.best if move != TURN),
        lesson=answer.lesson,
        wrong_moves=answer.wrong_moves,
        choices=measure_choices(view, _choices(answer), seed + 2),
    )
    is_rejected = any(rejects(puzzle, answer) for rejects in REASONS_TO_REJECT)
    return replace(puzzle, retired=is_rejected or not _holds(puzzle, answer, seed + 3))


def measure_choices(
    view: View, choices: Sequence[Choice], seed: int, worlds: int = _CHOICE_WORLDS
) -> tuple[Choice, ...]:
    """Measures what each choice loses against the one that has the least loss so far."""
    right = min(choices, key=lambda choice: choice.loss)
    wrong = [choice for choice in choices if choice is not right]
    best, *others = (Candidate(c.plan, c.left_alone, left_alone_ms(view)) for c in (right, *wrong))
    gaps = dict(zip(wrong, measure_against(view, best, others, seed, worlds, "sharp"), strict=True))
    unit, gaps[right] = point(view.rules), Gap(0, 0)
    digits = 4 if view.rules.first_out else 2
    # However sure a loss is, a plan that is as good as the best must not be marked wrong.
    losses = {choice: gap.loss if gap.loss > CLOSE else 0.0 for choice, gap in gaps.items()}
    return tuple(
        replace(
            choice,
            loss=round(losses[choice] * unit, digits),
            error=round(gaps[choice].error * unit, digits + 1),
        )
        for choice in choices
    )


def seed_of(name: str) -> int:
    return int(name, 36)


def themes_of(chance: Chance) -> tuple[Theme, ...]:
    """A judgement's themes. They follow from the cards that show, and not from the answer."""
    view, layout = chance.view, chance.table.seats[0].layout
    way = plan_of(view, chance.ways[0]).way
    ready = layout.exposed() & chance.table.foundations.wanted
    is_shown = ready & shown_by_rivals(view)
    return Theme.KEEP_PILES, *([way] if way else []), *([Theme.RACE] if is_shown else [])


def rating_of(chance: Chance) -> int:
    """A judgement's rating. Like the themes, it follows from the cards and not from the answer."""
    extra_moves, for_rivals = len(chance.ways[0]) - 2, _FOR_EACH_RIVAL * len(chance.view.rivals)
    if is_forced(chance.view):
        return _BASE_RATING_OF_ONE_MOVE + _FOR_EACH_FORCED_MOVE * extra_moves + for_rivals
    for_starts = _FOR_EACH_OTHER_START * (len(sensible(chance.table)) - 1)
    return _BASE_RATING + _FOR_EACH_EXTRA_MOVE * extra_moves + for_starts + for_rivals


def _choice(answer: MeasuredAnswer, line: Line) -> Choice:
    moves = line[:-1] if line[-1] == TURN and line[1:] else line
    left_alone = answer.chance.candidate(line).left_alone
    return Choice(moves, float(line != answer.best), 0, line[-1] != TURN, left_alone)


def _choices(answer: MeasuredAnswer) -> list[Choice]:
    """The best line, turning, and the shortest ways to go wrong."""
    ways = [*answer.chance.ways[:1], (TURN,), *sorted(answer.gaps, key=len)]
    lines = {answer.best[0]: answer.best}
    for line in ways:
        is_clear = answer.gaps[line].is_clear(LEAST_LEAD + CLOSE, LEAST_ERRORS)
        if line not in answer.solving and (is_clear or line in ways[:2]):
            lines.setdefault(line[0], line)
    return [_choice(answer, line) for line in lines.values()][:MOST_CHOICES]


def _holds(puzzle: Judgement, answer: MeasuredAnswer, seed: int) -> bool:
    """Whether the best line still leads in fresh playouts, and without expert play afterwards."""
    view, unit = puzzle.view, point(puzzle.view.rules)
    _, *wrong = sorted(puzzle.choices, key=lambda choice: choice.loss)
    # One standard error is added as a margin, so that another measurement would agree.
    gaps = [Gap(choice.loss / unit, choice.error / unit) for choice in wrong]
    if not gaps or not all(gap.is_clear(LEAST_LEAD + gap.error, LEAST_ERRORS) for gap in gaps):
        return False
    chance, worlds = answer.chance, _SECOND_OPINION_WORLDS
    others = [Candidate(c.plan, c.left_alone, left_alone_ms(view)) for c in wrong]
    gaps = measure_against(view, chance.candidate(answer.best), others, seed, worlds, "steady")
    return all(gap.loss > 0 for gap in gaps) and not _has_a_better_start(puzzle, answer, seed + 2)


def _has_a_better_start(puzzle: Judgement, answer: MeasuredAnswer, seed: int) -> bool:
    """Whether a first move, played on from freely, does too well for the puzzle's answer.

    A whole line is played out as it stands, but one move leaves the player free to answer a rival.
    """
    chance, view = answer.chance, puzzle.view
    starts = sensible(chance.table)
    best, others = chance.candidate(answer.best), [Candidate([move]) for move in starts]
    gaps = measure_against(view, best, others, seed, _SECOND_OPINION_WORLDS, "sharp")
    for move, gap in zip(starts, gaps, strict=True):
        verdict = grade(puzzle, [move])
        is_wrong = verdict and verdict.wrong_move
        if gap.loss < CLOSE if is_wrong else Gap(-gap.loss, gap.error).is_clear(LEAST_WRONG):
            return True
    return False
