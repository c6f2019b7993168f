"""The rounds of a game to review, and the review that is kept for each."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from nerts_cli.coach.review.rounds import PLAYOUTS, REVIEW_VERSION, Review
from nerts_cli.engine.moves import moved_card
from nerts_cli.match.record import HumanSeat, RoundRecord
from nerts_cli.store.damage import NONSENSE
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.encoding.deals import encode_deal
from nerts_cli.store.encoding.reviews import (
    decode_finding,
    decode_review,
    encode_finding,
    encode_review,
)
from nerts_cli.store.games import HAS_MOVED, LATEST_FIRST
from nerts_cli.store.rows import insert

_THIS_ROUND = "game = :game AND round = :round"
_GAMES_TO_SEARCH = 100


@dataclass(frozen=True)
class RoundToReview:
    """A round, with its place in its game and the seat whose moves are reviewed."""

    game: int | None  # none if it could not be saved
    row: int  # its place in `GameRecord.rounds`, from 1
    number: int  # as the player counted it: a retry has the number of its first try
    played: RoundRecord
    seat: int  # whose moves are reviewed
    totals: tuple[int, ...]  # before it

    @property
    def person(self) -> HumanSeat:
        return self.played.people[self.seat]

    @cached_property
    def digest(self) -> str:
        """A hash that changes with anything that the review depends on."""
        played = self.played
        # In a jam the rivals' turns are too many to spell out, and their number says enough.
        events = [
            (place, e.time_ms, e.seat, encode_move(e.move), e.landed)
            for place, e in enumerate(played.events)
            if e.seat == self.seat or moved_card(e.move)
        ]
        setting = (
            REVIEW_VERSION,
            PLAYOUTS,
            self.totals,
            played.style,
            self.person.assisted,
            len(played.events),
        )
        text = f"{setting} {encode_deal(played.deal)} {events}"
        return sha256(text.encode()).hexdigest()[:16]


def latest_games_played(store: Store) -> list[int]:
    """Returns the ids of the games in which the player moved, the latest first."""
    latest = f"SELECT * FROM games {LATEST_FIRST} LIMIT {_GAMES_TO_SEARCH}"
    query = f"SELECT id FROM ({latest}) WHERE {HAS_MOVED} {LATEST_FIRST}"
    found = store.read(lambda db: db.execute(query).fetchall(), ())
    return [int(row["id"]) for row in found]


def save_review(store: Store, to_review: RoundToReview, review: Review) -> None:
    if to_review.game is not None:
        store.write(lambda db: _save(db, to_review, review))


def stored_review(store: Store, to_review: RoundToReview) -> Review | None:
    """Loads a round's review. None if it has none, or if the round has changed since."""
    key = {"game": to_review.game, "round": to_review.row, "digest": to_review.digest}

    def fetch(db: sqlite3.Connection) -> Review | None:
        current = f"""SELECT reviews.* FROM reviews JOIN rounds USING (game, round)
            WHERE {_THIS_ROUND} AND digest = :digest AND reviews.ended IS rounds.ended"""
        own = f"SELECT * FROM findings WHERE {_THIS_ROUND} AND finding > 0 ORDER BY finding"
        found = db.execute(own, key)
        if row := db.execute(current, key).fetchone():
            with suppress(*NONSENSE):
                findings = [decode_finding(each) for each in found.fetchall()]
                if all(
                    to_review.played.events[each.event].seat == to_review.seat for each in findings
                ):
                    return decode_review(row, to_review.played.deal.rules, findings)
        return None

    return store.read(fetch, None)


def _save(db: sqlite3.Connection, to_review: RoundToReview, review: Review) -> None:
    key: dict[str, object] = {"game": to_review.game, "round": to_review.row}
    query = f"""SELECT ended, seed, (SELECT count(*) FROM events WHERE {_THIS_ROUND})
        FROM rounds WHERE {_THIS_ROUND}"""
    ended, *state = db.execute(query, key).fetchone() or (None,)
    if state != [to_review.played.seed, len(to_review.played.events)]:
        return  # another copy has played on meanwhile
    marks = {"digest": to_review.digest, "ended": ended}
    insert(db, "reviews", key | marks | encode_review(review), "REPLACE")
    _replace_findings(db, key, [encode_finding(finding) for finding in review.findings])


def _replace_findings(
    db: sqlite3.Connection, key: dict[str, object], fresh: list[dict[str, object]]
) -> None:
    """Replaces a round's findings. One that was served as a puzzle keeps its id and attempts.

    Where the review no longer finds it, it stays as a puzzle only, numbered below zero.
    """
    query = (
        f"SELECT * FROM findings WHERE {_THIS_ROUND} AND puzzle IN (SELECT puzzle FROM attempts)"
    )
    served = [dict(row) for row in db.execute(query, key)]
    db.execute(f"DELETE FROM findings WHERE {_THIS_ROUND}", key)
    for number, row in enumerate(fresh, start=1):
        if same := next((old for old in served if _is_same_move(old, row)), None):
            served.remove(same)
            row["puzzle"] = same["puzzle"]
        insert(db, "findings", key | row | {"finding": number}, "REPLACE")
    for number, row in enumerate(served, start=1):
        insert(db, "findings", row | {"finding": -number}, "REPLACE")


def _is_same_move(old: Mapping[str, object], new: Mapping[str, object]) -> bool:
    return all(old[column] == new[column] for column in ("event", "time_ms"))
