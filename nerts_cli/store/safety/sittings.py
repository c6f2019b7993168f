"""Signatures that identify the history. Each run of nerts is a sitting, and signs its changes.

A file that holds the latest signature seen is the same history, perhaps further on. Any other has
taken its place, whatever its name, size and date.
"""

import os
import sqlite3
from pathlib import Path
from typing import NamedTuple

from nerts_cli.store import schema
from nerts_cli.store.locks import Lock

_FIRST_SIGNED_FORMAT = 3


class Signature(NamedTuple):
    """The mark of one change: which sitting made it, and how many that had made by then."""

    sitting: str
    changes: int


class Sitting:
    """One run of nerts."""

    def __init__(self, locks: Path) -> None:
        self.changes = 0
        self._locks = locks
        self._name = os.urandom(8).hex()
        self._presence = Lock(locks / f"sitting-{self._name}")

    def begin(self) -> bool:
        """Marks this copy as running, and says whether another is."""
        others = [Lock(path) for path in self._locks.glob("sitting-*")]
        ended = [other for other in others if other.take()]
        for other in ended:
            other.release(for_good=True)
        self._presence.take()
        return len(ended) < len(others)

    def sign(self, db: sqlite3.Connection) -> Signature:
        self.changes += 1
        return add_signature(db, Signature(self._name, self.changes))

    def end(self) -> None:
        self._presence.release(for_good=True)


def add_signature(db: sqlite3.Connection, signature: Signature) -> Signature:
    db.execute("REPLACE INTO sittings VALUES (?, ?)", signature)
    return signature


def last_signature(db: sqlite3.Connection) -> Signature | None:
    if schema.format_of(db) < _FIRST_SIGNED_FORMAT:
        return None
    row = db.execute("SELECT * FROM sittings ORDER BY rowid DESC LIMIT 1").fetchone()
    return Signature(*row) if row else None


def is_signed(db: sqlite3.Connection, signature: Signature | None) -> bool:
    """Whether the file has that change, and so every change before it."""
    query = "SELECT 1 FROM sittings WHERE sitting = ? AND changes >= ?"
    return not signature or bool(last_signature(db) and db.execute(query, signature).fetchone())
