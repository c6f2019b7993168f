"""The latest finished rounds, each with its review."""

import sqlite3
from contextlib import suppress

from nerts_cli.match.record import TABLES
from nerts_cli.match.summary import RoundSummary
from nerts_cli.store.damage import NONSENSE
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.deals import decode_rules
from nerts_cli.store.encoding.reviews import decode_review
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.training.stats import PlayedRound, RoundKind, Rounds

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


def latest_rounds(store: Store, limit: int) -> list[Rounds]:
    """Loads the last `limit` rounds of each kind that has been played, at each table."""
    return [
        Rounds(kind, _with_reviews(store, found))
        for table in TABLES
        for kind, which in _KINDS.items()
        if (found := latest_summaries(store, limit, *which, table=table))
    ]


def _with_reviews(store: Store, summaries: list[RoundSummary]) -> list[PlayedRound]:
    def one(db: sqlite3.Connection, summary: RoundSummary) -> PlayedRound:
        if row := db.execute(_REVIEW, (summary.game, summary.round)).fetchone():
            with suppress(*NONSENSE):
                return PlayedRound(summary, decode_review(row, decode_rules(row["rules"])))
        return PlayedRound(summary, None)

    unreviewed = [PlayedRound(summary, None) for summary in summaries]
    return store.read(lambda db: [one(db, summary) for summary in summaries], unreviewed)
