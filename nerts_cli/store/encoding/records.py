"""A game's record, read back from its rows and checked move by move."""

import sqlite3

from nerts_cli.engine.styles import STYLES
from nerts_cli.match.game import MAX_SEED, GameRecord
from nerts_cli.match.ladder import rung_at
from nerts_cli.match.record import TABLES, HumanSeat, RoundRecord
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding import decode_move
from nerts_cli.store.encoding.deals import decode_deal, decode_rules
from nerts_cli.store.encoding.seats import (
    decode_carried,
    decode_first_round,
    decode_people,
    decode_seats,
)
from nerts_cli.store.encoding.values import milliseconds, within

# Only moves yet to come depend on the style, so one that this release lacks is no damage.
_STAND_IN_STYLE = "steady"


def read_record(db: sqlite3.Connection, game: sqlite3.Row) -> GameRecord:
    """Reads and replays the game in a row of `games`. Raises `Damaged` if it is impossible."""
    rows = db.execute("SELECT * FROM rounds WHERE game = ? ORDER BY round", (game["id"],))
    with decoding():
        seat = within(game["own_seat"], 0, game["players"] - 1)
        rounds = [_read_round(db, row, number, seat) for number, row in enumerate(rows, start=1)]
        if {len(played.deal.hands) for played in rounds} != {game["players"]}:
            raise ValueError("no rounds, or the wrong number of hands")
        limit = None if game["max_rounds"] is None else int(game["max_rounds"])
        rules = decode_rules(game["rules"])
        if len(seats := decode_seats(game["seats"], rules)) not in (0, game["players"]):
            raise ValueError("the wrong number of seats")
        seed, rung = within(game["seed"], 0, MAX_SEED + 1), rung_at(rounds[0].level)
        before = decode_carried(game["seats"]), decode_first_round(game["seats"])
        return GameRecord(rules, game["players"], seed, limit, rounds, seats, rung, *before)


def _read_round(
    db: sqlite3.Connection, row: sqlite3.Row, number: int, own_seat: int
) -> RoundRecord:
    events = db.execute(
        "SELECT * FROM events WHERE game = ? AND round = ? ORDER BY event", (row["game"], number)
    ).fetchall()
    if row["round"] != number or (events and events[-1]["event"] != len(events)):
        raise ValueError("a row is missing")
    people = decode_people(row["others"])
    handovers = people.get(own_seat, HumanSeat()).handovers
    own = HumanSeat(row["at_table"], bool(row["assisted"]), handovers)
    played = RoundRecord(
        deal=decode_deal(row["deal"]),
        seed=int(row["seed"]),
        level=str(row["level"]),
        style=row["style"] if row["style"] in STYLES else _STAND_IN_STYLE,
        live=bool(row["live"]),
        people=people | {own_seat: own},
        clock_ms=milliseconds(row["clock_ms"]),
        retried=bool(row["retried"]),
    )
    if any(person.table not in TABLES for person in played.people.values()):
        raise ValueError("no such table")
    played.follow(
        (milliseconds(e["time_ms"]), int(e["seat"]), decode_move(e["move"]), bool(e["landed"]))
        for e in events
    )
    return played
