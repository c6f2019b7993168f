"""Loads the player's own mistakes as puzzles."""

from contextlib import suppress
from datetime import datetime

from nerts_cli.store.damage import NONSENSE
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.reviews import decode_finding
from nerts_cli.store.progress import missed_puzzles
from nerts_cli.training.attempts import OWN_PREFIX
from nerts_cli.training.mistakes import Mistake, as_puzzle

_LATEST_MISTAKES = 30  # older ones that were never served are let go


def load_mistake(store: Store, name: str) -> Mistake | None:
    query = "SELECT * FROM findings WHERE puzzle = ?"
    if row := store.read(lambda db: db.execute(query, (name,)).fetchone(), None):
        with suppress(*NONSENSE):
            return as_puzzle(name, decode_finding(row))
    return None


def waiting_mistakes(store: Store, now: datetime) -> list[str]:
    """Returns the ids of the mistakes to practise.

    Those missed as puzzles come first, and then the latest game's, the costliest first.
    """
    query = """SELECT puzzle FROM (
            SELECT game, loss, puzzle FROM findings WHERE puzzle NOT NULL
            ORDER BY game DESC, round DESC LIMIT ?
        ) AS latest WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE puzzle = latest.puzzle)
        ORDER BY game DESC, loss DESC"""
    new = store.read(lambda db: db.execute(query, (_LATEST_MISTAKES,)).fetchall(), ())
    again = (name for name in missed_puzzles(store, now) if name.startswith(OWN_PREFIX))
    return list(dict.fromkeys((*again, *(str(row[0]) for row in new))))
