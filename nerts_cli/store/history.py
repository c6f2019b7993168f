"""The list of games, read without replaying any of them."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime

from nerts_cli.engine.rules import Rules
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import decode_rules, decode_table
from nerts_cli.store.games import HAS_MOVED


@dataclass(frozen=True)
class GameSummary:
    id: int
    played: datetime  # when it was last played, in local time
    rules: Rules
    level: str  # of its last round
    live: bool  # likewise
    table: str  # likewise
    assisted: bool  # in any round
    rounds: int  # those that are finished and count
    totals: tuple[int, ...]  # the player first
    finished: bool
    winner: int | None


def latest_games(store: Store, limit: int) -> list[GameSummary]:
    """The last `limit` games in which the player moved, oldest first."""
    query = f"SELECT * FROM games WHERE {HAS_MOVED} ORDER BY played DESC, id DESC LIMIT ?"

    def fetch(db: sqlite3.Connection) -> list[GameSummary]:
        return [summarise_game(db, game) for game in db.execute(query, (limit,)).fetchall()]

    return list(reversed(store.read(fetch, ())))


def summarise_game(db: sqlite3.Connection, game: sqlite3.Row) -> GameSummary:
    rounds = db.execute(
        "SELECT * FROM rounds WHERE game = ? ORDER BY round", (game["id"],)
    ).fetchall()
    with decoding(f"game {game['id']}"):
        mine, *theirs = (int(total) for total in json.loads(game["totals"]))
        return GameSummary(
            id=game["id"],
            played=datetime.fromisoformat(game["played"]).astimezone(),
            rules=decode_rules(game["rules"]),
            level=str(rounds[-1]["level"]),
            live=bool(rounds[-1]["live"]),
            table=decode_table(rounds[-1]["deal"]),
            assisted=any(row["assisted"] for row in rounds),
            rounds=sum(bool(row["ended"]) and not row["retried"] for row in rounds),
            totals=(mine, *theirs),
            finished=bool(game["finished"]),
            winner=None if game["winner"] is None else int(game["winner"]),
        )
