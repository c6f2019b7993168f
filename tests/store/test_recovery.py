"""A damaged file is kept, and the history is made again from a backup and what can be read."""

import os
import shutil
from random import Random

import pytest

from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.merging import MERGED
from nerts_cli.ui.words.notices import take_warnings
from tests.store.commands import nerts
from tests.store.histories import EXPORT_1, STORE_1, history, is_sound, living_in, seeds
from tests.store.playing import another_copy, begin, play, plays_on, run_sql, stored_game

PAGE = 4096


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A home in which the games fill several pages of each table, and its rows."""
    with living_in(tmp_path_factory.mktemp("whole")) as file:
        nerts("import", EXPORT_1)
        for seed in range(12):
            stored_game(seed=seed, players=4, moves=None if seed < 3 else 8)
        return file.parent, history()


def spoiled(whole, home, spoil, backed_up=True):
    shutil.copytree(whole[0], home, ignore=None if backed_up else shutil.ignore_patterns("backups"))
    (home / "nerts.db").write_bytes(data := spoil((home / "nerts.db").read_bytes()))
    return data


def read_everything():
    """The rows and the warnings."""
    with open_store() as store:
        store.read(lambda db: [db.execute(f"SELECT * FROM {t}").fetchall() for t in MERGED], None)
        store.back_up()
    return history(), take_warnings(store)


def zeroing(page):
    return lambda data: data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.mark.slow
def test_zeroing_each_page_in_turn_loses_nothing(whole, tmp_path):
    pages, noticed = (whole[0] / "nerts.db").stat().st_size // PAGE, 0
    for page in range(pages):
        with living_in(tmp_path / str(page)) as file:
            spoiled(whole, file.parent, zeroing(page))
            found, warnings = read_everything()
        assert found == whole[1], page
        assert not any("Could not recover" in warning for warning in warnings), page
        noticed += len(warnings)
    assert pages > 30 and noticed > pages / 2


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
def test_a_damaged_file_is_kept_as_it_was(whole, nerts_home, spoil):
    data = spoiled(whole, nerts_home, spoil)
    found, (warning,) = read_everything()
    (kept,) = nerts_home.glob("damaged-*")
    assert (found, kept.read_bytes()) == (whole[1], data)
    assert str(kept) in warning and "Could not recover" not in warning
    assert plays_on() == [] and is_sound(nerts_home / "nerts.db")


def test_it_says_whether_the_backup_is_known_to_have_it_all(whole, tmp_path):
    def said(page):
        with living_in(tmp_path / str(page)) as file:
            spoiled(whole, file.parent, zeroing(page))
            return read_everything()[1][0]

    assert "Nothing is missing." in said(4)
    assert "What you did after" in said(0)  # for then the file cannot tell how far it had got


def test_an_emptied_file_is_damage_and_no_fresh_start(whole, nerts_home):
    spoiled(whole, nerts_home, lambda data: b"")
    found, (warning,) = read_everything()
    assert found == whole[1] and "damaged" in warning


@pytest.mark.parametrize("seed", range(8))
def test_noise_anywhere_loses_no_game(whole, nerts_home, seed):
    def spoil(data):
        at = random.randrange(len(data) - 600)
        return data[:at] + random.randbytes(600) + data[at + 600 :]

    random = Random(seed)
    spoiled(whole, nerts_home, spoil)
    for command in ("export", "stats", "history"):
        result = nerts(command)
    assert (result.code, result.err) == (0, "")
    assert history()["events"] == whole[1]["events"]


def test_with_no_backup_it_keeps_what_can_be_read_and_says_that_more_may_be_missing(
    whole, nerts_home
):
    spoiled(whole, nerts_home, lambda data: data[:-PAGE], backed_up=False)
    found, (warning,) = read_everything()
    assert len(found["games"]) >= 5 and found["attempts"] == whole[1]["attempts"]
    assert "may be missing" in warning and "Nothing is missing" not in warning


def test_a_damaged_backup_gives_way_to_an_older_one(whole, nerts_home):
    spoiled(whole, nerts_home, zeroing(0))
    max((nerts_home / "backups").iterdir(), key=os.path.getmtime).write_bytes(b"junk" * 999)
    found, (warning,) = read_everything()
    assert found["games"] == whole[1]["games"][:-1] and "may be missing" in warning


@pytest.mark.slow(except_first=4)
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
@pytest.mark.parametrize("backed_up", [True, False])
def test_a_bad_row_costs_at_most_its_own_game_with_one_message(nerts_home, script, backed_up):
    game = stored_game()
    if not backed_up:
        shutil.rmtree(nerts_home / "backups")
    run_sql(nerts_home, script)
    other = stored_game(seed=5, max_rounds=1)
    (warning,) = plays_on()
    (kept,) = nerts_home.glob("damaged-*")
    assert str(kept) in warning and plays_on() == []
    assert ("Could not recover 1 game" in warning) == (not backed_up)
    with open_store() as store:
        games = {row["seed"]: load_game(store, row["id"]) for row in history()["games"]}
    assert games[5] == other.record and games.get(1) == (game.record if backed_up else None)


@pytest.mark.parametrize(
    "script",
    ["ALTER TABLE events DROP COLUMN landed", "DROP TABLE events", "PRAGMA application_id = 1"],
)
def test_a_file_of_the_wrong_shape_is_damaged(nerts_home, script):
    game = stored_game()
    run_sql(nerts_home, f"INSERT INTO days VALUES ('2027-03-01', '2027-03-01T12:00Z'); {script}")
    data = (nerts_home / "nerts.db").read_bytes()
    (warning,) = plays_on()
    (kept,) = nerts_home.glob("damaged-*")
    assert kept.read_bytes() == data and "damaged" in warning
    with open_store() as store:
        assert load_game(store, 1) == game.record and len(history()["days"]) == 1


def test_each_damaged_file_gets_its_own_name(nerts_home):
    nerts_home.mkdir()
    garbage = {b"one" * 99, b"two" * 99}
    for each in garbage:
        (nerts_home / "nerts.db").write_bytes(each)
        plays_on()
    assert {path.read_bytes() for path in nerts_home.glob("damaged-*")} == garbage


def test_the_game_in_hand_outlives_damage(nerts_home):
    stored_game(seed=1)
    with open_store() as store:
        saved, game = begin(store, seed=2)
        play(saved, game, moves=3)
        with store.path.open("r+b") as file:
            file.write(bytes(3 * PAGE))
        play(saved, game, moves=3)
        assert load_game(store) == game.record and seeds(store) == [1, 2]
        assert len(take_warnings(store)) == 1


def test_a_game_that_was_left_earlier_in_the_sitting_outlives_damage():
    with open_store() as store:
        saved, game = begin(store)
        play(saved, game)
        saved.close()
        store.keeper.settle()
        store.path.write_bytes(bytes(PAGE))
        assert load_game(store) == game.record


def test_a_linked_file_stays_linked(nerts_home, tmp_path):
    stored_game()
    real = tmp_path / "games.db"
    (nerts_home / "nerts.db").rename(real)
    (nerts_home / "nerts.db").symlink_to(real)
    real.write_bytes(bytes(PAGE))
    assert str(tmp_path / "damaged-") in nerts("history").err
    assert (nerts_home / "nerts.db").resolve() == real and len(history()["games"]) == 1


# It dies as it is about to open, move or remove a file for the so-manyth time.
DYING = """
import os, sys, itertools
from nerts_cli.cli import main
import nerts_cli.store.safety.recovery, nerts_cli.store.importing
def die(event, arguments):
    is_step = event in ("os.rename", "os.remove", "shutil.copyfile", "sqlite3.connect")
    if is_step and os.environ["NERTS_HOME"] in str(arguments) and next(steps) == step:
        os._exit(9)
