"""Ten minutes, by the player's own clock: how long their steps take, and so what fits."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from nerts_cli.training.focus import WEEK
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep

MINUTES = 10
_AIM_MS = MINUTES * 60_000 - 30_000  # a little short, since a step is never cut off
_ROUND_MS = 210_000  # one in ten takes half as long again
_FEWEST_CARDS = 4  # a shorter round shows nothing of the player
_PUZZLES = 3  # for which the round must leave time
_PUZZLES_A_LESSON = 3
# In simulated rounds, a Nerts card takes so many of the player's moves, and the first come free.
_MOVES_A_CARD, _FREE_CARDS = 4.7, 1.5


class Times(NamedTuple):
    seeing_ms: float
    puzzle_ms: float
    card_ms: float  # that each Nerts card adds to a round
    review_ms: float

    @staticmethod
    def of(past: Sequence[Workout], pace_ms: int) -> "Times":
        """The medians of the last week's workouts. With none, it goes by the pace of a move."""
        timed = [s for workout in past[:WEEK] for s in workout.steps if s.done and s.spent_ms]

        def usual(guess_ms: float, *kinds: StepKind) -> float:
            return median([_each_ms(step) for step in timed if step.kind in kinds] or [guess_ms])

        return Times(
            seeing_ms=usual(80_000, StepKind.SEEING),
            puzzle_ms=usual(40_000, StepKind.DAILY, StepKind.MISTAKES),
            card_ms=usual(_MOVES_A_CARD * pace_ms, StepKind.ROUND),
            review_ms=usual(30_000, StepKind.REVIEW),
        )

    @property
    def lesson_ms(self) -> float:
        return _PUZZLES_A_LESSON * self.puzzle_ms

    def cards(self, most: int, has_lesson: bool) -> int:
        """For each Nerts pile: fewer than the rules' `most`, if that round would be too long."""
        round_ms = min(_ROUND_MS, self._left_ms(has_lesson) - _PUZZLES * self.puzzle_ms)
        return min(most, max(_FEWEST_CARDS, round(round_ms / self.card_ms + _FREE_CARDS)))

    def round_ms(self, cards: int) -> float:
        return self.card_ms * max(cards - _FREE_CARDS, 1)

    def dailies(self, cards: int, has_lesson: bool) -> int:
        """How many fit. They have up to half of the time that is left for puzzles."""
        return max(0, int((self._left_ms(has_lesson) - self.round_ms(cards)) / 2 / self.puzzle_ms))

    def _left_ms(self, has_lesson: bool) -> float:
        """For the round and the puzzles."""
        return _AIM_MS - self.seeing_ms - self.review_ms - self.lesson_ms * has_lesson


def minutes(time_ms: float) -> int:
    return max(1, round(time_ms / 60_000))


def time_left_ms(steps: Sequence[WorkoutStep]) -> int:
    """For the puzzles that end a workout. Any other step that was not timed counts as planned."""
    untimed = (s for s in steps if not s.spent_ms and s.kind is not StepKind.MISTAKES)
    return _AIM_MS - sum(s.spent_ms for s in steps) - sum(60_000 * s.minutes for s in untimed)


def is_time_up(steps: Sequence[WorkoutStep]) -> bool:
    return sum(step.spent_ms for step in steps) >= _AIM_MS


def _each_ms(step: WorkoutStep) -> float:
    return step.spent_ms / max(step.cards - _FREE_CARDS, len(step.items), 1)
