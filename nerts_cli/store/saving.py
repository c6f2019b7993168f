"""Saves a game in play, event by event, and resumes it."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial

from nerts_cli.match.game import Game, GameRecord
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.summary import summarise
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import encode_move
from nerts_cli.store.encoding.deals import encode_deal, encode_rules
from nerts_cli.store.encoding.records import read_record
from nerts_cli.store.encoding.seats import encode_people, encode_seats
from nerts_cli.store.games import HAS_MOVED, LATEST_FIRST
from nerts_cli.store.locks import Lock
from nerts_cli.store.parts import IS_HOSTED
from nerts_cli.store.rows import insert
from nerts_cli.store.schema import LARGEST_INTEGER, now
from nerts_cli.store.summaries import write_summary

_ROUND = "WHERE game = :game AND round = :round"


class SavedGame:
    """A game that this copy is playing. No other copy can resume it until `close`."""

    def __init__(self, store: Store, record: GameRecord, seat: int) -> None:
        self.record, self.seat = record, seat  # the player's
        self.id: int | None = None  # None until its first round has been written
        self._store = store
        self._started = ""
        self._played = ""  # as last written; with `_started`, it finds the game in any file
        self._claim: Lock | None = None
        self._finished = False
        # Only the last round can still change, so only that one is remembered as it was written.
        self._rounds_written = 0
        self._last_written: RoundRecord | None = None

    @property
    def started(self) -> datetime:
        self._started = self._started or now()  # even if nothing could be written yet
        return datetime.fromisoformat(self._started)

    def save(self, game: Game) -> None:
        """Writes what has changed. What cannot be written now goes with the next call.

        The record takes any mark of help that another copy has put on the stored round.
        """
        rounds = self.record.rounds
        if rounds and (len(rounds), rounds[-1]) != (self._rounds_written, self._last_written):
            self._save(game)

    def close(self) -> None:
        if self._claim and not self._store.read(self._find, True):
            self._save(Game(self.record))  # the file has changed since the last move
        if self._claim and not self._store.failures:
            self._store.keeper.back_up_aside()  # now, since nerts may stay open for long
        self._let_go()

    def _save(self, game: Game) -> None:
        times: list[str] = []
        if self._store.write(lambda db: times.append(self._write(db, game))):
            self._played = times[-1]
            self._mark_written()
            self._finished = game.over
            self._store.unsaved.pop(self, None)
            return
        if not self._rounds_written:
            self._start_over()
        if game.round.over or self in self._store.unsaved:
            self._keep_unsaved()

    def _let_go(self) -> None:
        if self._claim:
            self._claim.release(for_good=self._finished)
            self._claim = None

    def _mark_written(self) -> None:
        last = self.record.rounds[-1]
        self._rounds_written = len(self.record.rounds)
        self._last_written = replace(last, events=list(last.events))

    def _start_over(self) -> None:
        self._finished = True  # no row of this game is left for another copy to claim
        self._let_go()
        self.id, self._rounds_written, self._last_written = None, 0, None

    def _keep_unsaved(self) -> None:
        """Keeps summaries in memory, so that the rivals' pace still follows the player's."""
        first, ended = max(1, self._rounds_written), datetime.fromisoformat(now())
        known = {summary.round: summary for summary in self._store.unsaved.get(self, [])}
        *earlier, last = self.record.rounds[first - 1 :]
        summaries = [
            known.get(number) or summarise(played, self.seat, self.id or 0, number, ended)
            for number, played in enumerate(earlier, start=first)
        ]
        summaries.append(summarise(last, self.seat, self.id or 0, len(self.record.rounds), ended))
        self._store.unsaved[self] = [
            s for s in summaries if s and self.record.rounds[s.round - 1].took_part(self.seat)
        ]

    def _write(self, db: sqlite3.Connection, game: Game) -> str:
        """Writes what has changed, and returns the time that it stored as `played`."""
        game_id = self._find(db) or self._find_earlier(db) or self._insert(db)
        rounds, ended = self.record.rounds, datetime.fromisoformat(now())
        (sequence,) = db.execute("SELECT coalesce(max(sequence), 0) + 1 FROM games").fetchone()
        for number in range(max(1, self._rounds_written), len(rounds) + 1):
            written = self._last_written if number == self._rounds_written else None
            played, row = rounds[number - 1], {"game": game_id, "round": number}
            if (
                written
                and db.execute(f"SELECT 1 FROM rounds {_ROUND} AND assisted", row).fetchone()
            ):
                played.assist(self.seat)
            _write_round(db, row | {"sequence": sequence}, played, self.seat, bool(written))
            if not written or played.events != written.events:
                _write_events(db, game_id, number, played, written)
                summary = None
                if number < len(rounds) or game.round.over:
                    summary = summarise(played, self.seat, game_id, number, ended)
                write_summary(db, game_id, number, summary)
        saved_at = now()
        db.execute(
            """UPDATE games SET played = ?, finished = ?, totals = ?, winner = ?, sequence = ?
            WHERE id = ?""",
            (saved_at, game.over, json.dumps(game.totals()), game.winner, sequence, game_id),
        )
        return saved_at

    def _find(self, db: sqlite3.Connection) -> int | None:
        """Finds this game's id. A merge may have changed it, and damage may have removed it."""
        query = "SELECT id FROM games WHERE played = ? AND started = ? ORDER BY id != ?"
        row = db.execute(query, (self._played, self._started, self.id)).fetchone()
        if row and row["id"] != self.id:
            self._claim_as(row["id"])
        return self.id if row else None

    def _find_earlier(self, db: sqlite3.Connection) -> int | None:
        """Finds the start of this game in a recovered file, to be written over."""
        query = "SELECT * FROM games WHERE started = ?"
        for row in db.execute(query, (self._started,)).fetchall() if self._started else ():
            stored, rounds = read_record(db, row).rounds, self.record.rounds
            if len(stored) <= len(rounds) and all(
                then.events == since.events[: len(then.events)]
                for then, since in zip(stored, rounds, strict=False)
            ):
                self._claim_as(row["id"])
                self._rounds_written, self._last_written = len(stored), stored[-1]
                return self.id
        return None

    def _insert(self, db: sqlite3.Connection) -> int:
        self._start_over()
        record, self._started = self.record, self._started or now()
        row = {
            "started": self._started,
            "played": self._started,
            "rules": encode_rules(record.rules),
            "players": record.players,
            "seed": record.seed,
            "max_rounds": record.max_rounds and min(record.max_rounds, LARGEST_INTEGER),
            "seats": encode_seats(record.seats, record.carried, record.first_round),
            "own_seat": self.seat,
        }
        insert(db, "games", row)
        game_id = int(db.execute("SELECT last_insert_rowid()").fetchone()[0])
        self._claim_as(game_id)  # before the commit, so no other copy ever sees it free
        return game_id

    def _claim_as(self, game_id: int) -> None:
        self._let_go()
        self.id, self._claim = game_id, _claim_on(self._store, game_id, self._started)
        self._claim.take()


