"""A window on the latest rounds and puzzles. Its time does not grow with the rounds stored."""

import sqlite3
from contextlib import suppress
from datetime import datetime, timedelta

from nerts_cli.coach.review.focus import Account
from nerts_cli.match.record import TABLES
from nerts_cli.match.summary import RoundSummary
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import decode_rules
from nerts_cli.store.ladder import rungs_won
from nerts_cli.store.progress import current_streak, days_solved, rating_history
from nerts_cli.store.reviews.rows import NONSENSE, decode_review
from nerts_cli.store.reviews.waiting import waiting_mistakes
from nerts_cli.store.seeing import load_seeing
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.training import stats
from nerts_cli.training.seeing.standing import ENOUGH
from nerts_cli.training.stats import Played, RoundKind, Rounds, Stats

# Whether live, and whether assisted.
_KINDS = {
    RoundKind.LIVE: (True, False),
    RoundKind.TURNS: (False, False),
    RoundKind.ASSISTED: (None, True),
}
# A round that has changed since its review has ended at another time.
_REVIEW = """SELECT reviews.*, games.rules FROM reviews
    JOIN rounds USING (game, round, ended) JOIN games ON games.id = game
    WHERE game = ? AND round = ?"""


def load_stats(store: Store, now: datetime) -> Stats:
    return Stats(
        today=now.date(),
        rounds=latest_rounds(store, stats.WINDOW_ROUNDS),
        attempts=rating_history(store, stats.WINDOW_ATTEMPTS),
        days=frozenset(days_solved(store)),
        streak=current_streak(store, now),
        mistakes_ready=any(waiting_mistakes(store, now)),
        seeing=load_seeing(store, now),
        earlier_ms={
            pattern: each.drilled_ms
            for days in range(1, 8)
            for pattern, each in load_seeing(store, now - timedelta(days)).patterns.items()
            if each.drilled_ms and each.answers >= ENOUGH
        },
        rungs_won=rungs_won(store),
    )


def latest_rounds(store: Store, limit: int) -> list[Rounds]:
    """So many of each kind that has been played, at each table."""
    return [
        Rounds(kind, _with_reviews(store, found))
        for table in TABLES
        for kind, which in _KINDS.items()
        if (found := latest_summaries(store, limit, *which, table=table))
    ]


def recent_account(store: Store) -> Account:
    """What the latest reviews say of the player."""
    return stats.recent_account(latest_rounds(store, stats.ADVICE_ROUNDS))


def _with_reviews(store: Store, summaries: list[RoundSummary]) -> list[Played]:
    def one(db: sqlite3.Connection, summary: RoundSummary) -> Played:
        if row := db.execute(_REVIEW, (summary.game, summary.round)).fetchone():
            with suppress(*NONSENSE):
                return Played(summary, decode_review(row, decode_rules(row["rules"])))
        return Played(summary, None)

    unreviewed = [Played(summary, None) for summary in summaries]
    return store.read(lambda db: [one(db, summary) for summary in summaries], unreviewed)
