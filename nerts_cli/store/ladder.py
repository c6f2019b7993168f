"""The player's place on the ladder, worked out from the games that are stored."""

import sqlite3

from nerts_cli.match.ladder import RUNGS, Rung, rung_after, rung_for
from nerts_cli.people.strength import pace_of
from nerts_cli.store.database import Store
from nerts_cli.store.form import live_form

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


def fitting_rung(store: Store) -> Rung | None:
    """Returns the rung that suits the player's latest live rounds, once there are a few."""
    form = live_form(store)
    return rung_for(pace_of(form.strength())) if form else None


def next_rung(store: Store) -> Rung:
    """Returns the first rung that is not won, or a higher one that the player's results justify."""
    return max(rung_after(rungs_won(store)), fitting_rung(store) or RUNGS[0])


def last_rung(store: Store) -> Rung:
    """Returns the rung of the match that was begun last, or the first rung."""
    query = "SELECT coalesce(max(sequence), -1) FROM rounds WHERE level = ? AND round = 1"

    def fetch(db: sqlite3.Connection) -> Rung:
        return max(RUNGS, key=lambda rung: db.execute(query, (rung.level,)).fetchone()[0])

    return store.read(fetch, RUNGS[0])


def target_rung(store: Store) -> Rung:
    """Returns the rung to train for. A win in turns says nothing of speed, so live comes first."""
    return fitting_rung(store) or next_rung(store)
