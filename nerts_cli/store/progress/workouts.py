"""Each day's workout, kept so that it stays the same all day."""

import json
from datetime import date

from nerts_cli.store.database import Store, read_rows
from nerts_cli.store.encoding.training import decode_workout
from nerts_cli.store.progress.attempts import day_outcomes
from nerts_cli.store.progress.milestones import bookmarks
from nerts_cli.training.attempts import DAILIES
from nerts_cli.training.workout.steps import StepKind, Workout

_REMEMBERED = 14  # workouts


def load_workout(store: Store, day: date) -> Workout | None:
    query = "SELECT * FROM workouts WHERE day = ?"
    workout = next(iter(read_rows(store, decode_workout, query, day.isoformat())), None)
    if not workout:
        return None
    # The lessons and the daily puzzles count wherever they were played.
    if workout.is_for_newcomer and _has_graduated(store):
        return workout.with_done(StepKind.LESSONS)
    finished = {name for name, outcome in day_outcomes(store, day).items() if outcome.finished}
    step = workout.step(StepKind.DAILY)
    is_done = finished >= set(step.items) if step and step.items else len(finished) >= DAILIES
    return workout.with_done(StepKind.DAILY) if is_done else workout


def past_workouts(store: Store, until: date) -> list[Workout]:
    """Loads the latest workouts up to that day, the newest first."""
    query = "SELECT * FROM workouts WHERE day <= ? ORDER BY day DESC LIMIT ?"
    return read_rows(store, decode_workout, query, until.isoformat(), _REMEMBERED)


def save_workout(store: Store, workout: Workout) -> None:
    values = (
        workout.planned.date().isoformat(),
        workout.planned.isoformat(timespec="microseconds"),
        workout.seed,
        json.dumps([s._asdict() | {"goal": s.goal and s.goal._asdict()} for s in workout.steps]),
        json.dumps({"rating": workout.rating, "times_ms": workout.times_ms}),
    )
    store.write(lambda db: db.execute("REPLACE INTO workouts VALUES (?, ?, ?, ?, ?)", values))


def has_trained(store: Store) -> bool:
    """Whether any workout has been planned."""
    return bool(read_rows(store, bool, "SELECT 1 FROM workouts LIMIT 1"))


def is_newcomer(store: Store) -> bool:
    """Whether the player has yet to finish a round, a day of the streak or the lessons."""
    query = """SELECT 1 FROM rounds WHERE ended NOT NULL UNION ALL SELECT 1 FROM days
        UNION ALL SELECT 1 FROM sheets WHERE kind = 'deck' LIMIT 1"""
    return not (read_rows(store, bool, query) or _has_graduated(store))


def _has_graduated(store: Store) -> bool:
    finished = {name for name, mark in bookmarks(store).items() if mark.finished}
    if not finished:
        return False
    from nerts_cli.training.lessons import LESSONS  # too slow for most home screens

    return all(lesson.name in finished for lesson in LESSONS)
