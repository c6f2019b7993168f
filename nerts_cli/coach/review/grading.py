"""What each decision cost. One set of worlds picks the better plan, and another measures it.

The best of several noisy values is too high, so the first set's figures are never reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from nerts_cli.coach.plans import Plan, habit_move
from nerts_cli.coach.review.questions import Question
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.weighing import LEAST_WORLDS, Gap, Thinking, leader, play_out, point
from nerts_cli.engine import COMPILED
from nerts_cli.engine.dice import subseed
from nerts_cli.engine.trial import Trial

_PILOT_SEED, _SCREENING_SEED, _MEASURING_SEED = 0, 1, 2
# The budget is for playouts in which the whole table spends the time of this many card moves.
_USUAL_LENGTH_MOVES = 120
_MOST_PILOTS = 40
_PILOT_WORLDS = 4 if COMPILED else 1
_SCREENING_SHARE = 0.33  # of the playouts
# More worlds than these would settle nothing that matters.
_MOST_SCREENING_WORLDS = 600
_MOST_MEASURING_WORLDS = 3000
# Rare, large swings make the error of fewer worlds than this too small, so it is widened.
_TRUSTED_WORLDS = 100
# A plan that led by this many points may become a finding, and gets this many times the worlds.
_PROMISING_POINTS = 0.3
_PROMISING_WEIGHT = 2


@dataclass(frozen=True)
class Graded:
    question: Question
    played: Plan
    better: Plan | None  # none where nothing beat what was played
    gap: Gap  # below zero where the fresh worlds preferred what was played


def grade(questions: Sequence[Question], playouts: int) -> Thinking[list[Graded]]:
    playouts = yield from _affordable(questions, playouts)
    plans = sum(len(question.plans) for question in questions)
    worlds = _within(_SCREENING_SHARE * playouts / max(plans, 1), _MOST_SCREENING_WORLDS)
    playouts -= worlds * plans
    screened = []
    for question in questions:
        suspect = yield from _screen(question, worlds)
        if earlier := _a_moment_earlier(suspect):
            # A rival's last move may have come too late to act on: the kinder table counts.
            second = yield from _screen(earlier, worlds)
            suspect = min(suspect, second, key=lambda each: (bool(each.better), each.gap.loss))
            playouts -= worlds * len(earlier.plans)
        screened.append(suspect)

    share = playouts / max(2 * sum(map(_weight, screened)), 1)
    grades = []
    for suspect in screened:
        worlds = _within(share * _weight(suspect), _MOST_MEASURING_WORLDS)
        grades.append((yield from _measure(suspect, worlds)))
    return grades


def _affordable(questions: Sequence[Question], playouts: int) -> Thinking[int]:
    """Fewer playouts where a few trial ones run long, as at a table that is nearly jammed.

    `play_out` bounds the work too, but alone it would leave a long round five times as slow.
    """
    lengths: list[float] = []
    for question in questions[:: 1 + len(questions) // _MOST_PILOTS]:
        trial = _trial(question, _PILOT_SEED)
        moves_a_ms = sum(1 / hand.pace_ms for hand in question.moment.view.hands)
        for _ in range(_PILOT_WORLDS):
            trial.next_world()
            trial.play(question.candidate(question.plans[0]))
            lengths.append(float(trial.playout.now_ms()) * moves_a_ms)
        yield
    return round(playouts / max(fmean(lengths or [0]) / _USUAL_LENGTH_MOVES, 1))


def _screen(question: Question, worlds: int) -> Thinking[Graded]:
    view, plans = question.moment.view, question.plans
    candidates = [question.candidate(plan) for plan in plans]
    yield from play_out(_trial(question, _SCREENING_SEED), candidates, worlds)

    tried = dict(zip(plans, candidates, strict=True))
    played = plans[candidates.index(leader(candidates[: len(question.played)]))]
    gaps = {plan: Gap.of(tried[played], tried[plan]) for plan in question.others}
    habit = habit_move(view)

    def lead(plan: Plan) -> float:
        """As in a hint, the best style's move has the benefit of one error's doubt."""
        doubt = (plan.moves[0] == habit) - (played.moves[0] == habit)
        return gaps[plan].loss + doubt * gaps[plan].error

    better = max(question.others, key=lead)
    if lead(better) <= 0:
        return Graded(question, played, None, Gap(0.0, 0.0))
    return Graded(question, played, better, gaps[better])


def _a_moment_earlier(suspect: Graded) -> Question | None:
    """The same two plans on the table as it was just before, if that differs and allows both."""
    question, moment = suspect.question, suspect.question.moment
    if suspect.better is None or moment.earlier == moment.view:
        return None
    if not all(is_open(moment.earlier, plan.moves) for plan in (suspect.played, suspect.better)):
        return None
    then = replace(moment, view=moment.earlier)
    return replace(question, moment=then, played=(suspect.played,), others=(suspect.better,))


def _measure(suspect: Graded, worlds: int) -> Thinking[Graded]:
    if suspect.better is None:
        return suspect
    question = suspect.question
    played, better = question.candidate(suspect.played), question.candidate(suspect.better)
    yield from play_out(_trial(question, _MEASURING_SEED), [played, better], worlds)
    loss, error = played.loss_to(better)
    return replace(suspect, gap=Gap(loss, error * max(1, _TRUSTED_WORLDS / played.worlds) ** 0.5))


def _weight(suspect: Graded) -> int:
    if suspect.better is None:
        return 0
    promising = suspect.gap.loss > _PROMISING_POINTS * point(suspect.question.moment.view.rules)
    return _PROMISING_WEIGHT if promising else 1


def _trial(question: Question, seed: int) -> Trial:
    return Trial(question.moment.view, subseed(seed, question.step))


def _within(worlds: float, most: int) -> int:
    return max(LEAST_WORLDS, min(int(worlds), most))
