"""Whether the workout finds a planted weakness, and moves on when that has gone."""

import os
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from nerts_cli.app.workout.today import plan_today, todays_workout
from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.themes import Theme
from nerts_cli.training.workout.steps import StepKind
from tests.benchmarks.seer import Seer
from tests.benchmarks.trainee import Trainee

WEEK = 7
HABITS = {"no-merge": Theme.MERGE, "waste-filler": Theme.SAVE_SPACE}
SOUND = "guide"


def aims_at(trainee, weakness):
    """Whether today's workout does. A merge is both a pattern and a theme."""
    with trainee.visit() as context:
        steps = todays_workout(context).steps
    sees = isinstance(weakness, Pattern)
    return any(s.focus == weakness and (s.kind is StepKind.SEEING) == sees for s in steps)


def career(planted, seed, days=WEEK):
    """Whether it is aimed at after so many workouts, and then the sound days until it is not."""
    weakness = HABITS.get(planted) or Pattern(planted)
    seer = Seer(Random(f"{planted} {seed}"), None if planted in HABITS else weakness)
    trainee = Trainee(planted if planted in HABITS else SOUND, seer)
    with TemporaryDirectory() as home, patch.dict(os.environ, NERTS_HOME=home):
        with trainee.visit() as context:
            plan_today(context, newcomer=False)
        for _ in range(days):
            trainee.train()
            trainee.next_day()
        found = aims_at(trainee, weakness)
        trainee.style, seer.weak, lingered = SOUND, None, 0
        while lingered < 3 * WEEK and aims_at(trainee, weakness):
            trainee.train()
            trainee.next_day()
            lingered += 1
    return found, lingered


def summary(careers):
    days = [lingered for found, lingered in careers if found]
    moved = f"; moves on after {median(days):g} days, at most {max(days)}" if days else ""
    return f"aimed at in {len(days)} of {len(careers)}{moved}"


def measure(players=10):
    """Each career takes up to half a core-minute."""
    for planted in (*Pattern, *HABITS):
        careers = [career(planted, seed) for seed in range(players)]
        yield {f"slow to see {planted}" if planted in list(Pattern) else planted: summary(careers)}