sys.addaudithook(die)
step, steps = None, itertools.count()
while line := sys.stdin.readline():
    step, os.environ["NERTS_HOME"], *sys.argv[1:] = line.strip().split("|")
    if not os.fork():
        step, steps, sys.stdout = int(step), itertools.count(), open(os.devnull, "w")
        try:
            main()
        finally:
            os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.slow(except_first=1)
@pytest.mark.skipif(not hasattr(os, "fork"), reason="each death is of a fork")
@pytest.mark.parametrize("work", ["recovery", "import", "restore", "upgrade"])
def test_being_killed_at_any_step_loses_no_game(nerts_home, tmp_path, work):
    if work == "upgrade":
        run_sql(nerts_home, STORE_1)
    else:
        stored_game(seed=1, moves=2)
        stored_game(seed=2, moves=2)
    with living_in(shutil.copytree(nerts_home, tmp_path / "as it was")):
        before = history()["events"]
    if work == "recovery":
        (nerts_home / "nerts.db").write_bytes(bytes(PAGE))
    command = {"import": f"import|{EXPORT_1}", "restore": "restore|1.db"}.get(work, "history")
    with another_copy(DYING) as killer:
        for step in range(99):
            home = shutil.copytree(nerts_home, tmp_path / str(step))
            print(step, home, command, sep="|", file=killer.stdin, flush=True)
            if killer.stdout.readline() == "0\n":
                break
            with living_in(home):
                if work == "restore" and len(history()["games"]) == 1:
                    nerts("restore", "3-before-restore.db")
                assert history()["events"][: len(before)] == before, step
    assert 5 < step < 98
