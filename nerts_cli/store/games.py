"""Games, saved event by event and found again."""

import json
import sqlite3
from dataclasses import replace
from datetime import datetime

from nerts_cli.errors import InputError
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.match.record import RoundRecord
from nerts_cli.match.summary import summarise
from nerts_cli.store.database import Store
from nerts_cli.store.encoding import encode_deal, encode_move, encode_rules, encode_seats
from nerts_cli.store.locks import Lock
from nerts_cli.store.records import OWN_SEAT, read_record
from nerts_cli.store.schema import now
from nerts_cli.store.summaries import write_summary

_LARGEST_ID = 2**63 - 1
# True of a row of `games` in which the player has made a move.
HAS_MOVED = f"EXISTS (SELECT 1 FROM events WHERE game = id AND seat = {OWN_SEAT})"


class SavedGame:
    """A game that this copy is playing. No other copy can resume it until `close`."""

    def __init__(self, store: Store, record: GameRecord) -> None:
        self.record, self.seat = record, OWN_SEAT
        self.id: int | None = None  # None until its first round has been written
        self._store = store
        self._started = ""
        self._played = ""  # as last written; with `_started`, it finds the game in any file
        self._claim: Lock | None = None
        self._finished = False
        # Only the last round can still change, so only that one is remembered as it was written.
        self._rounds_written = 0
        self._last_written: RoundRecord | None = None

    def save(self, game: Game) -> None:
        """Writes what has changed. What cannot be written now goes with the next call."""
        rounds = self.record.rounds
        if not rounds or (len(rounds), rounds[-1]) == (self._rounds_written, self._last_written):
            return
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

    def close(self) -> None:
        if self._claim:
            self._claim.release(for_good=self._finished)
            self._claim = None

    def _take_up(self, db: sqlite3.Connection) -> None:
        query = "SELECT started, played FROM games WHERE id = ?"
        self._started, self._played = db.execute(query, (self.id,)).fetchone() or ("", "")

    def _mark_written(self) -> None:
        if not self._played:  # it is being resumed
            self._store.read(self._take_up, None)
            self._store.guard()
        last = self.record.rounds[-1]
        self._rounds_written = len(self.record.rounds)
        self._last_written = replace(last, events=list(last.events))

    def _start_over(self) -> None:
        self._finished = True  # no row of this game is left for another copy to claim
        self.close()
        self.id, self._rounds_written, self._last_written = None, 0, None

    def _keep_unsaved(self) -> None:
        """The rivals' pace goes on following the player even when nothing can be written."""
        first, ended = max(1, self._rounds_written), datetime.fromisoformat(now())
        known = {summary.round: summary for summary in self._store.unsaved.get(self, [])}
        *earlier, last = self.record.rounds[first - 1 :]
        summaries = [
            known.get(number) or summarise(played, self.seat, self.id or 0, number, ended)
            for number, played in enumerate(earlier, start=first)
        ]
        summaries.append(summarise(last, self.seat, self.id or 0, len(self.record.rounds), ended))
        self._store.unsaved[self] = [summary for summary in summaries if summary]

    def _write(self, db: sqlite3.Connection, game: Game) -> str:
        """Returns the time that it gave as `played`."""
        game_id = self._find(db) or self._find_earlier(db) or self._insert(db)
        rounds, ended = self.record.rounds, datetime.fromisoformat(now())
        for number in range(max(1, self._rounds_written), len(rounds) + 1):
            written = self._last_written if number == self._rounds_written else None
            played = rounds[number - 1]
            _write_round(db, game_id, number, played, written)
            if not written or played.events != written.events:
                may_be_over = number < len(rounds) or game.round.over
                summary = (
                    summarise(played, self.seat, game_id, number, ended) if may_be_over else None
                )
                write_summary(db, game_id, number, summary)
        saved_at = now()
        db.execute(
            "UPDATE games SET played = ?, finished = ?, totals = ?, winner = ? WHERE id = ?",
            (saved_at, game.over, json.dumps(game.totals()), game.winner, game_id),
        )
        return saved_at

    def _find(self, db: sqlite3.Connection) -> int | None:
        """A merge may have given it another number, and damage may have taken it out."""
        query = "SELECT id FROM games WHERE played = ? AND started = ? ORDER BY id != ?"
        row = db.execute(query, (self._played, self._started, self.id)).fetchone()
        if row and row["id"] != self.id:
            self._claim_as(row["id"])
        return self.id if row else None

    def _find_earlier(self, db: sqlite3.Connection) -> int | None:
        """A restored file may have the start of this game, which is then written over."""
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
        record = self.record
        started = self._started = self._started or now()
        rules, limit = encode_rules(record.rules), _storable(record.max_rounds)
        inserted = db.execute(
            """INSERT INTO games (started, played, rules, players, seed, max_rounds, seats)
            VALUES (?, ?, ?, ?, ?, ?, ?)""",
            (
                started,
                started,
                rules,
                record.players,
                record.seed,
                limit,
                encode_seats(record.seats),
            ),
        )
        assert inserted.lastrowid
        self._claim_as(inserted.lastrowid)  # before the commit, so no other copy ever sees it free
        return inserted.lastrowid

    def _claim_as(self, game_id: int) -> None:
        self.close()
        self.id, self._claim = game_id, _claim_on(self._store, game_id, self._started)
        self._claim.take()


