"""Saves and loads how quickly the player saw each pattern, in drills and in live rounds."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.match.record import HOSTED, SORTED
from nerts_cli.store.damage import NONSENSE, decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.training import decode_sightings
from nerts_cli.store.encoding.values import milliseconds, moment
from nerts_cli.store.rows import insert
from nerts_cli.store.schema import stamp
from nerts_cli.store.summaries import TOOK_PART
from nerts_cli.training.lookback import RECENT_ROUNDS
from nerts_cli.training.seeing.progress import ANSWERS, ROUND_DAYS, Sample

_LATEST = (
    "SELECT * FROM sightings WHERE pattern = ? AND answered <= ? ORDER BY answered DESC LIMIT ?"
)
_REVIEWS_TO_SEARCH = 50
# A round that has changed since its review has ended at another time.
_LIVE_ROUNDS = f"""SELECT ended, speed
    FROM (SELECT * FROM reviews WHERE ended <= ? ORDER BY ended DESC LIMIT ?)
    CROSS JOIN rounds USING (game, round, ended)
    WHERE live AND NOT assisted AND level != '{HOSTED}' AND {TOOK_PART} ORDER BY ended DESC"""


def save_sighting(
    store: Store, answered: datetime, sighting: Sighting, drill: str, table: str = SORTED
) -> None:
    row = {
        "answered": stamp(answered),
        "drill": drill,
        "at_table": table,
        "pattern": sighting.pattern.value,
        "time_ms": sighting.time_ms,
        "seen": sighting.seen,
    }
    store.write(lambda db: insert(db, "sightings", row))


def latest_sightings(store: Store, until: datetime) -> Sample:
    """Loads the latest answers in the drills and sightings in live rounds, as of `until`."""

    def fetch(db: sqlite3.Connection) -> Sample:
        found = {p: db.execute(_LATEST, (p, stamp(until), ANSWERS)).fetchall() for p in Pattern}
        answers = {pattern: rows for pattern, rows in found.items() if rows}
        with decoding():
            latest = {p: moment(rows[0]["answered"]) for p, rows in answers.items()}
            order = sorted(latest, key=lambda pattern: latest[pattern])
            drilled = {p: [_decode(p, row) for row in answers[p]] for p in order}
            table = answers[order[-1]][0]["at_table"] if order else SORTED
            return Sample(drilled, _rounds(db, stamp(until), latest.values()), table)

    return store.read(fetch, Sample())


def _decode(pattern: Pattern, row: sqlite3.Row) -> Sighting:
    return Sighting(pattern, milliseconds(row["time_ms"]), bool(row["seen"]))


def _rounds(
    db: sqlite3.Connection, until: str, drilled: Iterable[datetime]
) -> list[tuple[Sighting, ...]]:
    found = []
    for row in db.execute(_LIVE_ROUNDS, (until, _REVIEWS_TO_SEARCH)).fetchall():
        with suppress(*NONSENSE):  # as is a review from before there were sightings
            sightings = decode_sightings(json.loads(row["speed"])["sightings"])
            found.append((datetime.fromisoformat(row["ended"]).astimezone(), sightings[::-1]))
        if len(found) == RECENT_ROUNDS:
            break
    times = [*drilled, *(ended for ended, _ in found)]
    return [each for ended, each in found if max(times) - ended < timedelta(days=ROUND_DAYS)]
