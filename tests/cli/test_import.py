import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from nerts_cli.activities.progress import current_streak
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.store import progress, schema
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.merging import MERGED, MERGERS
from nerts_cli.store.seeing import save_sighting
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.training.attempts import Grade
from tests.store.commands import nerts
from tests.store.histories import (
    EXPORT_1,
    NOON,
    STORE_2,
    files_in,
    history,
    holds_the_rows,
    imported,
    living_in,
    rows_of,
    try_puzzle,
)
from tests.store.playing import begin, play, resume_and_play, run_sql, stored_game

TEXT = EXPORT_1.read_text()
RELEASED = rows_of(TEXT.splitlines())
del RELEASED["sightings"]  # which is what its one spot answer becomes


@pytest.fixture
def laptop(tmp_path):
    return tmp_path / "laptop"


def records():
    numbers = [row["id"] for row in history()["games"]]
    with open_store() as store:
        return [load_game(store, number) for number in numbers]


def test_the_first_releases_export_comes_in_whole():
    assert imported(EXPORT_1) == (
        "Added 3 games, 1 round review, 4 puzzle attempts, 2 puzzle repeats, 2 streak days, "
        "1 lesson, 1 rush score and 1 drill answer. Your puzzle rating goes from 1000 to 1115. "
        "Settings are not imported. `nerts config` shows and changes yours."
    )
    assert holds_the_rows(history(), RELEASED)
    lacking = [table for table, rows in RELEASED.items() if not rows]
    assert lacking == ["workouts", "sheets", "sheet_rounds"]
    assert nerts("config", "level").out == "auto\n"


def test_every_table_has_a_way_to_be_merged():
    assert schema.TABLES.keys() - {"waiting", "sittings"} == set(MERGED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_may_be_saved_in_any_usual_way(tmp_path, encoding):
    later = '{"table": "notes", "row": {"a": 1}}\n'
    text = "\n" + TEXT.replace('"winner"', '"mood": 1, "winner"') + later
    (tmp_path / "all.db").write_bytes(text.replace("\n", " \r\n\r\n").encode(encoding))
    imported(tmp_path / "all.db")
    assert holds_the_rows(history(), RELEASED)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "it is empty"),
        ("\ufeff\r\n", "it is empty"),
        ("game,round,ended,rules\r\n1,1,today,standard\r\n", "a CSV"),
        ('"game";"round";"ended"\r\n', "a CSV"),
        ("Dear diary", "neither"),
        ("[1]", "neither"),
        ("\0\1\2" * 999, "neither"),
        (TEXT.replace('"format": 1', '"format": 99'), "newer release"),
        (TEXT[:-20], f"line {TEXT.count(chr(10))} is cut short"),
        (TEXT.replace('"seed"', '"sown"'), "line 3 "),
        (TEXT.replace('"id": 1,', f'"id": {10**30},'), "line 3 "),
        (TEXT + TEXT, "a second export"),
    ],
    ids=range(12),
)
def test_what_is_not_a_whole_export_changes_nothing(tmp_path, contents, cause):
    stored_game(moves=1)
    before = history()
    (tmp_path / "file").write_bytes(contents.encode())
    result = nerts("import", tmp_path / "file")
    assert (result.code, history()) == (2, before)
    assert cause in result.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("laptop", "a folder"),
        ("missing", "No such file"),
        ("home/nerts.db", "keeps your data already"),
        ("laptop/nerts.db", "newer release"),
        ("recipes.db", "neither"),
    ],
)
def test_a_file_that_will_not_do_is_refused(tmp_path, laptop, name, cause):
    with living_in(laptop):
        stored_game(moves=1)
    run_sql(laptop, "PRAGMA user_version = 99")
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as db:
        db.executescript("CREATE TABLE games (name); INSERT INTO games VALUES ('pheasant')")
    result = nerts("import", tmp_path / name)
    assert (result.code, any(history().values())) == (2, False)
    assert cause in result.err


