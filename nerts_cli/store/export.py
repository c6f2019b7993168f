"""The player's data as text for other programs: every table as JSON lines, or rounds as CSV."""

import csv
import json
import re
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import chain
from statistics import fmean

from nerts_cli import __version__
from nerts_cli.engine.rules import MAX_PLAYERS
from nerts_cli.match.viewer import turned
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import SheetKind
from nerts_cli.store import schema
from nerts_cli.store.damage import Damaged, check_pages
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.deals import decode_deal
from nerts_cli.store.encoding.sheet_columns import names_on_sheets, rekeyed
from nerts_cli.store.encoding.sheets import read_sheets
from nerts_cli.store.encoding.summaries import decode_summary
from nerts_cli.store.merging import Progress
from nerts_cli.store.merging.checks import take_out_nonsense
from nerts_cli.store.merging.sources import END
from nerts_cli.store.parts import whole_game
from nerts_cli.store.rows import Row, connect, copy_database
from nerts_cli.store.sheets import numbered

CSV_COLUMNS = (
    *("game", "round", "ended", "rules", "scoring", "level", "style", "live", "assisted"),
    *("retried", "players", "pace", "my_pace", "seconds", "score", "margin", "went_out"),
    *(f"rival_{seat}{part}" for seat in range(1, MAX_PLAYERS) for part in ("", "_score")),
    "table",
)
# Where a spreadsheet would start a formula. In some countries it also splits cells at `;`.
_FORMULA_START = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@])")


@contextmanager
def checked_copy(store: Store, report: Progress) -> Iterator[sqlite3.Connection | None]:
    """Gives a copy of the history that has passed import's checks, so no game need wait."""

    def check() -> sqlite3.Connection:
        store.keeper.transact(lambda db: copy_database(db, copy), writes=False)
        check_pages(copy)
        if take_out_nonsense(copy, report=report):
            raise Damaged("a row makes no sense")
        return copy

    with closing(connect("")) as copy:
        yield store.attempt(check, None)


def json_lines(db: sqlite3.Connection, settings: Mapping[str, object]) -> Iterator[str]:
    """Yields an export: a heading, the settings, a line for each row, and a last line."""
    yield _line({"export": "nerts", "format": schema.FORMAT, "release": __version__})
    yield _line({"table": "settings", "row": settings})
    # Every table in the file, so also one that a later release has added within this format.
    tables = """SELECT name FROM sqlite_master
        WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name != 'sittings'"""
    names = names_on_sheets(db)
    for (table,) in db.execute(tables).fetchall():
        holds_json = [name for name, kind in schema.columns_of(db, table).items() if "JSON" in kind]
        for row in map(dict, db.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))):
            for column in holds_json:
                with suppress(ValueError, TypeError):  # null, or a review that is damaged
                    row[column] = json.loads(row[column])
            yield _line({"table": table, "row": row | _by_name(table, row, names)})
    yield _line({"table": END, "row": {}})


def _by_name(table: str, row: Row, on_sheets: Mapping[str, Mapping[str, str]]) -> Row:
    """Returns the cells that hold the ids of a sheet's columns, with the players' names instead."""
    if table == "sheet_rounds":
        return {"entries": rekeyed(row["entries"], on_sheets[row["sheet"]])}
    if table == "sheets":
        names = on_sheets[row["started"]]
        piles = rekeyed(row["piles"], names)
        return {"columns": [*names], "names": [*names.values()], "piles": piles}
    return {}


def csv_lines(db: sqlite3.Connection) -> Iterator[str]:
    """Yields a heading, a line for each finished round, and then those of the score sheets."""
    writer = csv.writer(_Echo())
    yield writer.writerow(CSV_COLUMNS)
    query = """SELECT rounds.*, own_seat FROM rounds JOIN games ON id = game
        WHERE ended NOT NULL ORDER BY game, round"""
    for cells in chain((_cells(db, row) for row in db.execute(query)), _with_real_cards(db)):
        yield writer.writerow(safe_text(cell) if isinstance(cell, str) else cell for cell in cells)


def safe_text(text: str) -> str:
    """Returns `text` as a cell that no spreadsheet takes for a formula."""
    text = unicodedata.normalize("NFKC", text)  # some take a full-width `=` for the real one
    return _FORMULA_START.sub(r"\1'", "".join(c if c.isprintable() else " " for c in text))


def _cells(db: sqlite3.Connection, row: sqlite3.Row) -> list[object]:
    summary, deal = decode_summary(row), decode_deal(row["deal"])
    hands = turned(deal.hands, row["own_seat"])
    rivals = list(zip(hands[1:], summary.scores[1:], strict=True))
    whole = whole_game(db, summary.game)
    number = whole.numbers.get((summary.game, summary.round))
    return [
        whole.id if number else summary.game,
        number or summary.round,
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
        None if summary.went_out is None else hands[summary.went_out].name,
        *(cell for hand, score in rivals for cell in (hand.name, score)),
        *[None, None] * (MAX_PLAYERS - summary.players),
        summary.table,
    ]


def _with_real_cards(db: sqlite3.Connection) -> Iterator[list[object]]:
    for game, sheet in numbered(read_sheets(db)).items():
        for number, played in enumerate(sheet.rounds, start=1):
            theirs = {name: entry.points for name, entry in played.entries.items()}
            mine = theirs.pop(ME, None)
            rivals = 0 if sheet.rules.first_out else fmean(theirs.values())
            paces_ms = [entry.pace_ms for entry in played.entries.values() if entry.pace_ms]
            cells: dict[str, object] = {
                "game": game,
                "round": number,
                "ended": played.played.astimezone().isoformat(timespec="seconds"),
                "rules": sheet.rules.name,
                "scoring": sheet.rules.scoring,
                "players": len(played.entries),
                "pace": sum(paces_ms) // len(paces_ms) / 1000 if paces_ms else None,
                "score": mine,
                "margin": None if mine is None else round(mine - rivals, 2),
                "went_out": next((n for n, entry in played.entries.items() if entry.out), None),
                "seconds": played.duration_ms and played.duration_ms / 1000,
                "table": "deck" if sheet.kind is SheetKind.DECK else "cards",
            }
            # A line has room for seven rivals, so an eighth goes on a second line.
            for start in range(0, len(theirs), MAX_PLAYERS - 1):
                seats: dict[str, object] = {}
                for seat, each in enumerate([*theirs.items()][start:], start=1):
                    seats |= {f"rival_{seat}": each[0], f"rival_{seat}_score": each[1]}
                yield [(cells | seats).get(column) for column in CSV_COLUMNS]


def _line(value: object) -> str:
    return json.dumps(value, default=_as_text) + "\n"


def _as_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)


class _Echo:
    """Makes `writerow` return its line."""

    def write(self, line: str) -> str:
        return line
