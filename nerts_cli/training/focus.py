"""Nothing is the focus of more than three workouts in seven, so the next thing gets its turn."""

from collections import Counter
from collections.abc import Sequence

from nerts_cli.training.workout.steps import StepKind, Workout

ROUNDS = 5  # the latest, which show what costs most
LONGEST_FOCUS = 3
WEEK = 7


def times_focused(past: Sequence[Workout], kind: StepKind) -> Counter[str]:
    """In the six such steps that make a week with the next. `past` has the newest first."""
    steps = [step for workout in past if (step := workout.step(kind)) and step.done]
    return Counter(step.focus for step in steps[: WEEK - 1] if step.focus)
