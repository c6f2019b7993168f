"""The summary on each finished round's row, so that nothing has to replay old rounds."""

import json
import math
import sqlite3
from datetime import datetime

from nerts_cli.match.record import REAL, TABLES
from nerts_cli.match.summary import RoundSummary
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import decode_table
from nerts_cli.store.schema import IS_REAL

COLUMNS = """game, round, ended, level, style, live, assisted, retried, scoring, players, pace_ms,
    player_pace_ms, clock_ms, scores, margin, card_margin, went_out, deal"""


def latest_summaries(
    store: Store,
    limit: int,
    live: bool | None = None,
    assisted: bool | None = None,
    level: str | None = None,
    rivals: bool = False,
    table: str | None = None,
) -> list[RoundSummary]:
    """The last `limit` finished rounds of that kind (None: any), oldest first.

    `rivals` leaves out solitaire. The time taken grows with `limit`, not with the number stored.
    """
    kinds = [
        (is_live, is_assisted, at == REAL)
        for is_live in (False, True)
        for is_assisted in (False, True)
        for at in TABLES
        if live in (None, is_live) and assisted in (None, is_assisted) and table in (None, at)
    ]
    query = f"""SELECT {COLUMNS} FROM rounds
        WHERE live = ?1 AND assisted = ?2 AND {IS_REAL} = ?3 AND ended NOT NULL
        {"AND level = ?4" if level else ""} {"AND players > 1" if rivals else ""}
        ORDER BY ended DESC, rowid DESC LIMIT ?5"""

    def fetch(db: sqlite3.Connection) -> list[RoundSummary]:
        rows = (row for kind in kinds for row in db.execute(query, (*kind, level, limit)))
        return [decode_summary(row) for row in rows]

    found = {(summary.game, summary.round): summary for summary in store.read(fetch, ())}
    unsaved = [summary for held in store.unsaved.values() for summary in held]
    for summary in unsaved:
        found.pop((summary.game, summary.round), None)
    wanted = (
        s
        for s in unsaved
        if (s.live, s.assisted, s.table == REAL) in kinds
        and level in (None, s.level)
        and (s.players > 1 or not rivals)
    )
    # A game that went two ways is stored twice, but the rounds before that were played once.
    rounds = [*{(s.ended, s.round, s.scores): s for s in found.values()}.values(), *wanted]
    rounds.sort(key=lambda summary: (summary.ended, summary.game, summary.round))
    return rounds[max(0, len(rounds) - limit) :]


def write_summary(
    db: sqlite3.Connection, game: int, number: int, summary: RoundSummary | None
) -> None:
    """None clears it, for a round that an undo has opened again."""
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


def decode_summary(row: sqlite3.Row) -> RoundSummary:
    with decoding(f"a round of game {row['game']}"):
        summary = RoundSummary(
            game=int(row["game"]),
            round=int(row["round"]),
            ended=datetime.fromisoformat(row["ended"]).astimezone(),
            level=str(row["level"]),
            style=str(row["style"]),
            live=bool(row["live"]),
            assisted=bool(row["assisted"]),
            retried=bool(row["retried"]),
            scoring=str(row["scoring"]),
            players=int(row["players"]),
            pace_ms=int(row["pace_ms"]) if row["players"] > 1 else None,
            player_pace_ms=int(row["player_pace_ms"]),
            duration_ms=int(row["clock_ms"]),
            scores=tuple(int(score) for score in json.loads(row["scores"])),
            margin=float(row["margin"]),
            card_margin=float(row["card_margin"]),
            went_out=None if row["went_out"] is None else int(row["went_out"]),
            table=decode_table(row["deal"]),
        )
        if len(summary.scores) != summary.players or summary.went_out not in (
            None,
            *range(summary.players),
        ):
            raise ValueError("the seats do not add up")
        measures = (
            summary.pace_ms or 1,
            summary.player_pace_ms,
            summary.margin,
            summary.card_margin,
        )
        if min(measures[:2]) <= 0 or not all(map(math.isfinite, measures)):
            raise ValueError("an impossible measure")
        return summary
