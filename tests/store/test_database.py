import shutil
import sqlite3
from contextlib import suppress

import pytest

from nerts_cli.errors import InputError
from nerts_cli.match.game import Game
from nerts_cli.store import schema
from nerts_cli.store.database import open_store
from nerts_cli.store.games import has_played, load_game
from nerts_cli.store.saving import unfinished_game
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.ui.words.notices import take_warnings
from tests.store.histories import files_in
from tests.store.playing import begin, play, plays_on, run_sql, stored_game


def test_a_newer_releases_file_is_left_alone(nerts_home):
    stored_game()
    run_sql(nerts_home, "ALTER TABLE events DROP COLUMN landed; PRAGMA user_version = 99")
    before = files_in(nerts_home)
    with open_store() as store:
        assert unfinished_game(store) is None
        play(*begin(store))
        (warning,) = take_warnings(store)
    assert "newer release" in warning
    assert files_in(nerts_home) == before


def test_a_full_disk_warns_once_and_loses_nothing_if_room_returns():
    with open_store() as store:
        saved, game = begin(store)
        store.read(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall(), None)
        for _ in range(5):
            play(saved, game)
            game.retry()
        (warning,) = take_warnings(store)
        assert "full" in warning
        assert len(latest_summaries(store, 9)) == 5
        store.read(lambda db: db.execute("PRAGMA max_page_count = 9999").fetchall(), None)
        saved.save(game)
        assert load_game(store) == game.record
        assert len(latest_summaries(store, 9)) == 5
        assert take_warnings(store) == []


def test_a_read_only_disk_still_shows_its_games(nerts_home, monkeypatch):
    earlier = stored_game(moves=2)
    before = (nerts_home / "nerts.db").read_bytes()
    connect = sqlite3.connect

    def read_only(name, *args, **options):
        is_plain_file = name.startswith("file:") and "?" not in name
        return connect(f"{name}?mode=ro" if is_plain_file else name, *args, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    shutil.rmtree(nerts_home / "locks")
    (nerts_home / "locks").touch()  # so no lock can be taken either
    with open_store() as store:
        saved = unfinished_game(store)
        assert saved.record == earlier.record
        assert unfinished_game(store) is None
        play(saved, Game(saved.record))
        (warning,) = take_warnings(store)
    assert "Nothing is being saved" in warning
    assert (nerts_home / "nerts.db").read_bytes() == before


@pytest.mark.parametrize("below", ["", "deeper"])
def test_play_goes_on_where_the_home_is_a_file(nerts_home, monkeypatch, below):
    nerts_home.write_text("mine")
    monkeypatch.setenv("NERTS_HOME", str(nerts_home / below))
    with open_store() as store:
        saved, game = begin(store)
        play(saved, game)
        saved.close()
        (warning,) = take_warnings(store)
        assert not has_played(store)
        with pytest.raises(InputError):
            load_game(store)
    assert "a file stands where its folder should be" in warning
    assert nerts_home.read_text() == "mine"


def test_a_folder_in_the_files_place_is_left_alone(nerts_home):
    (nerts_home / "nerts.db").mkdir(parents=True)
    with open_store() as store:
        play(*begin(store), moves=2)
        assert len(take_warnings(store)) == 1
    assert (nerts_home / "nerts.db").is_dir()


def test_a_home_may_have_any_name(nerts_home, monkeypatch):
    monkeypatch.setenv("NERTS_HOME", str(nerts_home / "50% #1 é"))
    assert plays_on() == []
    assert (nerts_home / "50% #1 é" / "nerts.db").exists()


def test_a_write_is_all_or_nothing():
    def half_done(db):
        db.execute("DELETE FROM games")
        raise KeyboardInterrupt

    stored_game(moves=1)
    with open_store() as store:
        with suppress(KeyboardInterrupt):
            store.write(half_done)
        assert has_played(store)


def test_a_new_table_is_added_within_the_format(monkeypatch):
    stored_game(moves=1)
    monkeypatch.setitem(schema.TABLES, "notes", "(text TEXT)")
    with open_store() as store:
        assert store.write(lambda db: db.execute("INSERT INTO notes VALUES ('hello')"))
        assert (store.read(schema.format_of, 0), has_played(store)) == (schema.FORMAT, True)
