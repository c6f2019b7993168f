"""The rows of progress in training. Call these under `damage.decoding`."""

import json
import sqlite3
from functools import cache

from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.store.decoding import milliseconds, moment, within
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.rating import Rated
from nerts_cli.training.workout.steps import Aids, Goal, StepKind, Workout, WorkoutStep

_HIGHEST_RATING = 10_000  # the hardest puzzle is under 3,000


def decode_rating(value: int) -> int:
    return within(value, -_HIGHEST_RATING, _HIGHEST_RATING)


def decode_outcome(row: sqlite3.Row) -> Outcome:
    return Outcome(Grade(row["grade"]), bool(row["finished"]))


def decode_rated(row: sqlite3.Row) -> Rated:
    return Rated(
        moment(row["started"]).astimezone(),
        decode_rating(row["puzzle_rating"]),
        _themes(row["themes"]),
        Grade(row["grade"]) is Grade.SOLVED,
        decode_rating(row["rating_before"]),
        decode_rating(row["rating_after"]),
    )


def decode_workout(row: sqlite3.Row) -> Workout:
    steps = tuple(
        WorkoutStep(
            StepKind(step["kind"]),
            str(step["name"]),
            str(step["why"]),
            int(step["minutes"]),
            step["focus"] and str(step["focus"]),
            tuple(map(str, step["items"])),
            bool(step["done"]),
            within(step.get("cards", 0), 0, DECK_SIZE),
            milliseconds(step.get("spent_ms", 0)),
            str(step.get("rules", "")),
            bool(step.get("with_deck")),
            _goal(**step["goal"]) if step.get("goal") else None,
        )
        for step in json.loads(row["steps"])
    )
    for step in steps or [None]:
        if step is None or (step.kind is StepKind.SEEING and not (step.focus and step.items)):
            raise ValueError("not a workout")
    before = json.loads(row["before"])
    times_ms = {str(name): milliseconds(ms) for name, ms in before["times_ms"].items()}
    seed, rating = within(row["seed"], 0, 2**62), decode_rating(before["rating"])
    return Workout(moment(row["planned"]), steps, seed, rating, times_ms)


def _goal(rival: str, extra: int, aids: int, met: bool | None, **later: object) -> Goal:
    return Goal(str(rival), int(extra), Aids(aids), None if met is None else bool(met))


@cache
def _themes(text: str) -> tuple[Theme, ...]:
    """A theme from a later release is passed over: it is not damage."""
    return tuple(Theme(name) for name in json.loads(text) if name in list(Theme))