def start_game(store: Store, record: GameRecord, seat: int = 0) -> SavedGame:
    """Begins to save a game. It leaves no trace until it has been dealt and saved."""
    saved = SavedGame(store, record, seat)
    if record.rounds:
        saved.save(Game(record))
    return saved


def unfinished_game(
    store: Store, moved: bool = False, level: str = "", only: int | None = None
) -> SavedGame | None:
    """Claims the latest unfinished game of `nerts play` that no running copy is playing.

    `moved` passes over any game in which the player has neither moved nor had help, which is what
    a move that was taken back leaves. With a `level`, only the last game begun at that will do,
    and with `only`, just the game of that id.
    """
    begun = f"{HAS_MOVED} OR EXISTS (SELECT 1 FROM rounds WHERE game = id AND assisted)"
    latest = f"SELECT * FROM games WHERE NOT finished AND NOT {IS_HOSTED} {LATEST_FIRST} LIMIT 100"
    if level:
        last = "SELECT game FROM rounds WHERE level = :level AND round = 1 ORDER BY sequence DESC"
        latest = f"SELECT * FROM games WHERE id = ({last}) AND NOT finished"
    query = f"SELECT id, started FROM ({latest}) WHERE {begun if moved else 1} {LATEST_FIRST}"
    found = store.read(lambda db: db.execute(query, {"level": level}).fetchall(), ())
    return _first_free(store, (row for row in found if only in (None, row["id"])))


def hosted_game(store: Store, seed: int) -> SavedGame | None:
    """Claims the last stored part of the hosted game with that seed, unless it has ended."""
    query = f"SELECT id, started FROM games WHERE seed = ? AND {IS_HOSTED} {LATEST_FIRST} LIMIT 1"
    return _first_free(store, store.read(lambda db: db.execute(query, (seed,)).fetchall(), ()))


def _first_free(store: Store, games: Iterable[sqlite3.Row]) -> SavedGame | None:
    for game_id, started in games:
        claim = _claim_on(store, game_id, started)
        if not claim.take():
            continue
        # Read only now: until the claim was taken, another copy could play on, or finish it.
        if saved := store.read(partial(_take_up, store, claim, started, game_id), None):
            return saved
        claim.release()
    return None


def _take_up(
    store: Store, claim: Lock, started: str, game_id: int, db: sqlite3.Connection
) -> SavedGame | None:
    query = "SELECT * FROM games WHERE id = ? AND started = ? AND NOT finished"
    row = db.execute(query, (game_id, started)).fetchone()
    if not row:
        return None
    saved = SavedGame(store, read_record(db, row), row["own_seat"])
    saved.id, saved._claim, saved._started, saved._played = game_id, claim, started, row["played"]
    saved._mark_written()
    return saved


def _claim_on(store: Store, game_id: int, started: object) -> Lock:
    # Ids start again from 1 in a new file, so the id alone could name another copy's game.
    return store.lock(f"game-{game_id}-{''.join(filter(str.isdigit, str(started)))}")


def _write_round(
    db: sqlite3.Connection, row: dict[str, int], played: RoundRecord, seat: int, exists: bool
) -> None:
    own = played.people[seat]
    others = {s: p for s, p in played.people.items() if s != seat or p.handovers}
    state = {
        **row,
        "assisted": own.assisted,
        "others": encode_people(others),
        "retried": played.retried,
        "clock_ms": played.clock_ms,
    }
    if exists:
        changes = ", ".join(f"{name} = :{name}" for name in state.keys() - {"game", "round"})
        db.execute(f"UPDATE rounds SET {changes} {_ROUND}", state)
    else:
        setting = {
            "seed": played.seed,
            "level": played.level,
            "style": played.style,
            "live": played.live,
            "deal": encode_deal(played.deal, own.table),
            "at_table": own.table,
        }
        insert(db, "rounds", state | setting, "REPLACE")


def _write_events(
    db: sqlite3.Connection, game: int, number: int, played: RoundRecord, written: RoundRecord | None
) -> None:
    before = written.events if written else []
    kept = min(len(before), len(played.events))
    while played.events[:kept] != before[:kept]:  # only after an undo
        kept -= 1
    db.execute(
        "DELETE FROM events WHERE game = ? AND round = ? AND event > ?", (game, number, kept)
    )
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (game, number, index, event.time_ms, event.seat, encode_move(event.move), event.landed)
            for index, event in enumerate(played.events[kept:], start=kept + 1)
        ),
    )