def test_a_failure_at_the_end_undoes_it_all(monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setitem(MERGERS, ("sightings",), full)
    result = nerts("import", EXPORT_1)
    assert (result.code, any(history().values())) == (2, False)
    assert "disk is full" in result.err and "Nothing was changed" in result.err


def test_a_database_is_read_with_its_log_and_left_untouched(laptop, tmp_path):
    stick = tmp_path / "stick"
    run_sql(laptop, STORE_2)
    with closing(sqlite3.connect(laptop / "nerts.db")) as db:
        db.executescript("INSERT INTO lessons VALUES ('in the log', 0, 1)")
        shutil.copytree(laptop, stick, ignore=shutil.ignore_patterns("*-shm"))
    before = files_in(stick)
    assert "3 games" in (said := imported(stick / "nerts.db")) and "2 lessons" in said
    assert files_in(stick) == before and len(list(stick.iterdir())) == 2


@pytest.mark.parametrize("spoil", ["UPDATE events SET move = 'x'", "DELETE FROM events"])
def test_a_bad_row_costs_its_own_game(laptop, spoil):
    with living_in(laptop) as file:
        games = [stored_game(seed=seed) for seed in range(3)]
    run_sql(laptop, f"{spoil} WHERE game = 2 AND event > 3")
    assert imported(file) == "Added 2 games. Left out as damaged or incomplete: 1 game."
    assert records() == [games[0].record, games[2].record]


def test_what_can_be_read_of_a_damaged_database_is_imported(laptop):
    with living_in(laptop) as file:
        nerts("import", EXPORT_1)
        stored_game()
    file.write_bytes(file.read_bytes()[:-4096])
    assert "The file is damaged" in imported(file)
    assert history()["attempts"] == RELEASED["attempts"]


def test_games_whose_numbers_are_taken_keep_their_reviews():
    mine = [stored_game(seed=seed).record for seed in (1, 2)]
    imported(EXPORT_1)
    after = history()
    assert records()[:2] == mine and [game["id"] for game in after["games"]] == [1, 2, 3, 4, 5]
    for table in ("reviews", "findings"):
        assert after[table] == [row | {"game": row["game"] + 2} for row in RELEASED[table]]


def test_a_review_joins_a_game_that_is_here_already(nerts_home):
    imported(EXPORT_1)
    run_sql(nerts_home, "DELETE FROM reviews; DELETE FROM findings")
    assert imported(EXPORT_1).startswith("Added 1 round review.")
    assert holds_the_rows(history(), RELEASED)


@pytest.mark.parametrize("further", ["here", "there"])
def test_a_game_that_went_on_in_one_place_is_kept_once(nerts_home, laptop, further):
    stored_game(moves=2)
    shutil.copytree(nerts_home, laptop)
    with living_in(laptop if further == "there" else nerts_home):
        resume_and_play()
        game = resume_and_play(moves=2)
    said = imported(laptop / "nerts.db")
    assert records() == [game.record]
    assert (said == "Added further play in 1 game.") == (further == "there")


def test_a_game_that_went_two_ways_is_kept_both_ways_and_counts_each_round_once(nerts_home, laptop):
    stored_game()
    shutil.copytree(nerts_home, laptop)
    here = resume_and_play(pace_ms=2000)
    with living_in(laptop) as file:
        there = resume_and_play(pace_ms=4000)
    assert imported(file) == "Added 1 game."
    assert records() == [here.record, there.record]
    with open_store() as store:
        assert [summary.round for summary in latest_summaries(store, 9)] == [1, 2, 2]


def test_a_game_being_played_goes_on_through_an_import():
    with open_store() as store:
        saved, game = begin(store)
        imported(EXPORT_1)
        play(saved, game)
    assert records()[0] == game.record and len(records()) == 4


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@example([(True, "a", True), (False, "b", False), (False, "a", False), (True, "c", True)])
@given(st.lists(st.tuples(st.booleans(), st.sampled_from("abcdef"), st.booleans()), max_size=8))
def test_two_machines_reach_the_rating_that_one_would_have(tmp_path_factory, attempts):
    def ratings(home):
        with living_in(home):
            return [(row["puzzle"], row["rating_after"]) for row in history()["attempts"]]

    here, there, single = (tmp_path_factory.mktemp("home") for _ in range(3))
    for day, (is_here, puzzle, solved) in enumerate(attempts):
        for home in (here if is_here else there, single):
            with living_in(home):
                try_puzzle(puzzle, day, Grade.SOLVED if solved else Grade.MISSED)
    ratings(there)  # so that there is a file
    for home, other in ((here, there), (there, here)):
        with living_in(home):
            imported(other / "nerts.db")
    assert ratings(here) == ratings(there) == ratings(single)


def test_a_history_that_only_went_further_keeps_its_order_despite_the_clock(nerts_home, laptop):
    try_puzzle("a", day=5, finished=False)
    shutil.copytree(nerts_home, laptop)
    with living_in(laptop) as file:
        try_puzzle("a", day=5)
        try_puzzle("b", day=0, grade=Grade.MISSED)
        theirs = history()
    imported(file)
    assert history() == theirs


def test_a_hint_that_ended_in_a_miss_elsewhere_is_imported_as_a_miss(nerts_home, laptop):
    try_puzzle("a", day=0, grade=Grade.HINTED, finished=False)
    shutil.copytree(nerts_home, laptop)
    with living_in(laptop) as file:
        try_puzzle("a", day=0, grade=Grade.MISSED, finished=False)
    imported(file)
    assert [(a["grade"], a["rating_after"]) for a in history()["attempts"]] == [("missed", None)]


def test_the_rest_of_training_takes_the_further_of_the_two(laptop):
    def train(day, lessons, solved, time_ms):
        try_puzzle("a", day, Grade.MISSED)
        with open_store() as store:
            progress.save_day(store, NOON + timedelta(day))
            progress.save_rush(store, NOON, solved)
            save_sighting(store, NOON + timedelta(day), Sighting(Pattern.RACE, time_ms), "spot")
            for name, bookmark in lessons.items():
                progress.save_bookmark(store, name, progress.Bookmark(*bookmark))

    train(1, {"a": (0, True), "b": (1, False), "c": (2, False)}, solved=2, time_ms=700)
    with living_in(laptop) as file:
        train(0, {"a": (2, False), "b": (2, False), "c": (0, True)}, solved=5, time_ms=900)
    imported(file)
    assert [row["time_ms"] for row in history()["sightings"]] == [700, 900]
    with open_store() as store:
        assert current_streak(store, NOON + timedelta(1)) == (2, 2)
        assert progress.bookmarks(store) == {"a": (0, True), "b": (2, False), "c": (0, True)}
        assert progress.rush_best(store) == 5
