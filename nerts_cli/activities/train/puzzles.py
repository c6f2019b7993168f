"""The puzzles that end the workout. They go on until its ten minutes are up."""

from collections.abc import Iterator
from datetime import timedelta

from nerts_cli.activities.puzzle.mistakes import MixedSeries
from nerts_cli.activities.train.round import rules_of
from nerts_cli.store.progress import outcomes_since
from nerts_cli.store.reviews.mistakes import load_mistake
from nerts_cli.training.drill import under_rules
from nerts_cli.training.mistakes import Mistake
from nerts_cli.training.puzzles import Puzzle, shipped
from nerts_cli.training.workout.steps import Workout, WorkoutStep
from nerts_cli.training.workout.timing import time_left_ms
from nerts_cli.ui.activity import Context


class WorkoutPuzzles(MixedSeries):
    """The series of the workout's last step."""

    def __init__(self, context: Context, workout: Workout, step: WorkoutStep) -> None:
        """Opens the step's puzzles, less those finished since the workout was planned."""
        earlier = outcomes_since(context.store, step.items, workout.planned)
        self._earlier = [name for name, outcome in earlier.items() if outcome.finished]
        self._names = [name for name in step.items if name not in self._earlier]
        self._left = timedelta(milliseconds=time_left_ms(workout.offered(context.on_screen)))
        self._ran_out = False
        super().__init__(context, "train", self._serve())

    @property
    def answered(self) -> tuple[str, ...]:
        return *self._earlier, *(name for name, each in self.outcomes.items() if each.finished)

    @property
    def finished(self) -> bool:
        return self._ran_out and bool(self.answered or not self.number)

    def title(self, puzzle: Puzzle) -> tuple[str, ...]:
        source = ": from your game" if isinstance(puzzle, Mistake) else ""
        return self.titled(f"puzzle {len(self._earlier) + self.number}{source}", puzzle)

    def onward(self, puzzle: Puzzle) -> str:
        return "go on"

    def _serve(self) -> Iterator[Puzzle]:
        context, begun, rules = self.context, self.context.now(), rules_of(self.context)
        for name in self._names:
            spent = context.now() - begun
            # Another is asked if at least half of it would fit.
            if self.answered and spent + spent / max(self.number, 1) / 2 > self._left:
                break
            is_shipped = name in shipped().entries
            if puzzle := shipped().find(name) if is_shipped else load_mistake(self.store, name):
                yield under_rules(rules, puzzle) or puzzle
        self._ran_out = True
