"""Loads the rounds that show how well the player plays."""

import json
import sqlite3
from statistics import mode

from nerts_cli.match.record import HOSTED, TABLES
from nerts_cli.people.form import Form, RoundEvidence, SeatSetup
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.summaries import decode_summary
from nerts_cli.store.summaries import TOOK_PART

_MOST_ROUNDS = 500  # an older sheet is tied to the earliest of these
_LATELY = 20  # rounds
_LEAST_ROUNDS = 3
_RACES = f"""SELECT * FROM rounds
    WHERE players > 1 AND ended NOT NULL AND level != '{HOSTED}' AND {TOOK_PART}"""


def load_form(store: Store, table: str | None = None) -> Form:
    """Loads the player's form, from rounds without help if there are any.

    It uses rounds in turns or live ones, whichever were played more of late. With a `table`, it
    uses only the rounds at that table, if there are any.
    """

    def fetch(db: sqlite3.Connection) -> list[RoundEvidence]:
        latest = f"{_RACES} AND assisted = ? {{}} ORDER BY sequence DESC LIMIT ?"
        for assisted in (False, True):
            if rows := db.execute(latest.format(""), (assisted, _LATELY)).fetchall():
                live = mode(row["live"] for row in rows)
                query = latest.format("AND live = ?")
                rows = db.execute(query, (assisted, live, _MOST_ROUNDS)).fetchall()
                rows = [row for row in rows if row["at_table"] == table] or rows
                return [*filter(None, map(_evidence_of, rows))]
        return []

    return Form(store.read(fetch, []))


def live_form(store: Store) -> Form | None:
    """Quickly loads the form of the last few live rounds without help, once there are enough."""
    query = (
        f"{_RACES} AND at_table = ? AND live = 1 AND assisted = 0 ORDER BY sequence DESC LIMIT ?"
    )

    def fetch(db: sqlite3.Connection) -> list[RoundEvidence]:
        rows = [row for table in TABLES for row in db.execute(query, (table, _LATELY))]
        return [*filter(None, map(_evidence_of, rows))]

    evidence = store.read(fetch, [])
    return Form(evidence) if len(evidence) >= _LEAST_ROUNDS else None


def _evidence_of(row: sqlite3.Row) -> RoundEvidence | None:
    with decoding():
        # Decoding every card would take three times as long, and the home screen waits for this.
        summary, deal = decode_summary(row), json.loads(row["deal"])
        if deal["foundations"] or deal["hands"][0]["waste"]:  # it began at a chosen position
            return None
        seats = [
            SeatSetup(hand.get("style", summary.style), hand["pace_ms"], len(hand["nerts"].split()))
            for hand in deal["hands"]
        ]
        return RoundEvidence.of(summary.ended, summary.player_pace_ms, summary.card_margin, seats)
