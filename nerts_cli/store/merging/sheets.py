"""Merging score sheets: of each sheet and of each of its rounds, the version changed last."""

import sqlite3
from collections import Counter

from nerts_cli.store.merging.training import take_rows


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    as_new = "changed >= :changed"
    sheets = take_rows(ours, theirs, "sheets", f"started = :started AND {as_new}")
    same = "sheet = :sheet AND played = :played"
    return sheets + take_rows(ours, theirs, "sheet_rounds", f"{same} AND {as_new}")
