"""Loads the streak and the progress in seeing, which several activities show."""

from datetime import datetime, timedelta

from nerts_cli.match.ladder import Rung
from nerts_cli.store.database import Store
from nerts_cli.store.ladder import target_rung
from nerts_cli.store.progress import past_workouts, streak_days
from nerts_cli.store.seeing import latest_sightings
from nerts_cli.training.days import Streak, streak
from nerts_cli.training.seeing.progress import SeeingProgress, assess
from nerts_cli.training.workout.steps import StepKind, times_focused


def current_streak(store: Store, now: datetime) -> Streak:
    return streak(streak_days(store), now.date())


def load_seeing(store: Store, now: datetime, rung: Rung | None = None) -> SeeingProgress:
    """Loads the progress in seeing as of `now`, with the targets of `rung` or of `target_rung`."""
    week_ago = latest_sightings(store, now - timedelta(weeks=1))
    turns = times_focused(past_workouts(store, now.date()), StepKind.SEEING)
    return assess(
        latest_sightings(store, now), week_ago, (rung or target_rung(store)).pace_ms, turns
    )
