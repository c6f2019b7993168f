"""The scores of rushes."""

from datetime import datetime

from nerts_cli.store.database import Store
from nerts_cli.store.progress.rows import read_rows
from nerts_cli.store.schema import stamp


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
