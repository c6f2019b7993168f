"""A game's record, read back from its rows and checked move by move."""

import sqlite3

from nerts_cli.engine.styles import STYLES
from nerts_cli.match.game import GameRecord
from nerts_cli.match.ladder import rung_at
from nerts_cli.match.record import Event, Person, RoundRecord
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding import (
    decode_deal,
    decode_move,
    decode_rules,
    decode_seats,
    decode_table,
)

OWN_SEAT = 0  # the user's, in every stored game
# Only moves yet to come depend on the style, so one that this release lacks is no damage.
_STAND_IN_STYLE = "steady"


def read_record(db: sqlite3.Connection, game: sqlite3.Row) -> GameRecord:
    """`game` is a row of the table of games."""
    rows = db.execute("SELECT * FROM rounds WHERE game = ? ORDER BY round", (game["id"],))
    with decoding(f"game {game['id']}"):
        rounds = [_read_round(db, row, number) for number, row in enumerate(rows, start=1)]
        if {len(played.deal.hands) for played in rounds} != {game["players"]}:
            raise ValueError("no rounds, or the wrong number of hands")
        limit = None if game["max_rounds"] is None else int(game["max_rounds"])
        rules = decode_rules(game["rules"])
        if len(seats := decode_seats(game["seats"], rules)) not in (0, game["players"]):
            raise ValueError("the wrong number of seats")
        seed, rung = int(game["seed"]), rung_at(rounds[0].level)
        return GameRecord(rules, game["players"], seed, limit, rounds, seats, rung)


def _read_round(db: sqlite3.Connection, row: sqlite3.Row, number: int) -> RoundRecord:
    events = db.execute(
        "SELECT * FROM events WHERE game = ? AND round = ? ORDER BY event", (row["game"], number)
    ).fetchall()
    if row["round"] != number or (events and events[-1]["event"] != len(events)):
        raise ValueError("a row is missing")
    played = RoundRecord(
        deal=decode_deal(row["deal"]),
        seed=int(row["seed"]),
        level=str(row["level"]),
        style=row["style"] if row["style"] in STYLES else _STAND_IN_STYLE,
        live=bool(row["live"]),
        people={OWN_SEAT: Person(decode_table(row["deal"]), bool(row["assisted"]))},
        clock_ms=int(row["clock_ms"]),
        retried=bool(row["retried"]),
    )
    table = played.opening_table()
    for event in events:
        seat, move, landed = int(event["seat"]), decode_move(event["move"]), bool(event["landed"])
        if not 0 <= seat < len(played.deal.hands):
            raise ValueError("no such seat")
        if landed and not table.allows(seat, move):
            raise ValueError("an illegal move")
        played.events.append(Event.happen(table, int(event["time_ms"]), seat, move, landed))
    return played
