import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from nerts_cli.errors import InputError
from nerts_cli.match.game import Game
from nerts_cli.notation.positions import format_position
from nerts_cli.store import schema
from nerts_cli.store.database import Store, open_store
from nerts_cli.store.games import has_played, load_game, unfinished_game
from nerts_cli.store.history import latest_games
from nerts_cli.store.summaries import latest_summaries
from tests.store.histories import files_in, history, rows_of
from tests.store.playing import begin, play, run_sql, stored_game

FORMAT_1 = Path(__file__).with_name("fixtures") / "format-1.sql"
OPEN_POSITION = """\
rules: peanuts
rivals: 1
foundations: AH
pace: 3.0
idle: 0
nerts: 6S +12
waste: TS +7
stock: +26
pile 1: QD
pile 2: 3S
pile 3: KD
pile 4: 5D
[rival Ada]
pace: 3.0
idle: 0
nerts: 2H +12
waste: 4S
stock: +32
pile 1: 2D
pile 2: 5C
pile 3: TH 9C 8D
pile 4: 2C
"""


def crashed_copy(home, script=""):
    """Leaves `home` as a crash does, with the latest changes still in the log."""
    with Store(home.with_name("live") / "nerts.db") as store:
        play(*begin(store), moves=3)
        with closing(sqlite3.connect(store.path)) as db:
            db.executescript(script)
        shutil.copytree(store.path.parent, home, ignore=shutil.ignore_patterns("locks", "spare"))


def plays_on():
    """The warnings of a copy that looks at everything, plays, and has saved its own game."""
    with open_store() as store:
        unfinished_game(store)
        latest_games(store, 5)
        latest_summaries(store, 5)
        saved, game = begin(store, seed=9)
        play(saved, game, moves=3)
        assert load_game(store) == game.record
        return store.take_warnings()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: b"x",
        lambda data: data[:50],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-100],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: bytes(100) + data[100:],
    ],
    ids=["garbage", "one byte", "header", "half", "last page", "pages", "zeroed"],
)
def test_a_damaged_file_is_set_aside_as_it_was(nerts_home, spoil):
    stored_game()
    path = nerts_home / "nerts.db"
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    (warning,) = plays_on()
    (aside,) = nerts_home.glob("damaged-*.db")
    assert aside.read_bytes() == spoiled
    assert str(aside) in warning


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE events SET move = 'ZZ>9' WHERE event = 2",
        "UPDATE events SET move = 'KS>F', landed = 1 WHERE event = 2",
        "UPDATE events SET move = CAST(x'ff' AS TEXT)",
        "UPDATE events SET seat = -1",
        "UPDATE events SET time_ms = 'soon'",
        "DELETE FROM events WHERE event = 1",
        "DELETE FROM rounds",
        "UPDATE rounds SET deal = '{'",
        "UPDATE rounds SET deal = '[]'",
        "UPDATE rounds SET scores = '[1]'",
        "UPDATE rounds SET ended = 'today'",
        "UPDATE rounds SET pace_ms = -5",
        "UPDATE rounds SET card_margin = 9e999",
        """UPDATE games SET rules = '{"penalty": -1}'""",
        """UPDATE games SET rules = '{"name": "unheard-of"}'""",
        "UPDATE games SET players = 5",
        "UPDATE games SET totals = NULL",
    ],
)
def test_a_bad_row_costs_its_own_game_with_one_message(nerts_home, script):
    stored_game()
    run_sql(nerts_home, script)
    spoiled = history()
    other = stored_game(seed=5, max_rounds=1)
    (warning,) = plays_on()
    (aside,) = nerts_home.glob("damaged-*")
    assert rows_of(aside.read_text().splitlines()) == spoiled
    assert "damaged: 1 game" in warning and str(aside) in warning
    assert plays_on() == []
    with open_store() as store:
        assert load_game(store, 2) == other.record


@pytest.mark.parametrize(
    ("script", "games"),
    [
        ("ALTER TABLE events DROP COLUMN landed", 0),
        ("DROP TABLE events", 0),
        ("PRAGMA application_id = 1", 1),
    ],
)
def test_a_file_of_the_wrong_shape_is_set_aside_and_salvaged(nerts_home, script, games):
    stored_game()
    run_sql(nerts_home, f"INSERT INTO days VALUES ('2027-03-01', '2027-03-01T12:00Z'); {script}")
    spoiled = (nerts_home / "nerts.db").read_bytes()
    (warning,) = plays_on()
    (aside,) = nerts_home.glob("damaged-*.db")
    assert aside.read_bytes() == spoiled
    assert "damaged" in warning
    assert (len(history()["days"]), len(history()["games"])) == (1, games + 1)


def test_each_damaged_file_gets_its_own_name(nerts_home):
    nerts_home.mkdir()
    for garbage in (b"one" * 99, b"two" * 99):
        (nerts_home / "nerts.db").write_bytes(garbage)
        plays_on()
    assert {path.read_bytes() for path in nerts_home.glob("damaged-*")} == {
        b"one" * 99,
        b"two" * 99,
    }


def test_the_log_goes_with_a_damaged_file(nerts_home):
    crashed_copy(nerts_home, "DROP TABLE events")
    before = files_in(nerts_home)
    plays_on()
    (aside,) = nerts_home.glob("damaged-*.db")
    assert aside.read_bytes() == before["nerts.db"]
    assert Path(f"{aside}-wal").read_bytes() == before["nerts.db-wal"]


