"""How far the player has climbed, worked out from the games that are stored."""

import sqlite3

from nerts_cli.match.ladder import RUNGS, Rung, rung_after
from nerts_cli.store.database import Store

# The latest first, so that only the tries since the last win are ever read.
_WON = """SELECT 1 FROM rounds AS first JOIN games ON id = first.game
    WHERE first.level = ? AND first.round = 1 AND winner = own_seat
    AND NOT EXISTS (SELECT 1 FROM rounds WHERE game = id AND assisted)
    ORDER BY first.sequence DESC LIMIT 1"""


def rungs_won(store: Store) -> int:
    """The number of the highest rung that was won unassisted, or 0."""

    def fetch(db: sqlite3.Connection) -> int:
        won = (rung for rung in reversed(RUNGS) if db.execute(_WON, (rung.level,)).fetchone())
        return next((rung.number for rung in won), 0)

    return store.read(fetch, 0)


def next_rung(store: Store) -> Rung:
    return rung_after(rungs_won(store))
