"""`nerts.db` changes under a running game, as a sync client or a restore makes it."""

import shutil

import pytest

from nerts_cli.match.game import Game
from nerts_cli.store import connection
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game, unfinished_game
from tests.store.commands import nerts
from tests.store.histories import history, is_sound, living_in, seeds, try_puzzle
from tests.store.playing import another_copy, begin, play, stored_game

either_way = pytest.mark.parametrize("put", [shutil.move, shutil.copyfile], ids=["rename", "copy"])
PLAYING = """
store = open_store(); saved, game = begin(store, seed=2); play(saved, game, 3)
store.connection.spare.wait(); print(); input()
play(saved, game, 1); print(len(game.round.record.events), store.take_warnings()); store.close()
"""


@pytest.fixture
def other(tmp_path):
    """Another machine's file, with games of seeds 7 and 8. Ours has seed 1, and an attempt."""
    stored_game(seed=1)
    try_puzzle("ours", day=0)
    with living_in(tmp_path / "other") as file:
        stored_game(seed=7)
        stored_game(seed=8)
    return file


def begun(store):
    saved, game = begin(store, seed=2)
    store.connection.spare.wait()  # so the moves are in the log alone
    play(saved, game, moves=2)
    return saved, game


def assert_stored(home, wanted):
    with open_store() as store:
        assert seeds(store) == wanted
        assert all(load_game(store, game["id"]) for game in history()["games"])
        assert store.take_warnings() == []
    assert len(history()["attempts"]) == 1 and is_sound(home / "nerts.db")


@either_way
def test_both_histories_survive_and_the_game_goes_on(nerts_home, other, put):
    with open_store() as store:
        saved, game = begun(store)
        put(other, store.path)
        play(saved, game, moves=2)
        (warning,) = store.take_warnings()
        assert "replaced" in warning and "Recovered 2 games and 1 puzzle attempt" in warning
        assert load_game(store, saved.id) == game.record
        assert unfinished_game(store).record.seed != 2
    assert_stored(nerts_home, [1, 2, 7, 8])
    assert not (nerts_home / "spare").exists()


@either_way
def test_quitting_at_once_loses_neither(nerts_home, other, put):
    with open_store() as store:
        begun(store)
        put(other, store.path)
    assert_stored(nerts_home, [1, 2, 7, 8])


@either_way
def test_a_resumed_game_needs_no_move_to_be_safe(nerts_home, other, put):
    stored_game(seed=2, moves=1)
    with open_store() as store:
        saved = unfinished_game(store)
        store.connection.spare.wait()
        put(other, store.path)
        play(saved, Game(saved.record), moves=1)
    assert_stored(nerts_home, [1, 2, 7, 8])


@either_way
@pytest.mark.parametrize("killed", [False, True])
def test_another_command_may_be_first_to_see_it(nerts_home, other, put, killed):
    copy = another_copy(PLAYING)
    copy.stdout.readline()
    put(other, nerts_home / "nerts.db")
    if killed:
        copy.kill()
        copy.wait()
    assert "replaced" in nerts("history").err
    said = copy.communicate(None if killed else "\n")[0]
    assert_stored(nerts_home, [1, 2, 7, 8])
    with open_store() as store:
        assert killed or said == f"{len(load_game(store).rounds[0].events)} []\n"


@either_way
def test_restoring_a_backup_of_the_same_history_doubles_nothing(nerts_home, other, put):
    stored_game(seed=2, moves=1)
    shutil.copyfile(nerts_home / "nerts.db", other)
    stored_game(seed=3, max_rounds=1)
    with open_store() as store:
        saved = unfinished_game(store)
        play(saved, game := Game(saved.record), moves=1)
        store.connection.spare.wait()
        put(other, store.path)
        play(saved, game)
    assert_stored(nerts_home, [1, 2, 3])


@either_way
def test_the_newcomer_may_bring_its_own_log(nerts_home, other, put):
    with living_in(other.parent):
        crashed = another_copy("begin(store := open_store(), seed=9); print(); input()")
    crashed.stdout.readline()
    crashed.kill()
    crashed.communicate()
    with open_store() as store:
        saved, game = begun(store)
        for ending in ("", "-wal"):
            put(f"{other}{ending}", f"{store.path}{ending}")
        play(saved, game, moves=1)
    assert_stored(nerts_home, [1, 2, 7, 8, 9])


def test_a_copy_still_under_way_is_waited_for(nerts_home, other, monkeypatch):
    data = other.read_bytes()
    with open_store() as store, store.path.open("r+b", buffering=0) as file:
        saved, game = begun(store)
        file.truncate()
        file.write(data[:9000])
        monkeypatch.setattr(connection.time, "sleep", lambda _: file.write(data[9000:]))
        play(saved, game, moves=1)
    assert_stored(nerts_home, [1, 2, 7, 8])


def test_a_file_deleted_in_a_game_comes_back(nerts_home, other):
    with open_store() as store:
        saved, game = begun(store)
        store.path.unlink()
        play(saved, game, moves=1)
    assert_stored(nerts_home, [1, 2])


def test_a_long_log_is_folded_in_and_that_is_no_replacement(nerts_home, other, monkeypatch):
    monkeypatch.setattr(connection, "_LONGEST_LOG_BYTES", 50_000)
    with open_store() as store:
        play(*begun(store))
        assert (nerts_home / "nerts.db-wal").stat().st_size < 100_000
        assert store.take_warnings() == []
    assert_stored(nerts_home, [1, 2])


@pytest.fixture
def linked(nerts_home, tmp_path, other):
    real = tmp_path / "synced" / "games.db"
    real.parent.mkdir()
    (nerts_home / "nerts.db").rename(real)
    (nerts_home / "nerts.db").symlink_to(real)
    return real


@either_way
@pytest.mark.parametrize("end", ["link", "file"])
def test_either_end_of_a_link_may_be_replaced(nerts_home, other, linked, put, end):
    with open_store() as store:
        saved, game = begun(store)
        put(other, linked if end == "file" else store.path)
        play(saved, game, moves=1)
    assert_stored(nerts_home, [1, 2, 7, 8])


def test_a_linked_file_is_salvaged_with_its_log_and_stays_linked(nerts_home, linked):
    crashed = another_copy(PLAYING)
    crashed.stdout.readline()
    crashed.kill()
    crashed.communicate()
    shutil.rmtree(nerts_home / "spare")
    linked.write_bytes(bytes(100) + linked.read_bytes()[100:])
    assert str(linked.parent / "damaged-") in nerts("history").err
    assert_stored(nerts_home, [1, 2])
    assert (nerts_home / "nerts.db").resolve() == linked
    assert nerts("export", f"{linked}-wal", "--force").code == 2
