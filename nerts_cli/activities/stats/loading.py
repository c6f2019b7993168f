"""Loads the stats. It reads only the latest rounds and puzzles, so a long history is no slower."""

from datetime import datetime, timedelta
from statistics import fmean

from nerts_cli.activities.progress import current_streak, load_seeing
from nerts_cli.coach.review.focus import Losses
from nerts_cli.engine.rules import Rules
from nerts_cli.people.deck_form import ENOUGH_FOR_PACE, DeckForm
from nerts_cli.people.strength import pace_of
from nerts_cli.store.database import Store
from nerts_cli.store.ladder import next_rung, rungs_won, target_rung
from nerts_cli.store.progress import rating_history, streak_days
from nerts_cli.store.reviews.mistakes import waiting_mistakes
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.store.sheets import load_sheets
from nerts_cli.training import stats
from nerts_cli.training.stats import DeckPace, Stats


def load_stats(store: Store, now: datetime, rules: Rules) -> Stats:
    """Loads all that `nerts stats` shows. `rules` are those of the player's settings."""
    rung = target_rung(store)
    return Stats(
        today=now.date(),
        own_rules=rules,
        rounds=latest_rounds(store, stats.WINDOW_ROUNDS),
        attempts=rating_history(store, stats.WINDOW_ATTEMPTS),
        days=frozenset(streak_days(store)),
        streak=current_streak(store, now),
        mistakes_ready=bool(waiting_mistakes(store, now)),
        seeing=load_seeing(store, now, rung),
        past_week=[load_seeing(store, now - timedelta(days), rung) for days in range(1, 8)],
        rungs_won=rungs_won(store),
        next_rung=next_rung(store),
        deck=_deck_pace(DeckForm.of(load_sheets(store))),
    )


def _deck_pace(form: DeckForm) -> DeckPace:
    earlier, every = form.earlier, form.strengths
    return DeckPace(
        [pace_of(strength) / 1000 for strength in every],
        pace_of(fmean(earlier)) / 1000 if len(earlier) >= ENOUGH_FOR_PACE else None,
        form.pace_ms() / 1000 if len(every) >= ENOUGH_FOR_PACE else None,
    )


def load_recent_losses(store: Store) -> Losses:
    """Loads what speed and mistakes have cost the player in the latest reviewed rounds."""
    return stats.recent_losses(stats.in_order(latest_rounds(store, stats.ADVICE_ROUNDS)))
