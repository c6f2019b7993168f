"""Joins the parts in which a hosted game is stored.

A row of `games` has the same seats throughout, so each change of seats starts a new part. The
parts share a seed. The player sees one game, under the lowest of their ids.
"""

import sqlite3
from typing import NamedTuple

from nerts_cli.match.record import HOSTED
from nerts_cli.store.damage import decoding
from nerts_cli.store.encoding.seats import decode_first_round

# True of a row of `games`.
IS_HOSTED = f"EXISTS (SELECT 1 FROM rounds WHERE game = id AND round = 1 AND level = '{HOSTED}')"
IS_LATER_PART = f"""{IS_HOSTED} AND (seed, started) NOT IN
    (SELECT seed, min(started) FROM games WHERE {IS_HOSTED} GROUP BY 1)"""


class WholeGame(NamedTuple):
    """A game and its parts. One that was not hosted is its own only part, and has no `numbers`."""

    id: int
    parts: list[int]  # in the order of play
    numbers: dict[tuple[int, int], int]  # of each round at the table, by its part and its row there


def whole_game(db: sqlite3.Connection, part: int) -> WholeGame:
    """Finds the game to which a row of `games` belongs."""
    query = f"""SELECT id, seats FROM games WHERE {IS_HOSTED}
        AND seed = (SELECT seed FROM games WHERE id = ? AND {IS_HOSTED}) ORDER BY sequence, id"""
    rounds = "SELECT round, seed FROM rounds WHERE game = ? ORDER BY round"
    stored, seen, number = db.execute(query, (part,)).fetchall(), set(), 0
    with decoding():
        firsts = {each: decode_first_round(seats) for each, seats in stored}
    numbers: dict[tuple[int, int], int] = {}
    for each in sorted(firsts, key=firsts.__getitem__):
        number = max(number, firsts[each] - 1)  # release 2.0 kept none, so its parts count on
        for row, seed in db.execute(rounds, (each,)):
            if seed not in seen:  # an import may bring a second copy
                seen.add(seed)
                numbers[each, row] = number = number + 1
    parts = [*dict.fromkeys(each for each, _ in numbers)]
    return WholeGame(min(firsts, default=part), parts or [part], numbers)