def start_game(store: Store, record: GameRecord) -> SavedGame:
    """A game leaves no trace until it has been dealt and saved."""
    saved = SavedGame(store, record)
    if record.rounds:
        saved.save(Game(record))
    return saved


def unfinished_game(
    store: Store, moved: bool = False, level: str = "", only: int | None = None
) -> SavedGame | None:
    """The latest unfinished game that no running copy is playing, claimed for this one.

    `moved` passes over any game in which the player has neither moved nor had help, which is what
    a move that was taken back leaves. With a `level`, only the last game begun at that will do,
    and with `only`, just the game of that id.
    """
    begun = f"{HAS_MOVED} OR EXISTS (SELECT 1 FROM rounds WHERE game = id AND assisted)"
    latest = "SELECT * FROM games WHERE NOT finished ORDER BY played DESC LIMIT 100"
    if level:
        last = "SELECT game FROM rounds WHERE level = :level AND round = 1 ORDER BY rowid DESC"
        latest = f"SELECT * FROM games WHERE id = ({last}) AND NOT finished"
    query = f"SELECT id, started FROM ({latest}) WHERE {begun if moved else 1} ORDER BY played DESC"
    found = store.read(lambda db: db.execute(query, {"level": level}).fetchall(), ())
    for game_id, started in found:
        claim = _claim_on(store, game_id, started)
        if only not in (None, game_id) or not claim.take():
            continue
        # Read only now: until the claim was taken, another copy could play on, or finish it.
        record = _find(store, "WHERE id = ? AND started = ? AND NOT finished", game_id, started)
        if record:
            saved = SavedGame(store, record)
            saved.id, saved._claim = game_id, claim
            saved._mark_written()
            return saved
        claim.release()
    return None


def load_game(store: Store, game_id: int | None = None) -> GameRecord:
    """A game as it stands, even while another copy plays it; None means the last one played."""
    if game_id is None:
        record = _find(store, "ORDER BY played DESC, id DESC LIMIT 1")
    else:
        record = _find(store, "WHERE id = ?", game_id) if abs(game_id) <= _LARGEST_ID else None
    if record:
        return record
    missing = (
        "no game has been saved yet: start one with `nerts play`"
        if game_id is None
        else f"there is no game {game_id}: `nerts history` lists them"
    )
    raise InputError("\n".join([missing, *store.take_warnings()]))


def latest_game_id(store: Store) -> int | None:
    """The game that `load_game` gives by default."""
    query = "SELECT id FROM games ORDER BY played DESC, id DESC LIMIT 1"
    row = store.read(lambda db: db.execute(query).fetchone(), None)
    return int(row["id"]) if row else None


def game_with_seed(store: Store, seed: int) -> int | None:
    """The first that was dealt from it."""
    query = "SELECT min(id) FROM games WHERE seed = ?"
    found = store.read(lambda db: db.execute(query, (seed,)).fetchone()[0], None)
    return None if found is None else int(found)


def has_played(store: Store) -> bool:
    return latest_game_id(store) is not None


def has_had_seed(store: Store, seed: int) -> bool:
    query = "SELECT 1 FROM games WHERE seed = ?"
    return bool(store.read(lambda db: db.execute(query, (seed,)).fetchone(), None))


def _find(store: Store, condition: str, *values: object) -> GameRecord | None:
    def fetch(db: sqlite3.Connection) -> GameRecord | None:
        row = db.execute(f"SELECT * FROM games {condition}", values).fetchone()
        return read_record(db, row) if row else None

    return store.read(fetch, None)


def _claim_on(store: Store, game_id: int, started: object) -> Lock:
    # Ids start again from 1 in a new file, so the id alone could name another copy's game.
    return store.lock(f"game-{game_id}-{''.join(filter(str.isdigit, str(started)))}")


def _storable(max_rounds: int | None) -> int | None:
    return max_rounds and min(max_rounds, _LARGEST_ID)


def _write_round(
    db: sqlite3.Connection, game: int, number: int, played: RoundRecord, written: RoundRecord | None
) -> None:
    state = (played.people[OWN_SEAT].assisted, played.retried, played.clock_ms, game, number)
    if written:
        db.execute(
            """UPDATE rounds SET assisted = ?, retried = ?, clock_ms = ?
            WHERE game = ? AND round = ?""",
            state,
        )
    else:
        db.execute(
            """INSERT OR REPLACE INTO rounds
            (assisted, retried, clock_ms, game, round, seed, level, style, live, deal)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                *state,
                played.seed,
                played.level,
                played.style,
                played.live,
                encode_deal(played.deal, played.people[OWN_SEAT].table),
            ),
        )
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
