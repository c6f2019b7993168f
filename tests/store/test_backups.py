"""When backups are made, which are kept, and `nerts restore`."""

import shlex
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from nerts_cli.store.database import open_store
from nerts_cli.store.safety.backups import Backup, surplus
from tests.store.commands import nerts
from tests.store.histories import EXPORT_1, EXPORT_2, NOON, backups, history, is_sound, try_puzzle
from tests.store.playing import another_copy, plays_on, stored_game


def test_a_sitting_ends_with_a_backup_only_if_it_changed_something(nerts_home):
    assert backups() == [] and "No backups yet" in nerts("restore").out
    stored_game(seed=1)
    stored_game(seed=2, moves=1)
    nerts("stats")
    newest, older = backups()
    assert (newest["games"], older["games"]) == (2, 1) and is_sound(newest["path"])
    assert datetime.fromisoformat(newest["made"]).timestamp() == pytest.approx(
        Path(newest["path"]).stat().st_mtime, abs=1
    )
    assert "2.db" in nerts("restore").out


def test_a_sitting_that_was_killed_is_backed_up_at_the_next_start():
    copy = another_copy("play(*begin(open_store()), 4); print(); input()")
    copy.stdout.readline()
    copy.kill()
    copy.communicate()
    assert [each["games"] for each in backups()] == [1]


def test_a_few_are_kept_however_often_you_play():
    for day in range(12):
        try_puzzle(f"puzzle {day}", day)
    assert [Path(each["path"]).name for each in backups()] == ["12.db", "11.db", "1.db"]


def test_over_months_those_kept_are_of_different_ages(tmp_path):
    kept = []
    for number in range(200):
        now = NOON + number * timedelta(hours=12)
        kept.insert(0, Backup(number, tmp_path / "nothing in it", now, None))
        kept = [each for each in kept if each not in surplus(kept, now)]
        assert len(kept) <= 5
        assert number < 14 or now - kept[-1].made >= timedelta(days=1)


def test_a_bad_copy_never_displaces_a_good_one(nerts_home):
    stored_game(seed=1)
    with open_store() as store, store.path.open("r+b") as file:
        store.write(lambda db: db.execute("INSERT INTO lessons VALUES ('stock', 0, 1)"))
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'events'"
        file.seek(4096 * (store.read(lambda db: db.execute(query).fetchone()[0], 0) - 1))
        file.write(bytes(4096))
        file.flush()
    assert all(is_sound(each["path"]) and each["games"] == 1 for each in backups())
    assert history()["lessons"] and history()["events"]


def test_play_is_saved_even_where_no_backup_can_be(nerts_home):
    nerts_home.mkdir()
    (nerts_home / "backups").write_text("mine")
    (warning,) = plays_on()
    assert "No backup could be made" in warning and len(history()["games"]) == 1
    assert nerts("import", EXPORT_1).code == 2 and len(history()["games"]) == 1


def undo(result):
    return nerts(*shlex.split(result.out.split("`")[-2])[1:])


def test_an_import_says_how_to_undo_it_and_so_does_a_restore(nerts_home, monkeypatch):
    monkeypatch.setenv("NERTS_HOME", str(nerts_home / "Application Support"))
    stored_game()
    try_puzzle("mine", 0)
    mine = history()
    imported = nerts("import", EXPORT_1)
    both = history()
    restored = undo(imported)
    assert history() == mine != both and "rating goes from" in restored.out
    assert undo(restored).code == 0 and history() == both
    assert plays_on() == []


def test_an_import_can_be_undone_after_more_imports_and_one_that_adds_nothing_leaves_no_backup():
    stored_game()
    mine, first = history(), nerts("import", EXPORT_1)
    for _ in range(3):
        nerts("import", EXPORT_2)
    assert sum("before-import" in each["path"] for each in backups()) == 2
    assert undo(first).code == 0 and history() == mine


def test_a_backup_is_put_back_by_its_listed_name_and_what_it_lacks_is_kept():
    stored_game(seed=1)
    first = history()
    stored_game(seed=2)
    assert "Your history has 1 game." in nerts("restore", "1.db").out and history() == first
    for day in range(5):
        try_puzzle(f"puzzle {day}", day)
    assert max(each["games"] for each in backups()) == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda data: data[:-5000], "damaged"), (lambda data: b"Dear diary", "neither")],
)
def test_what_is_not_a_whole_history_is_not_restored(nerts_home, tmp_path, spoil, cause):
    stored_game()
    before, file = history(), Path(shutil.copy(nerts_home / "nerts.db", tmp_path))
    file.write_bytes(spoil(file.read_bytes()))
    result = nerts("restore", file)
    assert (result.code, history()) == (2, before) and cause in result.err
