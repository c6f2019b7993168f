"""What an import must never do: double a game, take away what was earned, or swallow anything."""

import json
import re
import shutil
from datetime import datetime
from random import Random

import pytest

from nerts_cli.match.game import MAX_SEED
from nerts_cli.store import progress
from nerts_cli.store.database import open_store
from nerts_cli.store.games import latest_game_id, load_game, mark_helped
from nerts_cli.store.ladder import rungs_won
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from tests.contexts import combination
from tests.store.commands import nerts
from tests.store.histories import EXPORT_2, history, imported, living_in
from tests.store.playing import resume_and_play, run_sql, stored_game


def test_an_export_cut_at_the_end_of_a_line_is_refused(tmp_path):
    stored_game(seed=1, moves=2)
    lines = nerts("export").out.splitlines(keepends=True)
    with living_in(tmp_path / "laptop"):
        for kept in (1, 2, len(lines) // 2, len(lines) - 1):
            (tmp_path / "cut").write_text("".join(lines[:kept]))
            result = nerts("import", tmp_path / "cut")
            assert result.code == 2 and "cut short" in result.err
        assert not any(history().values())


def through_jq(text):
    def rounded(digits):
        return int(float(digits))

    return "\n".join(json.dumps(json.loads(line, parse_int=rounded)) for line in text.splitlines())


@pytest.mark.parametrize(
    "alter",
    [
        through_jq,
        lambda text: text.replace("+00:00", "Z"),
        lambda text: re.sub(r"(\.\d{3})\d{3}\+00:00", r"\1Z", text),
    ],
    ids=["jq", "Z", "JavaScript"],
)
def test_an_export_that_another_program_has_rewritten_adds_nothing(tmp_path, alter):
    imported(EXPORT_2)
    stored_game(seed=MAX_SEED - 2, moves=2)
    text = nerts("export").out
    assert json.dumps(alter(text).split()) != json.dumps(text.split())
    (tmp_path / "all").write_text(alter(text))
    before = history()
    assert imported(tmp_path / "all").startswith("Nothing to add") and history() == before


@pytest.mark.parametrize("further", [0, 2])
def test_help_is_never_taken_away(nerts_home, tmp_path, further):
    stored_game(moves=2)
    with living_in(shutil.copytree(nerts_home, tmp_path / "laptop")) as file:
        resume_and_play(moves=further)
    with open_store() as store:
        mark_helped(store, 1, 1)
    imported(file)
    assert [row["assisted"] for row in history()["rounds"]] == [1]


def test_a_won_rung_is_never_taken_away(nerts_home, tmp_path):
    imported(EXPORT_2)
    laptop = shutil.copytree(nerts_home, tmp_path / "laptop")
    run_sql(
        laptop, "UPDATE rounds SET assisted = 1; UPDATE games SET played = '3' || substr(played, 2)"
    )
    imported(laptop / "nerts.db")
    with open_store() as store:
        assert rungs_won(store) == 1


def test_an_old_game_does_not_come_before_todays(tmp_path):
    with living_in(tmp_path / "laptop") as file:
        stored_game(seed=1, moves=2)
    todays = stored_game(seed=2, moves=2)
    imported(file)
    with open_store() as store:
        assert load_game(store) == todays.record and latest_game_id(store) == 1


def test_a_days_puzzles_count_although_two_machines_shared_them(nerts_home, tmp_path):
    noon = datetime(2027, 3, 1, 12).astimezone()
    for home, names in ((nerts_home, "ab"), (tmp_path / "laptop", "c")):
        with living_in(home), open_store() as store:
            for name in names:
                outcome = Outcome(Grade.SOLVED, True)
                attempt = Attempt(combination(name), "daily", noon, outcome, day=noon.date())
                progress.save_attempt(store, attempt)
    assert "1 streak day" in imported(tmp_path / "laptop" / "nerts.db")
    assert [row["day"] for row in history()["days"]] == ["2027-03-01"]


@pytest.mark.parametrize(("size", "cause"), [(3 << 30, "over 1 GB"), (300 << 20, "neither")])
def test_a_huge_file_is_refused_unread(tmp_path, size, cause):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(size)
    result = nerts("import", tmp_path / "huge")
    assert result.code == 2 and cause in result.err


def test_a_huge_settings_file_is_refused_unread(nerts_home):
    nerts_home.mkdir()
    with (nerts_home / "settings.toml").open("wb") as file:
        file.truncate(3 << 30)
    assert "over 100 kB" in nerts("stats").err


def test_an_impossible_rating_is_left_out(tmp_path):
    text = re.sub(
        r'"puzzle_rating": \d+', '"puzzle_rating": 1000000', EXPORT_2.read_text(), count=1
    )
    (tmp_path / "all").write_text(text)
    assert "incomplete: 1 puzzle attempt." in imported(tmp_path / "all")


@pytest.mark.parametrize("seed", range(12))
def test_no_absurd_number_in_an_export_crashes_a_command(tmp_path, seed):
    random, lines = Random(seed), list(map(json.loads, EXPORT_2.read_text().splitlines()))
    rows = [line["row"] for line in lines[2:] if line["table"] != "events"]
    for row in random.sample(rows, 6):
        numbers = [name for name, value in row.items() if isinstance(value, int | float)]
        for name in random.sample(numbers, bool(numbers)):
            row[name] = random.choice([-1, 10**6, 2**62, -(2**62)])
    (tmp_path / "all").write_text("\n".join(map(json.dumps, lines)))
    assert nerts("import", tmp_path / "all").code == 0
    for command in (["history"], ["stats", "--detail"], ["export"]):
        result = nerts(*command)
        assert (result.code, result.err) == (0, ""), command
