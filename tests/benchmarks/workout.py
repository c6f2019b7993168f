"""A month of the workout, lived by five simulated players.

`python -m tests.benchmarks.workout PLAYER SEED` prints every screen of one player's month.
"""

import os
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from nerts_cli.app.home import Home
from nerts_cli.app.review import rounds
from nerts_cli.app.workout.practice import Practice
from nerts_cli.app.workout.today import plan_today
from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.themes import Theme
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.training.stats import in_order
from nerts_cli.training.workout.practice import idea_of
from nerts_cli.training.workout.steps import StepKind, Workout
from tests.app.contexts import Clock, screen
from tests.benchmarks.seer import Seer
from tests.benchmarks.trainee import Trainee

DAYS, WEEK = 30, 7
PLAYOUTS = 6000  # for each review: a fifth of the usual, to save time
PLANTED_ON = 9  # the day from which the weakness is there
SHEET_ON = 5  # the day of the evening with the family
BLINDNESS = 0.7  # the share of a planted pattern's plays that are overlooked
WEAKNESSES = (*Pattern, Theme.SAVE_SPACE)


@dataclass(frozen=True)
class Player:
    style: str
    time_ms: int
    rating: int
    learns: bool = False  # grows quicker and surer daily, and mends what is worked on three times
    away: range = range(0)
    has_people: bool = False


PLAYERS = {
    "learner": Player("steady", 4500, 1000, learns=True, has_people=True),
    "never-learns": Player("steady", 4000, 950),
    "slow": Player("steady", 8000, 800),
    "strong": Player("guide", 1800, 1600),
    "misses-a-week": Player("steady", 3500, 1100, learns=True, away=range(14, 21)),
}


class Day(NamedTuple):
    number: int
    workout: Workout
    minutes: float  # by the player's clock, from the first page to the last
    puzzles: list  # that were asked, each with whether it was among the workout's own
    shows: int  # how often its round's review found the planted weakness
    aims: bool  # its drill or its round and puzzles have that for their focus


def live(player, weakness, seed, days=DAYS, show=None):
    """`show` is given each screen."""
    seer = Seer(Random(seed), time_ms=player.time_ms, slowness=1.5, blindness=BLINDNESS)
    trainee = Trainee(
        player.style, seer, player.rating, clock=Clock(30 + Random(seed).randrange(300))
    )
    asked, lived = {}, []

    def watch(activity):
        if hasattr(activity, "question"):
            asked[activity.question.puzzle.id] = (
                activity.question.puzzle,
                isinstance(activity, Practice),
            )
        if show:
            show(screen(activity))

    trainee.watch = watch
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, NERTS_HOME=home),
        patch.object(rounds, "review_round", partial(rounds.review_round, playouts=PLAYOUTS)),
    ):
        with trainee.visit() as context:
            plan_today(context, newcomer=False)
        for number in range(days):
            is_mended = player.learns and sum(d.aims for d in lived if d.number >= PLANTED_ON) >= 3
            _set_weakness(
                trainee, player, weakness if number >= PLANTED_ON and not is_mended else None
            )
            if player.has_people and number == SHEET_ON:
                trainee.keep_score(Mum=9, Dad=4, Sam=-3)
            if number not in player.away:
                asked.clear()
                lived.append(_day(trainee, number, weakness, asked, show))
                if player.learns:
                    seer.time_ms, trainee.rating = round(seer.time_ms * 0.985), trainee.rating + 10
            trainee.next_day()
    return lived


def _set_weakness(trainee, player, weakness):
    trainee.seer.weak = weakness if isinstance(weakness, Pattern) else None
    trainee.style = "waste-filler" if weakness is Theme.SAVE_SPACE else player.style


def _day(trainee, number, weakness, asked, show):
    if show:
        with trainee.visit() as context:
            show(f"DAY {number + 1}\n{screen(Home(context))}")
    begun = trainee.clock.now
    workout, page = trainee.train()
    assert not workout.left(has_clock=True)
    if show:
        show("\n".join(line.plain for line in draw_page(page, Look())))
    with trainee.visit() as context:
        review = in_order(latest_rounds(context.store, 1))[-1].review
    shows = sum(each.pattern is weakness for each in review.overlooked)
    if weakness is Theme.SAVE_SPACE:
        shows = review.skills.get(weakness, Skill()).mistakes
    aims = any(step.focus == weakness for step in workout.steps)
    minutes = (trainee.clock.now - begun).total_seconds() / 60
    return Day(number, workout, minutes, [*asked.values()], shows, aims)


def on_time(month):
    return sum(8 <= day.minutes <= 12 for day in month) / len(month)


def most_goes(month):
    return max(Counter(puzzle.id for day in month for puzzle, _ in day.puzzles).values())


def largest_share(month):
    """Of any seven workouts running: a theme's of the puzzles, or a pattern's of the drills."""
    shares = []
    for week in (month[first : first + WEEK] for first in range(len(month) - WEEK + 1)):
        drills = [day.workout.step(StepKind.SEEING).focus for day in week]
        themes = [
            idea_of(puzzle, day.workout.step(StepKind.ROUND).focus)
            for day in week
            for puzzle, is_own in day.puzzles
            if is_own
        ]
        shares += [max(Counter(each).values()) / len(each) for each in (drills, themes)]
    return max(shares)


def days_to_aim(month):
    """Workouts from the first round that showed the weakness, if any did."""
    days = [day for day in month if day.number >= PLANTED_ON]
    if (first := next((at for at, day in enumerate(days) if day.shows), None)) is None:
        return None
    later = days[first + 1 :]
    never = DAYS if len(later) >= 3 else None  # or else the month was over too soon to tell
    return next((at for at, day in enumerate(later, 1) if day.aims), never)


def weakness_for(name, seed):
    return WEAKNESSES[(list(PLAYERS).index(name) + len(PLAYERS) * seed) % len(WEAKNESSES)]


def measure(seeds):
    """Each figure with its unit and its target, as `report` takes them."""
    for seed in seeds:
        for name, player in PLAYERS.items():
            weakness = weakness_for(name, seed)
            month = live(player, weakness, f"{name} {seed}")
            yield f"{name}, seed {seed}: 8 to 12 min", 100 * on_time(month), "%", {"least": 90}
            yield "  most goes at a puzzle", most_goes(month), "", {"most": 4}
            yield "  one theme's most of a week", 100 * largest_share(month), "%", {"most": 50}
            if (days := days_to_aim(month)) is not None:
                yield f"  to work on {weakness}", days, "days", {"most": 3}


if __name__ == "__main__":
    name, seed = sys.argv[1], int(sys.argv[2])
    live(PLAYERS[name], weakness_for(name, seed), f"{name} {seed}", show=print)
