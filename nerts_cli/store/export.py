"""The player's data as text for other programs: every table as JSON lines, or rounds as CSV."""

import csv
import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress

from nerts_cli import __version__
from nerts_cli.engine.rules import MAX_PLAYERS
from nerts_cli.store import schema
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding import decode_deal
from nerts_cli.store.rows import Row
from nerts_cli.store.summaries import decode_summary

CSV_COLUMNS = (
    *("game", "round", "ended", "rules", "scoring", "level", "style", "live", "assisted"),
    *("retried", "players", "pace", "my_pace", "seconds", "score", "margin", "went_out"),
    *(f"rival_{seat}{part}" for seat in range(1, MAX_PLAYERS) for part in ("", "_score")),
    "table",
)
# Where a spreadsheet would start a formula. In some countries it also splits cells at `;`.
_FORMULA_START = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@])")


def json_lines(db: sqlite3.Connection, settings: Mapping[str, object]) -> Iterator[str]:
    yield heading_line()
    yield _line({"table": "settings", "row": settings})
    # Every table in the file, so also one that a later release has added within this format.
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    for (table,) in db.execute(tables).fetchall():
        holds_json = json_columns(db, table)
        for row in db.execute('SELECT * FROM "{}"'.format(table.replace('"', '""'))):
            yield row_line(table, dict(row), holds_json)


def json_columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for name, declared in schema.columns_of(db, table).items() if "JSON" in declared]


def heading_line() -> str:
    return _line({"export": "nerts", "format": schema.current_format(), "release": __version__})


def row_line(table: str, row: Row, holds_json: list[str]) -> str:
    for column in holds_json:
        with suppress(ValueError, TypeError):  # null, or damaged: it goes out as it is
            row[column] = json.loads(row[column])
    return _line({"table": table, "row": row})


def csv_lines(db: sqlite3.Connection) -> Iterator[str]:
    """A heading, and a line for each finished round."""
    writer = csv.writer(_Echo())
    yield writer.writerow(CSV_COLUMNS)
    for row in db.execute("SELECT * FROM rounds WHERE ended NOT NULL ORDER BY game, round"):
        yield writer.writerow(safe_text(c) if isinstance(c, str) else c for c in _cells(row))


def safe_text(text: str) -> str:
    """`text` as a cell that no spreadsheet takes for a formula."""
    text = unicodedata.normalize("NFKC", text)  # some take a full-width `=` for the real one
    return _FORMULA_START.sub(r"\1'", "".join(c if c.isprintable() else " " for c in text))


def _cells(row: sqlite3.Row) -> list[object]:
    summary = decode_summary(row)
    with decoding(f"a round of game {summary.game}"):
        deal = decode_deal(row["deal"])
        rivals = list(zip(deal.rivals, summary.scores[1:], strict=True))
    return [
        summary.game,
        summary.round,
        summary.ended.isoformat(timespec="seconds"),
        deal.rules.name,
        summary.scoring,
        summary.level,
        summary.style,
        int(summary.live),
        int(summary.assisted),
        int(summary.retried),
        summary.players,
        summary.pace_ms and summary.pace_ms / 1000,
        summary.player_pace_ms / 1000,
        summary.duration_ms / 1000,
        summary.scores[0],
        round(summary.margin, 2),
        None if summary.went_out is None else deal.hands[summary.went_out].name,
        *(cell for hand, score in rivals for cell in (hand.name, score)),
        *[None, None] * (MAX_PLAYERS - summary.players),
        summary.table,
    ]


def _line(value: object) -> str:
    return json.dumps(value, default=_as_text) + "\n"


def _as_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


class _Echo:
    """Makes `writerow` return its line."""

    def write(self, line: str) -> str:
        return line
