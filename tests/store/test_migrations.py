"""What earlier releases stored opens whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from nerts_cli.match.game import Game
from nerts_cli.match.record import REAL, SORTED
from nerts_cli.notation.positions import format_position
from nerts_cli.store import migrations, schema
from nerts_cli.store.database import open_store
from nerts_cli.store.games import latest_game_id, load_game
from nerts_cli.store.ladder import rungs_won
from nerts_cli.store.saving import unfinished_game
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.ui.words.notices import take_warnings
from tests.people.sheets import pad, totals
from tests.store.commands import nerts
from tests.store.histories import (
    EXPORT_2,
    EXPORT_3,
    STORE_1,
    STORE_2,
    STORE_3,
    backups,
    history,
    holds_the_rows,
    living_in,
    rows_of,
)
from tests.store.playing import plays_on, run_sql, stored_game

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


def tables_in(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        names = schema.names_in(db) & schema.TABLES.keys()
        found = {name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for name in names}
        return schema.format_of(db), found


def test_a_format_1_file_opens_whole(nerts_home):
    run_sql(nerts_home, STORE_1)
    with open_store() as store:
        finished, open_game = Game(load_game(store, 1)), Game(unfinished_game(store).record)
        summaries = latest_summaries(store, 9)
        assert take_warnings(store) == []
    assert finished.over
    assert finished.score_sheet() == [list(summaries[-1].scores)] == [[-5, 1]]
    assert [played.retried for played in finished.record.rounds] == [True, False]
    assert open_game.record.rules.name == "peanuts"
    assert format_position(open_game.round.view(0).out_of_game()) == OPEN_POSITION


def test_a_format_2_file_opens_whole(nerts_home):
    run_sql(nerts_home, STORE_2)
    with open_store() as store:
        tables = [load_game(store, game).rounds[0].people[0].table for game in (1, 2, 3)]
        assert (rungs_won(store), latest_game_id(store), take_warnings(store)) == (1, 3, [])
        assert [each.game for each in latest_summaries(store, 9, table=REAL)] == [2]
    assert tables == [SORTED, REAL, SORTED]


@pytest.mark.parametrize(("script", "was"), [(STORE_1, 1), (STORE_2, 2)], ids="12")
def test_an_upgrade_changes_no_value_and_is_backed_up_first(nerts_home, script, was):
    run_sql(nerts_home, script)
    _, before = released = tables_in(nerts_home / "nerts.db")
    open_store().close()
    reached, after = tables_in(nerts_home / "nerts.db")
    assert (released[0], reached) == (was, schema.FORMAT)
    assert tables_in(nerts_home / "backups" / "1-before-upgrade.db") == released
    drilled = before.pop("sightings", [])  # the first drill's answers have joined these
    assert holds_the_rows(after, before) and after["sightings"][: len(drilled)] == drilled
    assert {path.name for path in nerts_home.iterdir()} == {"nerts.db", "backups", "locks"}


def test_an_export_of_format_2_gives_what_its_store_does(nerts_home, tmp_path):
    run_sql(nerts_home, STORE_2)
    upgraded = history()
    assert nerts("import", EXPORT_2).out.startswith("Nothing to add")
    with living_in(tmp_path / "new"):
        nerts("import", EXPORT_2)
        assert history() == upgraded
    released = rows_of(EXPORT_2.read_text().splitlines())
    assert len(upgraded["sightings"]) > len(released.pop("sightings")) > 0
    assert holds_the_rows(upgraded, released)


@pytest.mark.parametrize("is_imported", [False, True], ids=["store", "export"])
def test_format_3_opens_whole_and_loses_only_its_digests_of_old_names(nerts_home, is_imported):
    nerts("import", EXPORT_3) if is_imported else run_sql(nerts_home, STORE_3)
    released, upgraded = rows_of(EXPORT_3.read_text().splitlines()), history()
    digests = [digest for row in released["sheets"] for digest in row.pop("renamed")]
    assert holds_the_rows(upgraded, released)
    assert [row["kind"] for row in upgraded["sheets"]] == ["pad", "pad", "pad", "file", "hosted"]
    assert digests and not any(digest in nerts("export").out for digest in digests)
    assert totals(pad("--sheet s1")[0]) == {"me": 28, "Mum": 29, "someone 1": 9, "Gran": 11}
    assert nerts("import", EXPORT_3).out.startswith("Nothing to add")


def test_two_machines_that_each_upgrade_a_sheet_still_agree_on_its_columns(nerts_home, tmp_path):
    with living_in(tmp_path / "other"):
        run_sql(tmp_path / "other", STORE_3)
        pad("--sheet s1", "1, 1, 1")
        nerts("export", tmp_path / "other.jsonl")
    run_sql(nerts_home, STORE_3)
    nerts("people", "rename", "Gran", "Nan")
    nerts("import", tmp_path / "other.jsonl")
    assert totals(pad("--sheet s1")[0]) == {"me": 29, "Mum": 30, "someone 1": 9, "Nan": 12}


def test_the_log_of_a_release_that_was_killed_is_not_lost(nerts_home, tmp_path):
    run_sql(tmp_path / "live", STORE_2)
    with closing(sqlite3.connect(tmp_path / "live" / "nerts.db")) as db:
        db.executescript("INSERT INTO lessons VALUES ('in the log', 0, 1)")
        shutil.copytree(tmp_path / "live", nerts_home)
    assert (nerts_home / "nerts.db-wal").stat().st_size
    assert plays_on() == []
    assert history()["lessons"][-1]["lesson"] == "in the log"


def test_an_upgrade_works_while_another_program_has_the_file_open(nerts_home):
    run_sql(nerts_home, STORE_2)
    with closing(sqlite3.connect(nerts_home / "nerts.db")) as other:
        other.execute("SELECT * FROM games").fetchall()
        assert plays_on() == []
    assert len(history()["games"]) == backups()[0]["games"] == 4


def test_a_game_that_a_wrong_clock_put_years_ahead_does_not_stay_the_latest(nerts_home):
    ahead = "'2099-01-01T00:00:00.000000+00:00'"
    run_sql(nerts_home, f"{STORE_2}; UPDATE games SET played = {ahead} WHERE id = 1")
    with open_store() as store:
        assert latest_game_id(store) == 3


@pytest.mark.parametrize(("last_step", "works"), [("SELECT 1", True), ("SELECT nonsense", False)])
def test_a_migration_happens_whole_or_not_at_all(nerts_home, monkeypatch, last_step, works):
    def fill(db):
        db.execute("ALTER TABLE games ADD note")
        db.execute(last_step)

    stored_game(moves=1)
    was = schema.FORMAT
    monkeypatch.setattr(schema, "FORMAT", was + 1)
    monkeypatch.setitem(migrations.STEPS, was + 1, migrations.Migration({}, fill))
    open_store().close()
    reached, tables = tables_in(nerts_home / "nerts.db")
    assert (reached, "note" in tables["games"][0]) == (was + works, works)
