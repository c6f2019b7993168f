import sqlite3
from contextlib import closing, suppress
from itertools import count

import pytest

from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.history import latest_games
from nerts_cli.store.safety import connection
from nerts_cli.store.saving import unfinished_game
from nerts_cli.ui.words.notices import take_warnings
from tests.store.histories import seeds
from tests.store.playing import another_copy, begin, play, run_sql, stored_game


def started_together(code, copies):
    """What each copy printed."""
    running = [another_copy(f"print(); input()\n{code}\ninput()") for _ in range(copies)]
    for copy in running:
        copy.stdout.readline()
    for copy in running:
        print(file=copy.stdin, flush=True)
    said = [copy.stdout.readline().strip() for copy in running]
    for copy in running:
        copy.communicate("\n")
    return said


def test_a_killed_copy_loses_no_move_and_frees_its_game():
    copy = another_copy("saved, game = begin(open_store()); play(saved, game, 4); print(); input()")
    copy.stdout.readline()
    with open_store() as store:
        assert unfinished_game(store) is None
        while_running = load_game(store)
    copy.kill()
    copy.communicate()
    with open_store() as store:
        resumed = unfinished_game(store)
        assert take_warnings(store) == []
    assert resumed.record == while_running == stored_game(moves=4).record


def test_copies_that_start_together_on_an_empty_folder_all_keep_their_games():
    code = "store = open_store(); play(*begin(store, max_rounds=1)); print(take_warnings(store))"
    assert started_together(code, copies=4) == ["[]"] * 4
    with open_store() as store:
        assert [game.finished for game in latest_games(store, 9)] == [True] * 4


def test_only_one_copy_resumes_a_game():
    stored_game(moves=2)
    code = "saved = unfinished_game(open_store()); print(saved and saved.id)"
    assert sorted(started_together(code, copies=3)) == ["1", "None", "None"]


def test_copies_that_find_the_same_damage_set_it_aside_once(nerts_home):
    nerts_home.mkdir()
    (nerts_home / "nerts.db").write_bytes(b"garbage" * 999)
    code = "store = open_store(); play(*begin(store), 1); print(len(take_warnings(store)))"
    assert sorted(started_together(code, copies=3)) == ["0", "0", "1"]
    assert [aside.read_bytes() for aside in nerts_home.glob("damaged-*")] == [b"garbage" * 999]
    with open_store() as store:
        assert len(latest_games(store, 9)) == 3


def test_the_next_copy_is_offered_the_game_before():
    stored_game(moves=2, seed=1)
    stored_game(moves=2, seed=2)
    with open_store() as one, open_store() as other:
        first, second = unfinished_game(one), unfinished_game(other)
        assert (first.record.seed, second.record.seed) == (2, 1)
        first.close()
        assert unfinished_game(other).record.seed == 2


def test_a_locked_database_is_not_damaged_and_catches_up(nerts_home, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_S", 0.01)
    with open_store() as store:
        saved, game = begin(store)
        with closing(sqlite3.connect(store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            play(saved, game, moves=3)
        (warning,) = take_warnings(store)
        assert "locked" in warning
        saved.save(game)
        assert load_game(store) == game.record
    assert not list(nerts_home.glob("damaged-*"))


def test_a_database_locked_from_the_start_is_used_once_it_is_free(nerts_home, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_S", 0.01)
    stored_game(moves=1)
    with closing(sqlite3.connect(nerts_home / "nerts.db")) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; UPDATE games SET seed = 7")
        store = open_store()
        assert "locked" in take_warnings(store)[0]
    with store:
        assert load_game(store).seed == 7


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET totals = 'x' WHERE id = 1",
        "UPDATE games SET totals = 'x' WHERE id = 2",
        "PRAGMA application_id = 1",
    ],
)
def test_a_running_game_stays_whole_when_another_copy_finds_damage(nerts_home, damage):
    stored_game(moves=2, seed=1)
    with open_store() as playing:
        saved, game = begin(playing, seed=2)
        play(saved, game, moves=2)
        run_sql(nerts_home, damage)
        with open_store() as other:
            latest_games(other, 9)
            assert len(take_warnings(other)) == 1
            its, third = begin(other, seed=3)
            play(saved, game, moves=2)
            assert load_game(other, saved.id) == game.record
            assert load_game(other, its.id) == third.record
            assert (seeds(other), take_warnings(playing)) == ([1, 2, 3], [])


def test_a_long_wait_for_another_copy_is_taken_in_short_spells():
    """Python hears Ctrl-C only between them."""
    with open_store() as store, closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        said = []

        def listen(statement):
            said.append(statement)
            if said.count("BEGIN EXCLUSIVE") == 2 and other.in_transaction:
                other.execute("ROLLBACK")

        store.read(lambda db: db, None).set_trace_callback(listen)
        assert store.write(lambda db: None)
    assert said[:3] == ["PRAGMA busy_timeout = 250", "BEGIN EXCLUSIVE", "BEGIN EXCLUSIVE"]


def holding_the_file(path, moment, connect=sqlite3.connect):
    """A `connect` on which another copy cuts in once, for as long as one statement will wait.

    `moment` counts the statements before which it could. Also returns a list of those so far.
    """
    free = []

    class Interrupted(sqlite3.Connection):
        def execute(self, statement, *values):
            with closing(connect(path, timeout=0)) as other:
                with suppress(sqlite3.OperationalError):  # this copy has the file
                    other.execute("BEGIN EXCLUSIVE")
                    if len(free) != moment:
                        other.rollback()
                    free.append(statement)
                return super().execute(statement, *values)

    def interrupted(name, **options):
        factory = Interrupted if name.startswith(path.as_uri()) else sqlite3.Connection
        return connect(name, factory=factory, **options)

    return interrupted, free


def test_a_slow_copy_is_waited_for_at_whatever_moment_it_takes_the_file(tmp_path, monkeypatch):
    for moment in count():
        monkeypatch.setenv("NERTS_HOME", str(home := tmp_path / str(moment)))
        connect, free = holding_the_file(home / "nerts.db", moment)
        monkeypatch.setattr(sqlite3, "connect", connect)
        with open_store() as store:
            begin(store)
        assert take_warnings(store) == [], free[moment]
        assert len(store.keeper.backups.newest_first()) == 1
        if len(free) <= moment:
            break
    assert {"BEGIN", "BEGIN EXCLUSIVE", "PRAGMA user_version"} <= set(free)
