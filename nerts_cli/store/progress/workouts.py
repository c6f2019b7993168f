"""Each day's workout, kept so that it stays the same all day."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.days import outcomes_where
from nerts_cli.store.progress.lessons import bookmarks
from nerts_cli.store.progress.rows import moment, read_rows
from nerts_cli.store.schema import stamp
from nerts_cli.training.attempts import Outcome
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep


def load_workout(store: Store, day: date) -> Workout | None:
    query = "SELECT * FROM workouts WHERE day = ?"
    workout = next(iter(read_rows(store, decode_workout, query, day.isoformat())), None)
    if not workout:
        return None
    # The lessons and the daily puzzles count wherever they were played.
    if workout.steps[0].kind is StepKind.LESSONS and _has_graduated(store):
        return workout.with_done(StepKind.LESSONS)
    solved = read_rows(store, bool, "SELECT 1 FROM days WHERE day = ?", day.isoformat())
    return workout.with_done(StepKind.DAILY) if solved else workout


def save_workout(store: Store, workout: Workout) -> None:
    values = (
        workout.planned.date().isoformat(),
        workout.planned.isoformat(timespec="microseconds"),
        workout.seed,
        json.dumps([step._asdict() for step in workout.steps]),
        json.dumps({"rating": workout.rating, "times_ms": workout.times_ms}),
    )
    store.write(lambda db: db.execute("REPLACE INTO workouts VALUES (?, ?, ?, ?, ?)", values))


def outcomes_since(store: Store, names: Sequence[str], since: datetime) -> dict[str, Outcome]:
    """Of those of the puzzles that have been tried since then, in the workout or outside it."""
    condition = "puzzle IN (SELECT value FROM json_each(?)) AND started >= ?"
    return outcomes_where(store, condition, json.dumps(list(names)), stamp(since))


def is_newcomer(store: Store) -> bool:
    """Until the lessons, a round or a day's puzzles have been played to the end."""
    query = "SELECT 1 FROM rounds WHERE ended NOT NULL UNION ALL SELECT 1 FROM days LIMIT 1"
    return not (read_rows(store, bool, query) or _has_graduated(store))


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
        )
        for step in json.loads(row["steps"])
    )
    for step in steps or [None]:
        if step is None or (step.kind is StepKind.SEEING and not (step.focus and step.items)):
            raise ValueError("not a workout")
    before = json.loads(row["before"])
    times_ms = {str(name): int(ms) for name, ms in before["times_ms"].items()}
    return Workout(moment(row["planned"]), steps, int(row["seed"]), int(before["rating"]), times_ms)


def _has_graduated(store: Store) -> bool:
    finished = {name for name, mark in bookmarks(store).items() if mark.finished}
    if not finished:
        return False
    from nerts_cli.training.lessons import LESSONS  # too slow for most home screens

    return all(lesson.name in finished for lesson in LESSONS)
