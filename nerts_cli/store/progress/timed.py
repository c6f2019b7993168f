"""Results against the clock: rush scores and spot times."""

import sqlite3
from datetime import datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.rows import read_rows
from nerts_cli.store.schema import stamp
from nerts_cli.training.spot import MEMORY, Pattern, Reaction, Times, times_of


def save_rush(store: Store, started: datetime, solved: int) -> None:
    """Called as the score rises, so that a rush cut short keeps what it had."""
    query = (
        "INSERT INTO rushes (started, solved) VALUES (?, ?)"
        " ON CONFLICT (started) DO UPDATE SET solved = max(solved, excluded.solved)"
    )
    store.write(lambda db: db.execute(query, (stamp(started), solved)))


def rush_best(store: Store) -> int:
    """0 before the first rush."""
    return max(read_rows(store, lambda row: int(row[0]), "SELECT solved FROM rushes"), default=0)


def save_reaction(store: Store, answered: datetime, reaction: Reaction) -> None:
    query = "INSERT INTO spots (answered, pattern, time_ms, correct) VALUES (?, ?, ?, ?)"
    values = (stamp(answered), reaction.pattern.value, reaction.time_ms, reaction.right)
    store.write(lambda db: db.execute(query, values))


def spot_times(store: Store) -> dict[Pattern, Times]:
    """From the latest answers of each pattern. One that has not been tried is left out."""

    def decode(row: sqlite3.Row) -> Reaction:
        return Reaction(Pattern(row["pattern"]), int(row["time_ms"]), bool(row["correct"]))

    query = "SELECT * FROM spots WHERE pattern = ? ORDER BY id DESC LIMIT ?"
    latest = (read_rows(store, decode, query, pattern.value, MEMORY) for pattern in Pattern)
    return times_of([reaction for reactions in latest for reaction in reactions])
