"""A score sheet and its rounds."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any

from nerts_cli.engine.rules import RANGES, STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.notation.paces import SLOWEST_PACE_MS
from nerts_cli.people.entries import Entry
from nerts_cli.people.sheet import Sheet, SheetRound
from nerts_cli.store.damage import decoding
from nerts_cli.store.decoding import moment, within
from nerts_cli.store.encoding import decode_rules

_MOST_POINTS = 10_000  # in a round
_PILE = RANGES["nerts_size"]


def decode_sheet(row: sqlite3.Row, rounds: Iterable[sqlite3.Row] = ()) -> Sheet:
    """With any round that was taken back, which has no entries."""
    with decoding():
        rules = decode_rules(row["rules"])
        played = [decode_round(each, rules) for each in rounds]
        piles = {name: within(cards, *_PILE) for name, cards in json.loads(row["piles"]).items()}
        # A merge can bring in a round with somebody whom this version of the sheet never had.
        names = [*json.loads(row["names"]), *piles, *(n for each in played for n in each.entries)]
        return Sheet(
            started=moment(row["started"]),
            rules=rules,
            names=tuple(map(_text, dict.fromkeys(names))),
            piles=piles,
            rounds=tuple(played),
            hosted=bool(row["hosted"]),
            renamed={was: _text(now) for was, now in json.loads(row["renamed"]).items()},
        )


def decode_round(row: sqlite3.Row, rules: Rules = STANDARD) -> SheetRound:
    entries = {_text(name): _entry(stored) for name, stored in json.loads(row["entries"]).items()}
    return SheetRound(moment(row["played"]), rules, entries)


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


def _text(name: str) -> str:
    if not name.strip().encode():  # which also fails for what is no text, or half a character
        raise ValueError("no name")
    return name