@pytest.mark.parametrize(("name", "data"), [("nerts.db", b""), ("nerts.db-wal", b"garbage" * 999)])
def test_a_log_that_cannot_be_used_is_kept(nerts_home, name, data):
    crashed_copy(nerts_home)
    (nerts_home / name).write_bytes(data)
    log = (nerts_home / "nerts.db-wal").read_bytes()
    assert len(plays_on()) == 1
    assert [path.read_bytes() for path in nerts_home.glob("damaged-*-wal")] == [log]


def test_the_log_of_an_emptied_file_is_salvaged(nerts_home):
    crashed_copy(nerts_home)
    (nerts_home / "nerts.db").write_bytes(b"")
    assert "Recovered 1 game" in plays_on()[0]


def test_a_garbled_log_costs_no_older_game(nerts_home):
    game = stored_game()
    (nerts_home / "nerts.db-wal").write_bytes(b"garbage" * 999)
    with open_store() as store:
        assert load_game(store) == game.record


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_releases_file_is_left_alone(nerts_home, crashed):
    newer = "ALTER TABLE events DROP COLUMN landed; PRAGMA user_version = 99"
    if crashed:
        crashed_copy(nerts_home, newer)
    else:
        stored_game()
        run_sql(nerts_home, newer)
    before = files_in(nerts_home)
    with open_store() as store:
        assert unfinished_game(store) is None
        play(*begin(store))
        (warning,) = store.take_warnings()
    assert "newer release" in warning
    assert files_in(nerts_home) == before


def test_a_full_disk_warns_once_and_loses_nothing_if_room_returns():
    with open_store() as store:
        saved, game = begin(store)
        store.read(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall(), None)
        for _ in range(5):
            play(saved, game)
            game.retry()
        (warning,) = store.take_warnings()
        assert "full" in warning
        assert len(latest_summaries(store, 9)) == 5
        store.read(lambda db: db.execute("PRAGMA max_page_count = 9999").fetchall(), None)
        saved.save(game)
        assert load_game(store) == game.record
        assert len(latest_summaries(store, 9)) == 5
        assert store.take_warnings() == []


@pytest.mark.parametrize("refused", ["writes", "opening"])
def test_a_read_only_disk_still_shows_its_games(nerts_home, monkeypatch, refused):
    earlier = stored_game(moves=2)
    before = (nerts_home / "nerts.db").read_bytes()
    connect = sqlite3.connect

    def read_only(name, *args, **options):
        if "mode=rwc" in str(name) and refused == "opening":
            raise sqlite3.OperationalError("unable to open database file")
        return connect(str(name).replace("mode=rwc", "mode=ro"), *args, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    shutil.rmtree(nerts_home / "locks")
    (nerts_home / "locks").touch()  # so no lock can be taken either
    with open_store() as store:
        saved = unfinished_game(store)
        assert saved.record == earlier.record
        assert unfinished_game(store) is None
        play(saved, Game(saved.record))
        (warning,) = store.take_warnings()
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
        (warning,) = store.take_warnings()
        assert not has_played(store)
        with pytest.raises(InputError):
            load_game(store)
    assert "a file stands where its folder should be" in warning
    assert nerts_home.read_text() == "mine"


def test_a_folder_in_the_files_place_is_left_alone(nerts_home):
    (nerts_home / "nerts.db").mkdir(parents=True)
    with open_store() as store:
        play(*begin(store), moves=2)
        assert len(store.take_warnings()) == 1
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


def test_a_format_1_file_opens_whole(nerts_home):
    run_sql(nerts_home, FORMAT_1.read_text())
    with open_store() as store:
        finished, open_game = Game(load_game(store, 1)), Game(unfinished_game(store).record)
        summaries = latest_summaries(store, 9)
        assert store.take_warnings() == []
    assert finished.over
    assert finished.score_sheet() == [list(summaries[-1].scores)] == [[-5, 1]]
    assert [played.retried for played in finished.record.rounds] == [True, False]
    assert open_game.record.rules.name == "peanuts"
    assert format_position(open_game.round.view(0).out_of_game()) == OPEN_POSITION


def test_going_to_format_2_adds_the_seats_and_changes_no_value(nerts_home):
    def rows():
        with closing(sqlite3.connect(nerts_home / "nerts.db")) as db:
            names = schema.names_in(db) & schema.TABLES.keys()
            found = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}
            return schema.format_of(db), {name: each for name, each in found.items() if each}

    run_sql(nerts_home, FORMAT_1.read_text())
    was, before = rows()
    open_store().close()
    assert was == 1
    assert rows() == (2, before | {"games": [(*game, None) for game in before["games"]]})


def test_a_new_table_is_added_within_the_format(monkeypatch):
    stored_game(moves=1)
    monkeypatch.setitem(schema.TABLES, "notes", "(text TEXT)")
    with open_store() as store:
        assert store.write(lambda db: db.execute("INSERT INTO notes VALUES ('hello')"))
        assert (store.read(schema.format_of, 0), has_played(store)) == (2, True)


@pytest.mark.parametrize(("last_step", "reached"), [("SELECT 1", 3), ("SELECT nonsense", 2)])
def test_a_migration_happens_whole_or_not_at_all(nerts_home, monkeypatch, last_step, reached):
    stored_game(moves=1)
    step = ["ALTER TABLE games ADD note", last_step]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    open_store().close()
    with closing(sqlite3.connect(nerts_home / "nerts.db")) as db:
        assert schema.format_of(db) == reached
        assert ("note" in schema.columns_of(db, "games")) == (reached == 3)
