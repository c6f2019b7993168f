"""The summary on each finished round's row, so that nothing has to replay old rounds."""

import json
import sqlite3
from dataclasses import replace
from operator import itemgetter

from nerts_cli.match.record import HOSTED, TABLES
from nerts_cli.match.summary import RoundSummary
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.seats import decode_company
from nerts_cli.store.encoding.summaries import decode_summary

# True of a row of `rounds` that says something of the player: they made a move in it.
TOOK_PART = """EXISTS (SELECT 1 FROM events WHERE game = rounds.game AND round = rounds.round
    AND move != 'wait' AND seat = (SELECT own_seat FROM games WHERE id = rounds.game))"""


def latest_summaries(
    store: Store,
    limit: int,
    live: bool | None = None,
    assisted: bool | None = None,
    level: str | None = None,
    rivals: bool = False,
    table: str | None = None,
) -> list[RoundSummary]:
    """Returns the last `limit` finished rounds of a kind (None: any) in which the player moved.

    The oldest comes first. `rivals` leaves out solitaire, and hosted rounds are always left out.
    The time taken grows with `limit`, not with the number stored.
    """
    kinds = [
        (is_live, is_assisted, at)
        for is_live in (False, True)
        for is_assisted in (False, True)
        for at in TABLES
        if live in (None, is_live) and assisted in (None, is_assisted) and table in (None, at)
    ]
    query = f"""SELECT *, (SELECT seats FROM games WHERE id = game) AS seats,
        (SELECT own_seat FROM games WHERE id = game) AS own_seat FROM rounds
        WHERE live = ?1 AND assisted = ?2 AND at_table = ?3 AND ended NOT NULL AND {TOOK_PART}
        AND level {"=" if level else "!="} ?4 {"AND players > 1" if rivals else ""}
        ORDER BY sequence DESC, rowid DESC LIMIT ?5"""

    def fetch(db: sqlite3.Connection) -> list[RoundSummary]:
        rows = [row for kind in kinds for row in db.execute(query, (*kind, level or HOSTED, limit))]
        with decoding():
            rows.sort(key=itemgetter("sequence", "game", "round"))
            companies = [decode_company(row["seats"], row["own_seat"]) for row in rows]
        return [replace(decode_summary(r), company=c) for r, c in zip(rows, companies, strict=True)]

    found = {(summary.game, summary.round): summary for summary in store.read(fetch, ())}
    unsaved = [summary for held in store.unsaved.values() for summary in held]
    for summary in unsaved:
        found.pop((summary.game, summary.round), None)
    wanted = (
        s
        for s in unsaved
        if (s.live, s.assisted, s.table) in kinds
        and (s.level == level if level else s.level != HOSTED)
        and (s.players > 1 or not rivals)
    )
    # A game that went two ways is stored twice, but the rounds before that were played once.
    rounds = [*{(s.ended, s.round, s.scores): s for s in found.values()}.values(), *wanted]
    return rounds[max(0, len(rounds) - limit) :]


def write_summary(
    db: sqlite3.Connection, game: int, number: int, summary: RoundSummary | None
) -> None:
    """Writes a round's summary. None clears it, for a round that an undo has opened again."""
    values: tuple[object, ...] = (None,) * 9
    if summary:
        values = (
            summary.ended.isoformat(timespec="microseconds"),
            summary.scoring,
            summary.players,
            summary.pace_ms,
            summary.player_pace_ms,
            json.dumps(summary.scores),
            summary.margin,
            summary.card_margin,
            summary.went_out,
        )
    db.execute(
        """UPDATE rounds SET ended = ?, scoring = ?, players = ?, pace_ms = ?, player_pace_ms = ?,
        scores = ?, margin = ?, card_margin = ?, went_out = ? WHERE game = ? AND round = ?""",
        (*values, game, number),
    )
