"""How the workout went, and what has improved. What has not is left for `nerts stats`."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from nerts_cli.notation.words import counted, seconds
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.seeing.progress import SeeingProgress
from nerts_cli.training.stats import PlayedRound
from nerts_cli.training.workout.steps import StepKind, Workout

_USUAL_ROUNDS = 10
_QUICKER = 0.95  # of the time before, or less
_HIGHER = 5  # points of rating


class Gain(NamedTuple):
    """One row of the workout's closing summary."""

    name: str
    words: str


def in_seeing(workout: Workout, seeing: SeeingProgress) -> Iterator[Gain]:
    """Yields any gain in the pattern that was drilled. Others had too few answers to tell."""
    step = workout.step(StepKind.SEEING)
    for each in (each for each in seeing.patterns.values() if step and each.pattern == step.focus):
        before_ms, now_ms = workout.times_ms.get(each.pattern), each.drilled_ms
        if before_ms and now_ms and now_ms <= _QUICKER * before_ms:
            yield Gain(
                "Seeing", f"{each.label} in {seconds(now_ms)}, down from {seconds(before_ms)}"
            )
        elif not before_ms and each.is_met:
            yield Gain("Seeing", f"{each.label} in {seconds(now_ms)}, under its target")


def in_puzzles(workout: Workout, rating: int, outcomes: Mapping[str, Outcome]) -> Iterator[Gain]:
    right = sum(outcome.grade is Grade.SOLVED for outcome in outcomes.values())
    rise = f"; your rating is {rating}, up from {workout.rating}"
    if outcomes:
        words = f"you solved {right} of {len(outcomes)}"
        yield Gain("Puzzles", words + (rise if rating >= workout.rating + _HIGHER else ""))


def in_goal(workout: Workout) -> Iterator[Gain]:
    if (step := workout.step(StepKind.ROUND)) and step.goal and step.goal.met is not None:
        verb = "finished" if step.goal.met else "did not finish"
        yield Gain("Goal", f"you {verb} ahead of {step.goal.rival}")
        yield Gain("Handicap", step.why.rstrip("."))


def in_round(today: PlayedRound, earlier: Sequence[PlayedRound]) -> Iterator[Gain]:
    """Yields the gains of today's round against `earlier` rounds of its kind.

    A round played on hints shows nothing of the player, and yields none.
    """
    summary, review = today
    if summary.assisted:
        return
    usual = earlier[-_USUAL_ROUNDS:]
    if summary.won:
        yield Gain("Round", f"you won it{', and went out' * (summary.went_out == 0)}")
    if summary.live and usual:
        usual_ms, now_ms = median(s.player_pace_ms for s, _ in usual), summary.player_pace_ms
        if round(now_ms, -2) <= _QUICKER * round(usual_ms, -2):
            yield Gain("Pace", f"{seconds(now_ms)} a move, against your usual {seconds(usual_ms)}")
    if review and review.spaces_made == review.spaces_due > 1:
        yield Gain("Spaces", f"you made all {counted(review.spaces_made, 'space')} worth making")
