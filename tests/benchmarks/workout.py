"""A month of the workout, lived by simulated players, most of whom have a real evening each week.

`python -m tests.benchmarks.workout PLAYER SEED` prints every screen of one player's month.
"""

import os
import sys
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from nerts_cli.activities.home.activity import Home
from nerts_cli.activities.people.known import at_real_table, load_people
from nerts_cli.activities.people.page import people_page
from nerts_cli.activities.review import rounds
from nerts_cli.activities.score.activity import Pad
from nerts_cli.activities.train.puzzles import WorkoutPuzzles
from nerts_cli.activities.train.today import plan_today
from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.seating import Seating
from nerts_cli.people.names import ME
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.store.settings import Settings
from nerts_cli.store.sheets import load_sheets
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.training.stats import in_order
from nerts_cli.training.workout.practice import idea_of
from nerts_cli.training.workout.steps import StepKind, Workout
from tests.benchmarks.people import rounds_at
from tests.benchmarks.seer import Seer
from tests.benchmarks.trainee import Trainee
from tests.contexts import Clock, screen

DAYS, WEEK = 30, 7
PLAYOUTS = 6000  # for each review: a fifth of the usual, to save time
PLANTED_ON = 9  # the day from which the weakness is there
SHEET_ON = 5  # the day of each week's evening with the family
FAMILY = {"Mum": 0.55, "Dad": 0.75, "Sam": 1.15}  # each one's first pace, over the player's
BLINDNESS = 0.7  # the share of a planted pattern's plays that are overlooked
WEAKNESSES = (*Pattern, Theme.SAVE_SPACE)


@dataclass(frozen=True)
class Player:
    style: str
    time_ms: int
    rating: int
    learns: bool = False  # grows quicker and surer daily, and mends what is worked on three times
    away: range = range(0)
    rules: str = ""  # of their family, if they have one
    with_deck: bool = False


PLAYERS = {
    "learner": Player("steady", 4500, 1000, learns=True, rules="standard"),
    "never-learns": Player("steady", 4000, 950, rules="peanuts"),
    "slow": Player("steady", 7000, 800, rules="standard"),
    "family": Player("steady", 5500, 1000, learns=True, rules="family"),
    "deck": Player("steady", 4000, 1000, learns=True, rules="standard", with_deck=True),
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
    rival: str | None  # next to catch, once it is done


def live(player, weakness, seed, days=DAYS, show=None):
    """`show` is given each screen."""
    seer = Seer(Random(seed), time_ms=player.time_ms, slowness=1.5, blindness=BLINDNESS)
    trainee = Trainee(
        player.style, seer, player.rating, clock=Clock(30 + Random(seed).randrange(300))
    )
    trainee.settings, asked, lived = Settings(deck=player.with_deck), {}, []

    def watch(activity):
        if hasattr(activity, "question"):
            asked[activity.question.puzzle.id] = (
                activity.question.puzzle,
                isinstance(activity, WorkoutPuzzles),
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
            if player.rules and (not number or number % WEEK == SHEET_ON):
                _evening(trainee, player, show)
            if number not in player.away:
                asked.clear()
                lived.append(_day(trainee, number, weakness, asked, show))
                if player.learns:
                    seer.time_ms, trainee.rating = round(seer.time_ms * 0.985), trainee.rating + 10
            trainee.next_day()
    return lived


def _evening(trainee, player, show):
    """Typed on the pad. The player is as quick with real cards as they are here."""
    rules, random = PRESETS[player.rules], trainee.seer.random
    seats = [Seating(ME, trainee.style, trainee.seer.time_ms)]
    seats += [Seating(name, "steady", round(player.time_ms * x)) for name, x in FAMILY.items()]
    played = rounds_at(seats, rules, random.getrandbits(32))
    with trainee.visit() as context:
        pad = Pad(context, [seat.name for seat in seats], rules)
        opening = screen(pad)
        while len(pad.sheet.rounds) < 12 if rules.first_out else not pad.sheet.winner:
            entries = next(played)
            out = next((name for name, entry in entries.items() if entry.points), "nobody")
            scores = ", ".join(str(entry.points) for entry in entries.values())
            assert pad.submit(out if rules.first_out else scores)
        if show:
            page = people_page(at_real_table(load_sheets(context.store)))
            show("\n".join([opening, screen(pad), *(e.plain for e in draw_page(page, Look()))]))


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
        reviews = [each.review for each in in_order(latest_rounds(context.store, 1))[-1:]]
        rival = load_people(context.store).evenings.rival
    shows = sum(each.pattern is weakness for review in reviews for each in review.overlooked)
    if weakness is Theme.SAVE_SPACE:
        shows = sum(review.skills.get(weakness, Skill()).mistakes for review in reviews)
    aims = any(step.focus == weakness for step in workout.steps)
    minutes = (trainee.clock.now - begun).total_seconds() / 60
    return Day(number, workout, minutes, [*asked.values()], shows, aims, rival)


def on_time(month):
    return sum(8 <= day.minutes <= 12 for day in month) / len(month)


def goals(month):
    return [goal for day in month if (goal := day.workout.step(StepKind.ROUND).goal)]


def changes_between_evenings(month):
    pairs = pairwise(month)
    return sum(a.rival != b.rival and b.number % WEEK != SHEET_ON for a, b in pairs)


def cards_then_and_now(month):
    """The mean of the first week with each rival, and of the last."""
    names = dict.fromkeys(goal.rival for goal in goals(month))
    extras = {name: [g.extra for g in goals(month) if g.rival == name] for name in names}
    return "; ".join(
        f"{n} {fmean(e[:WEEK]):.1f} to {fmean(e[-WEEK:]):.1f}" for n, e in extras.items()
    )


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
        shares += [max(Counter(each).values()) / len(each) for each in (drills, themes) if each]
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
            cards = [day.workout.step(StepKind.ROUND).cards for day in month]
            yield "  fewest Nerts cards", min(cards), "", {"least": 13}
            if player.rules:
                met = 100 * fmean(goal.met for goal in goals(month))
                yield f"  goal met on {met:.0f}%, from half", abs(met - 50), "%", {"most": 15}
                yield (
                    f"  {cards_then_and_now(month)}; changes",
                    changes_between_evenings(month),
                    "",
                    {"most": 0},
                )
            yield "  most goes at a puzzle", most_goes(month), "", {"most": 4}
            yield "  one theme's most of a week", 100 * largest_share(month), "%", {"most": 50}
            if (days := days_to_aim(month)) is not None:
                yield f"  to work on {weakness}", days, "days", {"most": 3}


if __name__ == "__main__":
    name, seed = sys.argv[1], int(sys.argv[2])
    live(PLAYERS[name], weakness_for(name, seed), f"{name} {seed}", show=print)
