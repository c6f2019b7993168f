"""Nothing is the focus of more than three workouts in seven, so the next thing gets its turn."""

from collections import Counter
from collections.abc import Sequence

from nerts_cli.training.workout.steps import StepKind, Workout

ROUNDS = 5  # the latest, which show what costs most
LONGEST_FOCUS = 3
WEEK = 7


def times_focused(past: Sequence[Workout], kind: StepKind) -> Counter[str]:
    """Of that step, in the six workouts that make a week with the next. The newest is first."""
    steps = [step for workout in past if workout.is_begun and (step := workout.step(kind))]
    return Counter(step.focus for step in steps[: WEEK - 1] if step.focus)
