"""A stand-in for the person who does each day's workout, through the real activity."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.learn import LearnActivity
from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.seeing.activity import SeeingActivity
from nerts_cli.activities.train.activity import WorkoutActivity
from nerts_cli.activities.train.questions import WhichRules
from nerts_cli.coach.patterns import plays_in
from nerts_cli.engine.moves import TURN, duration_ms, moved_card
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.table import Table
from nerts_cli.notation.commands import format_move, format_plan
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import Sheet
from nerts_cli.store import schema
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from nerts_cli.store.sheets import save_sheet
from nerts_cli.training.mistakes import Mistake
from nerts_cli.training.rating import expected_result
from nerts_cli.ui.activity import Context
from nerts_cli.ui.stack import Stack
from tests.benchmarks.deck import DeckPlayer
from tests.benchmarks.seer import Seer
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.contexts import Clock, answer

# The times are chosen, not measured on people. Each is so many of the player's moves.
_PUZZLE, _EXERCISE, _PAGE = 8, 5, 2
_LAYING_OUT_MS = 45_000
_FRESH_LOOKS = 0.15  # of the moves in a round
_THINKING_SPREAD = 0.5  # of the logarithm of such a time


@dataclass
class Trainee:
    """Plays rounds in `style`, sees as `seer` does, and solves puzzles as one of that `rating`.

    All of it takes time on their clock, in proportion to the seer's.
    """

    style: str = "guide"
    seer: Seer = field(default_factory=lambda: Seer(Random(0)))
    rating: int = 1100
    settings: Settings = field(default_factory=Settings)
    on_screen: bool = True
    clock: Clock = field(default_factory=lambda: Clock(30))
    watch: object = lambda activity: None  # called with each screen that is to be read
    _last: object = None  # the puzzle that was answered last

    @contextmanager
    def visit(self):
        """A context at the trainee's own date, at which games are stored too."""
        with (
            open_store() as store,
            patch("nerts_cli.store.saving.now", lambda: schema.stamp(self.clock())),
        ):
            yield Context(store, self.settings, self.on_screen, self.clock, self.seer.random)

    def next_day(self):
        self.clock.now = self.clock.now.replace(hour=12, minute=0) + timedelta(days=1)

    def keep_score(self, rounds=10, rules=STANDARD, **leads):
        """A sheet on which each of those people scores so much more a round than the trainee."""
        sheet = Sheet(self.clock(), rules)
        for name in (ME, *leads):
            sheet = sheet.with_player(name)
        for _ in range(rounds):
            scores = {name: Entry(13, 5 + leads.get(name, 0)) for name in sheet.names}
            sheet = sheet.with_round(scores, self.clock())
        with self.visit() as context:
            save_sheet(context.store, sheet)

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
        while isinstance(stack.top, WorkoutActivity | WhichRules) and not stack.done:
            self._type(stack, "", _PAGE)
        step, overlooked = stack.top, {}
        if isinstance(step, DeckActivity):
            self._play_with_deck(stack)
        if isinstance(step, SeeingActivity):
            self.watch(step)
            begun_ms = step.now_ms
            self.seer.sit(step)
            self._spend(step.now_ms - begun_ms)
            for _ in range(1 + sum(not each.seen for each in step.sightings)):
                self._think(_PAGE)
            stack.tick(step.now_ms)
        while stack.top is step and not step.done:
            if not (view := step.view()):
                self._type(stack, "", _PAGE)
            elif isinstance(step, GameActivity):
                self._move(stack, step, overlooked)
            elif isinstance(step, LearnActivity):
                self._type(stack, format_move(step.attempt.right_moves[0], view.me), _EXERCISE / 2)
            else:
                self._answer(stack, step)

    def _play_with_deck(self, stack):
        seed, watch = self.seer.random.getrandbits(32), partial(self.watch, stack.top)
        player = DeckPlayer(stack, self.style, self.seer.time_ms, seed, watch)
        begun_ms = player.now_ms
        player.play_round()
        self._spend(player.now_ms - begun_ms + _LAYING_OUT_MS)

    def _answer(self, stack, step: Series):
        puzzle = step.question.puzzle
        solves = self.seer.random.random() < expected_result(self.rating, puzzle.rating)
        if not solves or puzzle is self._last:
            line = "s, skip"
        elif isinstance(puzzle, Mistake):
            line = ", ".join(format_plan(puzzle.best, puzzle.view))
        else:
            line = answer(puzzle)
        self._last = puzzle
        # A harder one takes longer, and a miss has its solution to be read.
        self._type(stack, line, _PUZZLE * puzzle.rating / 1000 + (0 if solves else 2 * _PAGE))

    def _move(self, stack, step, overlooked):
        """A play that is overlooked stays so until the player takes a fresh look."""
        view, seer = step.view(), self.seer
        move = SimulatedPlayer(self.style, seed=seer.random.getrandbits(32)).choose(step.game.round)
        plays = plays_in(Table.of(view))
        if pattern := plays.get(move):
            overlooked.setdefault(moved_card(move), seer.misses(pattern))
            if overlooked[moved_card(move)]:
                seen = (each for each in plays if not overlooked.get(moved_card(each)))
                move = next(seen, TURN)
        if seer.random.random() < _FRESH_LOOKS:
            overlooked.clear()
        slowness = seer.slowness if seer.weak and plays.get(move) is seer.weak else 1
        left_ms = duration_ms(move, seer.time_ms) * slowness * seer.random.lognormvariate(0, 0.3)
        self._spend(left_ms)
        while left_ms > 0 and step.wake_ms() is not None:
            stack.tick(step.now_ms + round(min(left_ms, 1000)))
            left_ms -= 1000
        if step.view():
            stack.submit(format_move(move, view.me))

    def _type(self, stack, line, moves):
        shown = stack.top
        while shown.thinking and not shown.done:
            stack.think()
        if shown.done:  # as a lesson is, once it has found no mistake
            return
        self.watch(shown)
        self._think(moves)
        stack.submit(line)

    def _think(self, moves):
        self._spend(
            moves * self.seer.time_ms * self.seer.random.lognormvariate(0, _THINKING_SPREAD)
        )

    def _spend(self, time_ms):
        self.clock.now += timedelta(milliseconds=time_ms)
