"""`nerts.db` changes under a running game, as a sync client or a restore makes it."""

import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from nerts_cli.match.game import Game
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.saving import unfinished_game
from nerts_cli.ui.words.notices import take_warnings
from tests.store.commands import nerts
from tests.store.histories import history, is_sound, living_in, seeds, try_puzzle
from tests.store.playing import another_copy, begin, play, stored_game

either_way = pytest.mark.parametrize("put", [shutil.move, shutil.copyfile], ids=["rename", "copy"])
PLAYING = """
store = open_store(); saved, game = begin(store, seed=2); play(saved, game, 3)
print(); input()
play(saved, game, 1); print(len(game.round.record.events)); store.close()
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
    play(saved, game, moves=2)
    return saved, game


def assert_stored(home, wanted):
    with open_store() as store:
        assert seeds(store) == wanted
        assert all(load_game(store, game["id"]) for game in history()["games"])
        assert take_warnings(store) == []
    assert len(history()["attempts"]) == 1 and is_sound(home / "nerts.db")


@either_way
def test_both_histories_survive_and_the_game_goes_on(nerts_home, other, put):
    with open_store() as store:
        saved, game = begun(store)
        put(other, store.path)
        play(saved, game, moves=2)
        (warning,) = take_warnings(store)
        assert "replaced" in warning and ("Nothing is missing." in warning) == (put is shutil.move)
        assert load_game(store, saved.id) == game.record
        assert unfinished_game(store).record.seed != 2
    assert_stored(nerts_home, [1, 2, 7, 8])
    assert len(list(nerts_home.glob("replacement-*.db"))) == 1


@either_way
def test_quitting_at_once_loses_neither(nerts_home, other, put):
    with open_store() as store:
        saved, _ = begun(store)
        put(other, store.path)
        saved.close()
    assert_stored(nerts_home, [1, 2, 7, 8])


@either_way
def test_a_resumed_game_needs_no_move_to_be_safe(nerts_home, other, put):
    stored_game(seed=2, moves=1)
    with open_store() as store:
        saved = unfinished_game(store)
        put(other, store.path)
        play(saved, Game(saved.record), moves=1)
    assert_stored(nerts_home, [1, 2, 7, 8])


@either_way
def test_another_command_may_be_first_to_see_it(nerts_home, other, put):
    copy = another_copy(PLAYING)
    copy.stdout.readline()
    put(other, nerts_home / "nerts.db")
    assert "replaced" in nerts("history").err
    said = copy.communicate("\n")[0]
    assert_stored(nerts_home, [1, 2, 7, 8])
    with open_store() as store:
        assert int(said) == len(load_game(store).rounds[0].events)


@either_way
def test_restoring_a_backup_of_the_same_history_doubles_nothing(nerts_home, other, put):
    stored_game(seed=2, moves=1)
    shutil.copyfile(nerts_home / "nerts.db", other)
    stored_game(seed=3, max_rounds=1)
    with open_store() as store:
        saved = unfinished_game(store)
        play(saved, game := Game(saved.record), moves=1)
        put(other, store.path)
        play(saved, game)
    assert_stored(nerts_home, [1, 2, 3])


@either_way
def test_nothing_need_have_been_written_yet(nerts_home, other, put):
    with open_store() as store:
        put(other, store.path)
    assert "replaced" in take_warnings(store)[0]
    assert_stored(nerts_home, [1, 7, 8])


def test_a_touch_is_no_replacement_even_with_another_program_in_the_file(nerts_home, other):
    with closing(sqlite3.connect(nerts_home / "nerts.db")) as program, open_store() as store:
        program.execute("SELECT * FROM games").fetchall()
        saved, game = begun(store)
        store.path.touch()
        play(saved, game)
        assert take_warnings(store) == []
    assert_stored(nerts_home, [1, 2])
    with open_store() as store:
        assert load_game(store) == game.record


@pytest.mark.parametrize("change", ["replaced", "deleted"])
def test_between_runs_it_is_the_new_history_and_the_backup_is_named_once(nerts_home, other, change):
    (nerts_home / "nerts.db").unlink()
    if change == "replaced":
        shutil.move(other, nerts_home)
    first, second = nerts("history").err, nerts("history").err
    assert "A backup has 1 game" in first and second == ""
    for seed in range(10, 15):
        stored_game(seed=seed, moves=1)
    assert not history()["attempts"]
    assert nerts(*shlex.split(first.split("`")[1])[1:]).out.startswith("Added 1 game")
    assert_stored(nerts_home, [1, *([7, 8] if change == "replaced" else []), *range(10, 15)])


@pytest.mark.parametrize("change", ["deleted", "replaced"])
def test_all_that_a_long_sitting_has_added_survives(nerts_home, other, change):
    with open_store() as store:
        for seed in range(10, 16):  # none is closed, so none is in a backup
            play(*begin(store, seed=seed))
        store.path.unlink() if change == "deleted" else shutil.move(other, store.path)
    assert "Nothing is missing." in take_warnings(store)[0]
    assert_stored(nerts_home, [1, *([7, 8] if change == "replaced" else []), *range(10, 16)])


def test_a_file_deleted_in_a_game_comes_back(nerts_home, other):
    with open_store() as store:
        saved, game = begun(store)
        store.path.unlink()
        play(saved, game, moves=1)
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
