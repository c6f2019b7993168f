"""The list of games, read without replaying any of them."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime

from nerts_cli.engine.rules import Rules
from nerts_cli.match.viewer import turned, turned_seat
from nerts_cli.store.damage import decoding
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.deals import decode_rules
from nerts_cli.store.encoding.seats import decode_company
from nerts_cli.store.encoding.values import moment
from nerts_cli.store.games import HAS_MOVED, LATEST_FIRST
from nerts_cli.store.parts import WholeGame, whole_game


@dataclass(frozen=True)
class GameSummary:
    """One game, as `nerts history` lists it."""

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
    winner: int | None  # a place in `totals`
    company: tuple[str, ...]  # the rivals who were given names


def latest_games(store: Store, limit: int) -> list[GameSummary]:
    """Returns the last `limit` games in which the player moved, the oldest first."""

    def fetch(db: sqlite3.Connection) -> list[GameSummary]:
        found: dict[int, WholeGame] = {}
        for (part,) in db.execute(f"SELECT id FROM games WHERE {HAS_MOVED} {LATEST_FIRST}"):
            if len(found) == limit:
                break
            whole = whole_game(db, part)
            found[whole.id] = whole
        return [_summarise(db, whole) for whole in found.values()]

    return list(reversed(store.read(fetch, ())))


def _summarise(db: sqlite3.Connection, whole: WholeGame) -> GameSummary:
    """Sums up a game. The seats, the totals and the result are those of its last part."""
    game = db.execute("SELECT * FROM games WHERE id = ?", whole.parts[-1:]).fetchone()
    query = "SELECT * FROM rounds WHERE game = ? ORDER BY round"
    rounds = [row for part in whole.parts for row in db.execute(query, (part,))]
    counted = sum(bool(row["ended"]) and not row["retried"] for row in rounds)
    with decoding():
        seat, totals = game["own_seat"], [int(total) for total in json.loads(game["totals"])]
        if len(totals) != game["players"]:
            raise ValueError("the seats do not add up")
        return GameSummary(
            id=whole.id,
            played=moment(game["played"]).astimezone(),
            rules=decode_rules(game["rules"]),
            level=str(rounds[-1]["level"]),
            live=bool(rounds[-1]["live"]),
            table=str(rounds[-1]["at_table"]),
            assisted=any(row["assisted"] for row in rounds),
            rounds=len(whole.numbers) or counted,
            totals=turned(totals, seat),
            finished=bool(game["finished"]),
            winner=turned_seat(game["winner"], seat, len(totals)),
            company=decode_company(game["seats"], seat),
        )
