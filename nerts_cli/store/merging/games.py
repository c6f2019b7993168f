"""Merging games. A game is known by its start and its seed: each machine numbers its own."""

import sqlite3
from collections import Counter
from typing import NamedTuple

from nerts_cli.store import schema
from nerts_cli.store.rows import Row, insert, select

CONTINUED = "continued games"
_GAMES = """SELECT *, (SELECT min(ended) FROM rounds WHERE game = id) AS first_ended
    FROM games ORDER BY id"""


class Story(NamedTuple):
    """How far one version of a game has got."""

    number: int
    played: str
    rounds: list[list[object]]  # each one's seed, and then its events

    def holds(self, other: "Story") -> bool:
        if self.rounds == other.rounds:
            return self.played >= other.played  # the clock may have run on
        return len(self.rounds) >= len(other.rounds) and all(
            longer[: len(shorter)] == shorter
            for longer, shorter in zip(self.rounds, other.rounds, strict=False)
        )


def merge(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> Counter[str]:
    added = Counter[str]()
    known: dict[object, list[Row]] = {}
    for game in select(ours, _GAMES):
        for mark in _marks(game):
            known.setdefault(mark, []).append(game)
    for game in select(theirs, _GAMES):
        story = _story(theirs, game)
        # There are several where the game has gone two ways.
        alike = {each["id"]: each for mark in _marks(game) for each in known.get(mark, [])}
        versions = [_story(ours, each) for each in alike.values()]
        if same := next((version for version in versions if version.holds(story)), None):
            number = same.number
        elif earlier := next((version for version in versions if story.holds(version)), None):
            number = earlier.number
            _copy_game(ours, number, theirs, game)
            added[CONTINUED] += 1
        else:
            number = max(game["id"], _last_number(ours) + 1)
            _copy_game(ours, number, theirs, game)
            added["games"] += 1
        added["reviews"] += _copy_reviews(ours, number, theirs, game)
    return added


def _marks(game: Row) -> list[object]:
    """The second is for a game whose start was lost with a bad page."""
    return [(game["started"], game["seed"]), *filter(None, [game["first_ended"]])]


def _story(db: sqlite3.Connection, game: Row) -> Story:
    rounds = "SELECT round, seed FROM rounds WHERE game = ? ORDER BY round"
    events = """SELECT time_ms, seat, move, landed FROM events
        WHERE game = ? AND round = ? ORDER BY event"""
    told = [
        [seed, *map(tuple, db.execute(events, (game["id"], number)))]
        for number, seed in db.execute(rounds, (game["id"],))
    ]
    return Story(game["id"], str(game["played"]), told)


def _last_number(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def _copy_game(
    ours: sqlite3.Connection, number: int, theirs: sqlite3.Connection, game: Row
) -> None:
    head = {column: game[column] for column in schema.columns("games")}
    insert(ours, "games", head | {"id": number}, "REPLACE")
    for table in ("rounds", "events"):
        ours.execute(f"DELETE FROM {table} WHERE game = ?", (number,))
        for row in select(theirs, f"SELECT * FROM {table} WHERE game = ?", game["id"]):
            insert(ours, table, row | {"game": number})


def _copy_reviews(
    ours: sqlite3.Connection, number: int, theirs: sqlite3.Connection, game: Row
) -> int:
    """Ours stays, unless theirs alone is of the round as it ended."""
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
