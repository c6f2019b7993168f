"""Merging games. A game is known by its start and its seed: each machine numbers its own."""

import heapq
import sqlite3
from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

from nerts_cli.match.ladder import rung_at
from nerts_cli.store import schema
from nerts_cli.store.parts import whole_game
from nerts_cli.store.rows import Row, insert, select

_CONTINUED = "continued"  # counted beside the tables: games that have gone further


class GameProgress(NamedTuple):
    """How far one version of a game has got."""

    number: int
    played: str
    rounds: list[list[object]]  # each one's seed, and then its events
    helped: list[int]  # the rounds that were assisted
    won_rung: bool

    def holds(self, other: "GameProgress") -> bool:
        """Whether this version has everything that the other has."""
        if self.rounds == other.rounds:
            return self.won_rung or self.played >= other.played  # the clock may have run on
        return len(self.rounds) >= len(other.rounds) and all(
            longer[: len(shorter)] == shorter
            for longer, shorter in zip(self.rounds, other.rounds, strict=False)
        )


def identity(game: Row | sqlite3.Row) -> tuple[str, float]:
    """Returns what a game is known by. The seed is rounded, as most programs round it in JSON."""
    return schema.to_the_ms(game["started"]), float(game["seed"])


def version(game: Row | sqlite3.Row) -> tuple[object, ...]:
    """Returns a key that two copies of a game share only if the same move saved them."""
    return *identity(game), schema.to_the_ms(game["played"])


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    """Adds their games to ours. It never takes away a mark of help, nor a rung that was won."""
    added, known = Counter[str](), defaultdict(list)
    had, changed = _last_number(ours), set()
    (last,) = ours.execute("SELECT coalesce(max(sequence), 0) FROM rounds").fetchone()
    for game in select(ours, "SELECT * FROM games ORDER BY id"):
        known[identity(game)].append(game)  # there are several where it has gone two ways
    for game in select(theirs, "SELECT * FROM games ORDER BY id"):
        progress, alike = _progress_of(theirs, game), known[identity(game)]
        mine = [(_progress_of(ours, each), version(each) == version(game)) for each in alike]
        if same := next((s for s, is_same in mine if is_same or s.holds(progress)), None):
            number = same.number
            _mark_help(ours, number, [] if same.won_rung else progress.helped)
        elif earlier := next((s for s, _ in mine if progress.holds(s) and not s.won_rung), None):
            number = earlier.number
            _copy_game(ours, number, theirs, game, last)
            _mark_help(ours, number, earlier.helped)
            changed.add(number)
        else:
            number = max(game["id"], _last_number(ours) + 1)
            _copy_game(ours, number, theirs, game, last)
            changed.add(number)
        added["reviews"] += _copy_reviews(ours, number, theirs, game)
    games = {whole_game(ours, number).id for number in changed}
    added.update("games" if number > had else _CONTINUED for number in games)
    if last and changed:
        _interleave(ours, last)
    return added


def _progress_of(db: sqlite3.Connection, game: Row) -> GameProgress:
    query = "SELECT round, seed, level, assisted FROM rounds WHERE game = ? ORDER BY round"
    events = """SELECT time_ms, seat, move, landed FROM events
        WHERE game = ? AND round = ? ORDER BY event"""
    rounds = select(db, query, game["id"])
    moves = [
        [float(row["seed"]), *map(tuple, db.execute(events, (game["id"], row["round"])))]
        for row in rounds
    ]
    helped = [row["round"] for row in rounds if row["assisted"]]
    on_ladder = any(rung_at(row["level"]) for row in rounds[:1])
    won_rung = on_ladder and game["winner"] == game["own_seat"] and not helped
    return GameProgress(game["id"], str(game["played"]), moves, helped, won_rung)


def _last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def _mark_help(db: sqlite3.Connection, game: int, rounds: list[int]) -> None:
    query = "UPDATE rounds SET assisted = 1 WHERE game = ? AND round = ? AND NOT assisted"
    db.executemany(query, ((game, number) for number in rounds))


def _copy_game(
    ours: sqlite3.Connection, number: int, theirs: sqlite3.Connection, game: Row, last: int
) -> None:
    """Copies a game under `number`. In sequence it comes after `last`, until `_interleave`."""
    insert(ours, "games", game | {"id": number, "sequence": last + game["sequence"]}, "REPLACE")
    for table in ("rounds", "events"):
        ours.execute(f"DELETE FROM {table} WHERE game = ?", (number,))
        for row in select(theirs, f"SELECT * FROM {table} WHERE game = ?", game["id"]):
            moved = {"sequence": last + row["sequence"]} if table == "rounds" else {}
            insert(ours, table, row | moved | {"game": number})


def _interleave(db: sqlite3.Connection, last: int) -> None:
    """Orders all rounds by time. Each history keeps its order: a clock may have been ahead."""

    def timed(condition: str) -> list[tuple[str, int]]:
        query = f"""SELECT coalesce(ended, played), rounds.rowid FROM rounds JOIN games ON id = game
            WHERE rounds.sequence {condition} ?
            ORDER BY rounds.sequence DESC, game DESC, round DESC"""
        rows = db.execute(query, (last,)).fetchall()
        no_later = accumulate((str(time) for time, _ in rows), min)
        return [(time, place) for time, (_, place) in zip(no_later, rows, strict=True)][::-1]

    merged = heapq.merge(timed("<="), timed(">"), key=lambda each: each[0])
    schema.put_in_sequence(db, [place for _, place in merged])


def _copy_reviews(
    ours: sqlite3.Connection, number: int, theirs: sqlite3.Connection, game: Row
) -> int:
    """Copies a game's reviews. Ours stays, unless theirs alone is of the round as it ended."""
    wanted = """SELECT 1 FROM rounds LEFT JOIN reviews USING (game, round)
        WHERE game = ?1 AND round = ?2
        AND (digest IS NULL OR (rounds.ended = ?3 AND reviews.ended IS NOT ?3))"""
    findings = "FROM findings WHERE game = ? AND round = ?"
    copied = 0
    for review in select(theirs, "SELECT * FROM reviews WHERE game = ?", game["id"]):
        if select(ours, wanted, number, review["round"], review["ended"]):
            copied += insert(ours, "reviews", review | {"game": number}, "REPLACE")
            ours.execute(f"DELETE {findings}", (number, review["round"]))
            for finding in select(theirs, f"SELECT * {findings}", game["id"], review["round"]):
                insert(ours, "findings", finding | {"game": number})
    return copied
