"""A stand-in for the person who does each day's workout, through the real activity."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from unittest.mock import patch

from nerts_cli.app.activity import Context
from nerts_cli.app.game.activity import GameActivity
from nerts_cli.app.lessons import Course
from nerts_cli.app.puzzles.series import Series
from nerts_cli.app.seeing.drill import Drilling
from nerts_cli.app.stack import Stack
from nerts_cli.app.workout.activity import WorkoutActivity
from nerts_cli.coach.patterns import plays_in
from nerts_cli.engine.moves import duration_ms
from nerts_cli.engine.table import Table
from nerts_cli.notation.commands import format_move, format_plan
from nerts_cli.store import schema
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from nerts_cli.training.mistakes import Mistake
from tests.app.contexts import Clock, answer
from tests.benchmarks.seer import Seer
from tests.benchmarks.simulated_player import SimulatedPlayer


@dataclass
class Trainee:
    """Plays rounds in `style`, sees as `seer` does, and solves a share of the puzzles."""

    style: str = "guide"
    seer: Seer = field(default_factory=lambda: Seer(Random(0)))
    solves: float = 0.7
    settings: Settings = field(default_factory=Settings)
    on_screen: bool = True
    clock: Clock = field(default_factory=lambda: Clock(30))
    watch: object = lambda activity: None  # called with each screen that is to be read

    @contextmanager
    def visit(self):
        """A context at the trainee's own date, at which games are stored too."""
        with (
            open_store() as store,
            patch("nerts_cli.store.saving.now", lambda: schema.stamp(self.clock())),
        ):
            yield Context(store, self.settings, self.on_screen, self.clock, self.seer.random)

    def next_day(self):
        self.clock.now += timedelta(days=1)

    def train(self, steps=9):
        """Does so many steps of today's workout. Returns the workout, and its last page."""
        with self.visit() as context:
            stack = Stack(WorkoutActivity(context))
            stack.tick(0)
            for _ in range(steps):
                if not stack.done:
                    self.do_step(stack)
            stack.close()
            return stack.first.workout, stack.first.farewell()

    def do_step(self, stack):
        if isinstance(stack.top, WorkoutActivity):
            self._type(stack, "")
        step = stack.top
        if isinstance(step, Drilling):
            self.watch(stack.top)
            self.seer.sit(step)
            stack.tick(step.now_ms)
        while stack.top is step and not step.done:
            if isinstance(step, GameActivity) and step.view():
                self._move(stack, step)
            else:
                self._type(stack, self._line(step))

    def _line(self, step):
        if not (view := step.view()):
            return ""
        if isinstance(step, Course):
            return format_move(step.attempt.right_moves[0], view.me)
        assert isinstance(step, Series)
        puzzle = step.question.puzzle
        if view != puzzle.view or self.seer.random.random() >= self.solves:
            return "s, skip"
        if isinstance(puzzle, Mistake):
            return ", ".join(format_plan(puzzle.best, view))
        return answer(puzzle)

    def _move(self, stack, step):
        view, random = step.view(), self.seer.random
        move = SimulatedPlayer(self.style, seed=random.getrandbits(32)).choose(step.game.round)
        pattern = plays_in(Table.of(view)).get(move)
        slowness = self.seer.slowness if pattern and pattern is self.seer.weak else 1
        left_ms = duration_ms(move, self.seer.time_ms) * slowness * random.lognormvariate(0, 0.3)
        while left_ms > 0 and step.wake_ms() is not None:
            stack.tick(step.now_ms + round(min(left_ms, 1000)))
            left_ms -= 1000
        if step.view():
            stack.submit(format_move(move, view.me))

    def _type(self, stack, line):
        while stack.top.thinking:
            stack.think()
        self.watch(stack.top)
        stack.submit(line)
