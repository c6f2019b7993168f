"""Finds stored games. The latest is the one played last, whatever the clock said."""

import sqlite3

from nerts_cli.errors import InputError
from nerts_cli.match.game import GameRecord
from nerts_cli.store.database import Store
from nerts_cli.store.encoding.records import read_record
from nerts_cli.store.parts import WholeGame, whole_game
from nerts_cli.store.schema import LARGEST_INTEGER

# True of a row of `games` in which the player has made a move.
HAS_MOVED = "EXISTS (SELECT 1 FROM events WHERE game = id AND seat = own_seat)"
LATEST_FIRST = "ORDER BY sequence DESC, id DESC"


def load_game(store: Store, game_id: int | None = None) -> GameRecord:
    """Loads a game as it stands, even while another copy plays it. None means the latest."""

    def fetch(db: sqlite3.Connection) -> GameRecord | None:
        which = f"{LATEST_FIRST} LIMIT 1" if game_id is None else "WHERE id = :id"
        row = db.execute(f"SELECT * FROM games {which}", {"id": game_id}).fetchone()
        return read_record(db, row) if row else None

    if abs(game_id or 0) <= LARGEST_INTEGER and (record := store.read(fetch, None)):
        return record
    raise InputError(
        "no game has been saved yet: start one with `nerts play`"
        if game_id is None
        else f"there is no game {game_id}: `nerts history` lists them"
    )


def load_whole(store: Store, game_id: int) -> WholeGame:
    """Finds all the parts of the game that has a part under that id."""
    alone = WholeGame(game_id, [game_id], {})
    fits = abs(game_id) <= LARGEST_INTEGER
    return store.read(lambda db: whole_game(db, game_id), alone) if fits else alone


def own_seat(store: Store, game_id: int | None) -> int:
    """Returns where the player sat in a game. In one that could not be stored, they sat first."""
    return _number(store, "SELECT own_seat FROM games WHERE id = ?", game_id) or 0


def latest_game_id(store: Store) -> int | None:
    """Returns the id of the game that `load_game` gives by default."""
    return _number(store, f"SELECT id FROM games {LATEST_FIRST} LIMIT 1")


def game_with_seed(store: Store, seed: int) -> int | None:
    """Returns the id of the first game that was dealt from that seed."""
    return _number(store, "SELECT min(id) FROM games WHERE seed = ?", seed)


def has_round(store: Store, game_seed: int, seed: int) -> bool:
    query = "SELECT 1 FROM games JOIN rounds ON game = id WHERE games.seed = ? AND rounds.seed = ?"
    return _number(store, query, game_seed, seed) is not None


def has_played(store: Store) -> bool:
    return latest_game_id(store) is not None


def has_kept_score(store: Store) -> bool:
    """Whether a round with people has been scored, without importing all that reads one."""
    query = """SELECT 1 FROM sheets JOIN sheet_rounds ON sheet = started
        WHERE kind != 'deck' AND entries != '{}' LIMIT 1"""
    return bool(_number(store, query))


def mark_helped(store: Store, game_id: int, row: int) -> None:
    """Marks a round as assisted from outside. A copy that is playing it takes the mark too."""
    query = "UPDATE rounds SET assisted = 1 WHERE game = ? AND round = ? AND NOT assisted"
    store.write(lambda db: db.execute(query, (game_id, row)))


def _number(store: Store, query: str, *values: object) -> int | None:
    row = store.read(lambda db: db.execute(query, values).fetchone(), None)
    return None if row is None or row[0] is None else int(row[0])
