"""A score sheet and its rounds."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from nerts_cli.engine.rules import RANGES, STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.notation.paces import SLOWEST_PACE_MS
from nerts_cli.people.entries import Entry
from nerts_cli.people.sheet import Sheet, SheetKind, SheetRound
from nerts_cli.store.damage import decoding
from nerts_cli.store.decoding import milliseconds, moment, within
from nerts_cli.store.encoding import decode_rules
from nerts_cli.store.sheets.columns import decode_columns, names_by_id, rekeyed

_MOST_POINTS = 10_000  # in a round
_PILE = RANGES["nerts_size"]


def decode_sheet(row: sqlite3.Row, rounds: Iterable[sqlite3.Row] = ()) -> Sheet:
    """With any round that was taken back, which has no entries."""
    with decoding():
        rules, columns = decode_rules(row["rules"]), decode_columns(row)
        played = [decode_round(each, rules) for each in rounds]
        names = names_by_id(columns, (each.entries for each in played))
        piles = json.loads(row["piles"]).items()
        return Sheet(
            started=moment(row["started"]),
            rules=rules,
            names=tuple(dict.fromkeys(names.values())),
            piles={names[key]: within(cards, *_PILE) for key, cards in piles},
            rounds=tuple(replace(r, entries=rekeyed(r.entries, names)) for r in played),
            kind=SheetKind(row["kind"]),
            renamed=frozenset(names[key] for key, column in columns.items() if column.renamed),
            deleted=bool(row["deleted"]),
        )


def decode_round(row: sqlite3.Row, rules: Rules = STANDARD) -> SheetRound:
    """Its entries are by the ids of their columns."""
    entries = {key: _entry(stored) for key, stored in json.loads(row["entries"]).items()}
    duration_ms = row["duration_ms"] and milliseconds(row["duration_ms"])
    return SheetRound(moment(row["played"]), rules, entries, duration_ms)


def _entry(stored: dict[str, Any]) -> Entry:
    return Entry(
        dealt=within(stored["dealt"], *_PILE),
        points=within(stored["points"], -_MOST_POINTS, _MOST_POINTS),
        up=within(stored["up"], 0, 52) if "up" in stored else None,
        left=within(stored["left"], 0, _PILE[1]) if "left" in stored else None,
        kings=within(stored["kings"], 0, 4) if "kings" in stored else None,
        out=bool(stored.get("out")),
        pace_ms=within(stored["pace_ms"], 1, SLOWEST_PACE_MS) if "pace_ms" in stored else None,
        style=style if (style := stored.get("style")) in STYLES else None,
    )
