"""How long each step takes this player, and so what fits in a workout's ten minutes."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from nerts_cli.training.lookback import WEEK
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep

WORKOUT_MINUTES = 10
_TARGET_MS = WORKOUT_MINUTES * 60_000 - 30_000  # a little short, since a step is never cut off
_MOVES_A_ROUND = 46  # of the player's, in simulated rounds of four
_LONG_ROUND = 1.3  # one round in ten lasts this many times as long as a usual round
_PUZZLES_A_LESSON = 3


class StepTimes(NamedTuple):
    """How long each kind of step usually takes this player."""

    seeing_ms: float
    puzzle_ms: float
    round_ms: float
    review_ms: float

    @staticmethod
    def of(past: Sequence[Workout], pace_ms: int) -> "StepTimes":
        """Takes the medians of the last week's workouts.

        With none it guesses, using `pace_ms` for the round.
        """
        timed = [s for workout in past[:WEEK] for s in workout.steps if s.done and s.spent_ms]

        def usual(guess_ms: float, *kinds: StepKind) -> float:
            each_ms = [s.spent_ms / max(len(s.items), 1) for s in timed if s.kind in kinds]
            return median(each_ms or [guess_ms])

        return StepTimes(
            seeing_ms=usual(80_000, StepKind.SEEING),
            puzzle_ms=usual(40_000, StepKind.DAILY, StepKind.PRACTICE),
            round_ms=usual(_MOVES_A_ROUND * pace_ms, StepKind.ROUND),
            review_ms=usual(30_000, StepKind.REVIEW),
        )

    @property
    def lesson_ms(self) -> float:
        return _PUZZLES_A_LESSON * self.puzzle_ms

    @property
    def spare_ms(self) -> float:
        """The time free for dailies and a lesson, after the drill, a long round and its review."""
        return _TARGET_MS - self.seeing_ms - self.review_ms - _LONG_ROUND * self.round_ms

    def dailies(self, has_lesson: bool) -> int:
        """How many daily puzzles fit. They get up to half of the time that is left for puzzles."""
        spare_ms = self.spare_ms - self.lesson_ms * has_lesson
        left_ms = spare_ms + (_LONG_ROUND - 1) * self.round_ms
        return max(0, int(min(spare_ms, left_ms / 2) / self.puzzle_ms))


def whole_minutes(time_ms: float) -> int:
    return max(1, round(time_ms / 60_000))


def time_left_ms(steps: Sequence[WorkoutStep]) -> int:
    """The time left for the closing puzzles.

    Any other step that was not timed counts as planned.
    """
    untimed = (s for s in steps if not s.spent_ms and s.kind is not StepKind.PRACTICE)
    return _TARGET_MS - sum(s.spent_ms for s in steps) - sum(60_000 * s.minutes for s in untimed)


def is_time_up(steps: Sequence[WorkoutStep]) -> bool:
    """Whether the time is used up, or so nearly that one hard puzzle would overrun it."""
    return sum(step.spent_ms for step in steps) >= _TARGET_MS - 60_000
