import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from nerts_cli.store import mending, progress, schema
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.history import latest_games
from nerts_cli.store.merging import MERGED
from nerts_cli.store.merging.pages import stored_rows
from tests.store.commands import nerts
from tests.store.histories import EXPORT_1, NOON, history, is_sound, living_in, rows_of
from tests.store.playing import run_sql, stored_game

PAGE = 4096


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A file in which the games fill several pages of each table, and its rows."""
    with living_in(tmp_path_factory.mktemp("whole")) as file:
        nerts("import", EXPORT_1)
        for seed in range(12):
            stored_game(seed=seed, players=4)
        return file.read_bytes(), history()


def salvaged(home, data):
    """The rows and the warnings of a copy that reads everything."""
    home.mkdir(exist_ok=True)
    (home / "nerts.db").write_bytes(data)
    with living_in(home), open_store() as store:
        store.read(lambda db: [db.execute(f"SELECT * FROM {t}").fetchall() for t in MERGED], None)
        return history(), store.take_warnings()


def with_page(data, number, page):
    return data[: (number - 1) * PAGE] + page + data[number * PAGE :]


def pages_of(data, tmp_path, table):
    """The table's first page, which is a branch, and the leaves that it lists."""
    (tmp_path / "look.db").write_bytes(data)
    with closing(sqlite3.connect(tmp_path / "look.db")) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (root,) = db.execute(query, (table,)).fetchone()
    page = data[(root - 1) * PAGE : root * PAGE]
    assert page[0] in (2, 5)
    cells = (int.from_bytes(page[12 + 2 * n : 14 + 2 * n]) for n in range(page[4]))
    return root, [int.from_bytes(page[at : at + 4]) for at in cells]


@pytest.mark.parametrize("lost", ["header", "first page", "games", "rounds"])
def test_nothing_is_lost_with_a_page_that_only_leads_to_others(whole, nerts_home, tmp_path, lost):
    data, rows = whole
    number = pages_of(data, tmp_path, lost)[0] if lost in MERGED else 1
    spoiled = bytes(100) + data[100:] if lost == "header" else with_page(data, number, b"?" * PAGE)
    found, (warning,) = salvaged(nerts_home, spoiled)
    (aside,) = nerts_home.glob("damaged-*.db")
    assert (found, aside.read_bytes()) == (rows, spoiled)
    assert "Recovered 15 games" in warning and str(aside) in warning


@pytest.mark.parametrize("table", ["rounds", "events"])
def test_the_rows_beyond_a_bad_page_are_salvaged(whole, nerts_home, tmp_path, table):
    data, rows = whole
    leaf = pages_of(data, tmp_path, table)[1][0]
    page = data[(leaf - 1) * PAGE : leaf * PAGE]
    hit = {values[0] for _, values in stored_rows(page, b"")}
    found, (warning,) = salvaged(nerts_home, with_page(data, leaf, bytes(PAGE)))
    lost = {game["id"] for game in rows["games"] if game not in found["games"]}
    assert lost and lost <= hit and len(hit) < 8
    assert all(row in found["events"] for row in rows["events"] if row["game"] not in hit)
    assert found["attempts"] == rows["attempts"]
    assert f"Could not recover {len(lost)} game" in warning


def test_finished_rounds_outlive_the_page_that_lists_their_games(whole, nerts_home, tmp_path):
    data, rows = whole
    leaf = pages_of(data, tmp_path, "games")[1][0]
    found, _ = salvaged(nerts_home, with_page(data, leaf, bytes(PAGE)))
    finished = [row for row in rows["rounds"] if row["ended"]]
    assert found["rounds"] == finished and len(finished) == 13
    totals = {game["id"]: game["totals"] for game in rows["games"]}
    assert all(game["totals"] == totals[game["id"]] for game in found["games"])
    (tmp_path / "backup.db").write_bytes(data)
    nerts("import", tmp_path / "backup.db")
    assert sorted(game["started"] for game in history()["games"]) == sorted(
        game["started"] for game in rows["games"]
    )


def test_a_file_cut_short_loses_only_the_games_on_its_last_page(whole, nerts_home):
    data, rows = whole
    hit = {values[0] or rowid for rowid, values in stored_rows(data[-PAGE:], b"")}
    found, _ = salvaged(nerts_home, data[:-100])
    assert found["days"] == rows["days"] and 0 < len(hit) < 15
    assert all(game in found["games"] for game in rows["games"] if game["id"] not in hit)


@pytest.mark.parametrize("seed", range(8))
def test_noise_anywhere_costs_only_what_it_hits(whole, nerts_home, seed):
    data, rows = whole
    random = Random(seed)
    at = random.randrange(len(data) - 600)
    salvaged(nerts_home, data[:at] + random.randbytes(600) + data[at + 600 :])
    for command in ("history", "stats", "history"):
        result = nerts(command)
        assert result.code == 0
    found = history()
    assert result.err == ""
    assert len(found["games"]) >= 3 and sum(found[t] == rows[t] for t in MERGED[5:]) >= 5


def test_a_row_longer_than_a_page_is_salvaged(nerts_home):
    stored_game(moves=1)
    run_sql(nerts_home, f"UPDATE rounds SET level = '{'x' * 9000}'")
    rows, data = history(), (nerts_home / "nerts.db").read_bytes()
    assert salvaged(nerts_home, bytes(PAGE) + data[PAGE:])[0] == rows


def test_salvage_can_tell_the_tables_apart():
    shapes = [
        tuple(column.declared for column in schema.columns(table).values()) for table in MERGED
    ]
    assert len(set(shapes)) == len(shapes)


def test_salvage_that_is_interrupted_is_done_next_time(whole, nerts_home, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    data, rows = whole
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(mending, "merge", interrupt)
        salvaged(nerts_home, bytes(100) + data[100:])
    assert "Recovered 15 games" in nerts("history").err
    assert history() == rows and is_sound(nerts_home / "nerts.db")


def test_all_bad_rows_go_with_one_message_and_can_be_mended(nerts_home):
    nerts("import", EXPORT_1)
    before = history()
    run_sql(
        nerts_home,
        """UPDATE games SET played = 'x' || played WHERE id = 1;
        UPDATE days SET opened = 'x' || opened WHERE rowid = 1;
        UPDATE attempts SET started = 'x' || started WHERE id = 2""",
    )
    assert "damaged: 1 game, 1 puzzle attempt and 1 streak day" in nerts("history").err
    with open_store() as store:
        assert [game.id for game in latest_games(store, 9)] == [2, 3]
        assert progress.current_rating(store) == before["attempts"][-1]["rating_after"]
        assert progress.current_streak(store, NOON).longest == 1
        assert load_game(store, 2) and store.take_warnings() == []
    (aside,) = nerts_home.glob("damaged-*")
    assert rows_of(aside.read_text().splitlines())["rounds"] == before["rounds"][:1]
    aside.write_text(aside.read_text().replace('"x2026', '"2026'))
    assert nerts("import", aside).out.startswith("Added 1 game, 1 puzzle attempt and 1 streak day.")
