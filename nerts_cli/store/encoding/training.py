"""Decodes attempts at puzzles, workouts and sightings. Call these under `damage.decoding`."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.store.encoding.values import finite, from_json, milliseconds, moment, within
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.rating import Rated
from nerts_cli.training.workout.steps import Goal, StepKind, Workout, WorkoutStep

_HIGHEST_RATING = 10_000  # the hardest puzzle is under 3,000
_NOT_IN_OLDER_STEPS = ("cards", "spent_ms", "rules", "with_deck")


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
    steps = tuple(_step(each) for each in json.loads(row["steps"]))
    if not steps:
        raise ValueError("no steps")
    before = json.loads(row["before"])
    times_ms = {str(name): milliseconds(ms) for name, ms in before["times_ms"].items()}
    seed, rating = within(row["seed"], 0, 2**62), decode_rating(before["rating"])
    return Workout(moment(row["planned"]), steps, seed, rating, times_ms)


def _step(stored: dict[str, Any]) -> WorkoutStep:
    goal = from_json(Goal, stored["goal"]) if stored.get("goal") else None
    step = from_json(WorkoutStep, stored | {"goal": goal}, _NOT_IN_OLDER_STEPS)
    if step.kind is StepKind.SEEING and not (step.focus and step.items):
        raise ValueError("no drill")
    within(step.cards, 0, DECK_SIZE)
    milliseconds(step.spent_ms)
    return step


@cache
def _themes(text: str) -> tuple[Theme, ...]:
    """Reads a puzzle's themes. One from a later release is passed over: it is not damage."""
    return tuple(Theme(name) for name in json.loads(text) if name in list(Theme))


def decode_sightings(stored: Iterable[Mapping[str, Any]]) -> tuple[Sighting, ...]:
    """Reads a review's sightings. Stats reads thousands, too many to pass through `from_json`."""
    return tuple(
        Sighting(
            Pattern(s["pattern"]), int(s["time_ms"]), bool(s["seen"]), finite(float(s["points"]))
        )
        for s in stored
    )
