"""What the store does about damage. Each function returns what to tell the player."""

import sqlite3
from io import BytesIO
from pathlib import Path

from nerts_cli.files import replace_file
from nerts_cli.store.damage import has_log, unused_name
from nerts_cli.store.export import heading_line, json_columns, row_line
from nerts_cli.store.merging import describe, merge
from nerts_cli.store.merging.sense import take_out_nonsense
from nerts_cli.store.merging.sources import empty_source, read_database
from nerts_cli.store.strays import Stray


def take_out_bad_rows(db: sqlite3.Connection, path: Path) -> list[str]:
    """All of them at once, so that there is one message. They are kept as an export."""
    rows, counts = take_out_nonsense(db)
    if not rows:
        return []  # another copy has done it
    aside = unused_name(path, "damaged", ".jsonl")
    lines = [
        heading_line(),
        *(row_line(table, row, json_columns(db, table)) for table, row in rows),
    ]
    replace_file(aside, BytesIO("".join(lines).encode()))
    return [f"Set aside as damaged: {describe(counts)}, now in {aside}. The rest is unharmed."]


def take_in(db: sqlite3.Connection, stray: Stray) -> list[str]:
    if not stray.path.exists() and not has_log(stray.path):
        return []  # it was noted, but could not be moved
    with empty_source() as source:
        read_database(source, stray.path)
        lost = describe(source.take_out_nonsense())
        found = describe(merge(db, source.tables))
    sentences = [
        stray.cause,
        f"Recovered {found or 'nothing'}." if found or source.damaged else "Nothing was lost.",
        f"Could not recover {lost}." if lost else "",
        f"The old file is kept as {stray.path}.",
    ]
    return [" ".join(filter(None, sentences))]
