"""A day's workout: its steps, and which are done."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import NamedTuple

from nerts_cli.training.lookback import LONGEST_FOCUS, WEEK


class StepKind(StrEnum):
    """The kinds of step. The values are stored, and are those of `nerts train --json`."""

    LESSONS = "lessons"
    SEEING = "seeing"
    DAILY = "daily"
    PRACTICE = "mistakes"  # the puzzles that close the workout
    ROUND = "round"
    REVIEW = "review"


class Aids(IntEnum):
    """The help that the screen gives in the round.

    Each level includes those below it. The numbers are stored.
    """

    NONE = 0
    SORTING = 1
    MARKS = 2


class Goal(NamedTuple):
    """The round's goal: to finish ahead of one rival, whose handicap makes that about even."""

    rival: str
    extra: int  # Nerts cards that they need, even if no pile could hold them
    aids: Aids
    met: bool | None = None  # once it has been played without help


class WorkoutStep(NamedTuple):
    """One step of a workout: what it is, why it is there, and whether it is done."""

    kind: StepKind
    name: str
    why: str
    minutes: int
    focus: str | None = None  # a theme, or a pattern of seeing
    items: tuple[str, ...] = ()  # the ids of its puzzles, or the name of its drill or lesson
    done: bool = False
    cards: int = 0  # in the player's Nerts pile; set only on the round's step
    spent_ms: int = 0  # by the player's clock
    # These three are also set only on the round's step.
    rules: str = ""  # the name of the rules
    with_deck: bool = False
    goal: Goal | None = None  # only once the player has real people to catch


class Workout(NamedTuple):
    """One day's workout, with the player's figures as it began."""

    planned: datetime  # in the player's time zone, whose date is the workout's
    steps: tuple[WorkoutStep, ...]
    seed: int  # of its round, which leaving and coming back cannot change
    rating: int  # as the workout began
    times_ms: Mapping[str, int]  # each pattern's time in the drills, as the workout began

    @property
    def is_for_newcomer(self) -> bool:
        return self.steps[0].kind is StepKind.LESSONS

    @property
    def is_begun(self) -> bool:
        return any(step.done for step in self.steps)

    def step(self, kind: StepKind) -> WorkoutStep | None:
        return next((step for step in self.steps if step.kind is kind), None)

    def offered(self, has_clock: bool) -> list[WorkoutStep]:
        """The steps that can be done.

        The drill needs a clock, and a round with real cards leaves no moves to review.
        """
        lacks = {
            StepKind.SEEING: not has_clock,
            StepKind.REVIEW: any(step.with_deck for step in self.steps),
        }
        return [step for step in self.steps if not lacks.get(step.kind)]

    def left(self, has_clock: bool) -> list[WorkoutStep]:
        return [step for step in self.offered(has_clock) if not step.done]

    def with_step(self, changed: WorkoutStep) -> "Workout":
        steps = (changed if step.kind is changed.kind else step for step in self.steps)
        return self._replace(steps=tuple(steps))

    def with_done(self, kind: StepKind) -> "Workout":
        step = self.step(kind)
        return self.with_step(step._replace(done=True)) if step else self


def times_focused(past: Sequence[Workout], kind: StepKind) -> Counter[str]:
    """Counts each focus of that step in the last six workouts, which make a week with the next.

    `past` has the newest first.
    """
    steps = [step for workout in past if workout.is_begun and (step := workout.step(kind))]
    return Counter(step.focus for step in steps[: WEEK - 1] if step.focus)


def resting(past: Sequence[Workout]) -> set[str]:
    """The themes that have had their turn, and so cannot be the focus of the next workout."""
    turns = times_focused(past, StepKind.ROUND)
    return {theme for theme in turns if turns[theme] >= LONGEST_FOCUS}
