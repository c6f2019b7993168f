"""Games of which a bad page took only the row in `games`. One such page holds a dozen."""

import json
import sqlite3
from contextlib import suppress

from nerts_cli.engine.standings import winner
from nerts_cli.match.game import MAX_SEED
from nerts_cli.store.damage import NONSENSE
from nerts_cli.store.encoding import decode_deal, encode_rules
from nerts_cli.store.rows import Row, insert, select


def restore_games(db: sqlite3.Connection) -> None:
    """Works each row out again from the finished rounds."""
    lost = "SELECT DISTINCT game FROM rounds WHERE game NOT IN (SELECT id FROM games)"
    finished = "SELECT * FROM rounds WHERE game = ? AND ended NOT NULL ORDER BY round"
    for (game,) in db.execute(lost).fetchall():
        with suppress(*NONSENSE, sqlite3.IntegrityError):
            insert(db, "games", _game_of(select(db, finished, game)))


def _game_of(rounds: list[Row]) -> Row:
    first, deal = rounds[0], decode_deal(rounds[0]["deal"])
    sheet = [json.loads(row["scores"]) for row in rounds if not row["retried"]]
    totals = [sum(scores[seat] for scores in sheet) for seat in range(len(deal.hands))]
    won = winner(deal.rules, totals)
    return {
        "id": first["game"],
        "started": first["ended"],
        "played": rounds[-1]["ended"],
        "rules": encode_rules(deal.rules),
        "players": len(deal.hands),
        "seed": first["seed"] % MAX_SEED,  # it decides only deals yet to come
        "finished": won is not None,
        "totals": json.dumps(totals),
        "winner": won,
    }
