"""Figures that several activities show. The store has their rows, and `training/` the sums."""

from datetime import datetime, timedelta

from nerts_cli.store.database import Store
from nerts_cli.store.ladder import next_rung
from nerts_cli.store.progress import streak_days
from nerts_cli.store.seeing import latest_sightings
from nerts_cli.training.seeing.standing import Seeing, assess
from nerts_cli.training.streak import Streak, streak


def current_streak(store: Store, now: datetime) -> Streak:
    return streak(streak_days(store), now.date())


def load_seeing(store: Store, now: datetime) -> Seeing:
    """As things stood at `now`, with the targets of the next rung."""
    week_ago = latest_sightings(store, now - timedelta(weeks=1))
    return assess(latest_sightings(store, now), week_ago, next_rung(store).pace_ms)
