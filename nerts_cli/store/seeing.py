"""Sightings from the drills and from reviewed live rounds. Only the latest are ever read."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from math import isfinite
from typing import Any

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import SORTED
from nerts_cli.store.damage import NONSENSE, decoding
from nerts_cli.store.database import Store
from nerts_cli.store.ladder import next_rung
from nerts_cli.store.rows import insert
from nerts_cli.store.schema import stamp
from nerts_cli.training.seeing.standing import ANSWERS, ROUND_DAYS, ROUNDS, Sample, Seeing, assess
from nerts_cli.training.seeing.targets import SeeingDrill, counted_ms

# What an answer in `spots` says of today's patterns. It did not note where the card came from or
# went, so it counts for both until newer answers replace it.
_SPOTS = {
    Pattern.NERTS_UP: "nerts",
    Pattern.NERTS_PILE: "nerts",
    Pattern.WASTE_UP: "foundation",
    Pattern.PILE_UP: "foundation",
    Pattern.MERGE: "merge",
}
_LATEST = "SELECT * FROM {} WHERE pattern = ? AND answered <= ? ORDER BY answered DESC LIMIT ?"
_REVIEWS_TO_SEARCH = 50
# A round that has changed since its review has ended at another time.
_LIVE_ROUNDS = """SELECT ended, speed
    FROM (SELECT * FROM reviews WHERE ended <= ? ORDER BY ended DESC LIMIT ?)
    CROSS JOIN rounds USING (game, round, ended)
    WHERE live AND NOT assisted ORDER BY ended DESC"""


def load_seeing(store: Store, now: datetime) -> Seeing:
    """As things stood at `now`, with the targets of the next rung."""
    samples = (_sample(store, until) for until in (now, now - timedelta(weeks=1)))
    return assess(next(samples), next(samples), next_rung(store).pace_ms)


def save_sighting(
    store: Store, answered: datetime, sighting: Sighting, drill: SeeingDrill, table: str = SORTED
) -> None:
    row = {
        "answered": stamp(answered),
        "drill": drill.value,
        "at_table": table,
        "pattern": sighting.pattern.value,
        "time_ms": sighting.time_ms,
        "seen": sighting.seen,
    }
    store.write(lambda db: insert(db, "sightings", row))


def decode_sightings(stored: Iterable[Mapping[str, Any]]) -> tuple[Sighting, ...]:
    """Of a review."""
    sightings = tuple(
        Sighting(Pattern(s["pattern"]), int(s["time_ms"]), bool(s["seen"]), float(s["points"]))
        for s in stored
    )
    if not all(isfinite(each.points) for each in sightings):
        raise ValueError("not a number")
    return sightings


def _sample(store: Store, until: datetime) -> Sample:
    def fetch(db: sqlite3.Connection) -> Sample:
        answers = {p: rows for p in Pattern if (rows := _answers(db, p, stamp(until)))}
        with decoding("an answer in a drill"):
            latest = {p: datetime.fromisoformat(rows[0]["answered"]) for p, rows in answers.items()}
            order = sorted(latest, key=lambda pattern: latest[pattern])
            drilled = {p: [_decode(p, row) for row in answers[p]] for p in order}
            table = answers[order[-1]][0].get("at_table", SORTED) if order else SORTED
            return Sample(drilled, _rounds(db, stamp(until), latest.values()), table)

    return store.read(fetch, Sample())


def _answers(db: sqlite3.Connection, pattern: Pattern, until: str) -> list[dict[str, Any]]:
    rows = db.execute(_LATEST.format("sightings"), (pattern.value, until, ANSWERS)).fetchall()
    # Those were asked in another way, so they give way as soon as there are a few of these.
    if pattern in _SPOTS and (room := ANSWERS - 3 * len(rows)) > 0:
        rows += db.execute(_LATEST.format("spots"), (_SPOTS[pattern], until, room)).fetchall()
    return [dict(row) for row in rows]


def _decode(pattern: Pattern, row: Mapping[str, Any]) -> Sighting:
    if "seen" in row:
        return Sighting(pattern, int(row["time_ms"]), bool(row["seen"]))
    return Sighting(
        pattern, counted_ms(SeeingDrill.SPOT, int(row["time_ms"])), bool(row["correct"])
    )


def _rounds(
    db: sqlite3.Connection, until: str, drilled: Iterable[datetime]
) -> list[tuple[Sighting, ...]]:
    found = []
    for row in db.execute(_LIVE_ROUNDS, (until, _REVIEWS_TO_SEARCH)).fetchall():
        with suppress(*NONSENSE):  # as is a review from before there were sightings
            sightings = decode_sightings(json.loads(row["speed"])["sightings"])
            found.append((datetime.fromisoformat(row["ended"]).astimezone(), sightings[::-1]))
        if len(found) == ROUNDS:
            break
    times = [*drilled, *(ended for ended, _ in found)]
    return [each for ended, each in found if max(times) - ended < timedelta(days=ROUND_DAYS)]
