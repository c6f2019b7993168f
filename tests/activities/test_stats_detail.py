import json
import re
from datetime import date, datetime, timedelta

import pytest

from nerts_cli.activities.stats.grids import calendar
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.engine.rules import PRESETS
from nerts_cli.store.database import open_store
from nerts_cli.store.progress import save_attempt, save_day
from nerts_cli.store.seeing import save_sighting
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.trends import estimate, trend
from tests.contexts import combination
from tests.reviews import LIVE, idle_out, keep, neglected
from tests.store.commands import nerts


def test_empty_stats_say_how_to_fill_them():
    result = nerts("stats", "--detail")
    assert "Nothing to chart yet" in result.words and "`nerts train`" in result.words


def test_rounds_are_charted_by_kind_and_end_with_one_command(quick_reviews):
    for seed in range(5):
        keep(idle_out(neglected(pacing=LIVE, seed=seed)))
    keep(idle_out(neglected()))
    before = nerts("stats", "--detail").words
    assert before.endswith("`nerts review 6`.") and "0 of 5 rounds reviewed" in before
    for game in (3, 4, 5):
        nerts("review", game)
    result = nerts("stats", "--detail")
    live, turns = result.out.split("Your turn-based rounds")
    assert "Over 5 live rounds" in live and "seconds a move" in live
    assert "spaces made" in live and "merging piles" in turns
    assert "your lead a round" in turns and "seconds a move" not in turns
    assert "+/-" not in result.out and "fair share" not in result.out
    assert max(map(len, result.out.splitlines())) <= 80 and "?" not in result.out
    assert result.words.endswith("`nerts puzzle drill --theme merge`.")
    plain = nerts("stats", "--detail", "--plain").out
    assert "#" not in plain and "test: rivals' pace 3.0 s, rounds 5, won 0, your lead" in plain


def test_a_habit_costs_the_same_here_and_in_the_workout(quick_reviews):
    for turns in (30, 12, 6):
        nerts("review", keep(idle_out(neglected(turns, pacing=LIVE))))
    cost = re.search(r"merging piles \d+ of \d+ (\S+ points)", nerts("stats", "--detail").words)[1]
    assert f"cost you {cost} a round" in nerts("train", "--json").out


def test_one_wrong_answer_is_told_as_one_and_not_as_a_rate():
    with open_store() as store:
        miss = Sighting(Pattern.MERGE, 900, seen=False)
        save_sighting(store, datetime.now().astimezone(), miss, "spot")
    words = nerts("stats", "--detail", "--plain").words
    assert "You missed 1 of 1." in words and "%" not in words


def test_the_detail_has_the_verdict_and_every_figure_of_the_overview(quick_reviews):
    keep(idle_out(neglected()))
    for seed in range(2):
        keep(idle_out(neglected(pacing=LIVE, seed=seed)))
    nerts("review")
    with open_store() as store:
        solved = Outcome(Grade.SOLVED, True)
        save_attempt(store, Attempt(combination(), "drill", datetime.now().astimezone(), solved))
    *figures, _, _ = nerts("stats", "--plain").out.splitlines()
    detail = nerts("stats", "--plain", "--detail").out.splitlines()
    assert len(figures) == 9 and [line for line in detail if line in figures] == figures


@pytest.mark.parametrize(("setting", "played"), [("family", "standard"), ("standard", "family")])
def test_a_family_player_is_told_of_wins_and_never_of_points(quick_reviews, setting, played):
    nerts("config", "rules", setting)
    keep(idle_out(neglected(pacing=LIVE, rules=PRESETS[played])))
    nerts("review")
    for flags in ([], ["--detail"]):
        words = nerts("stats", *flags).words
        assert "rounds won" in words and "share of a win lost to mistakes" in words
        assert "point" not in words and "lead" not in words
    found = json.loads(nerts("stats", "--json").out)
    assert found["unit"] == "chance" and 0 < found["trends"]["judgement"]["lately"] < 1


def test_puzzles_show_the_rating_the_streak_and_the_weakest_theme():
    now = datetime.now().astimezone()
    with open_store() as store:
        for days in range(4):
            then, missed = now - timedelta(days), Outcome(Grade.MISSED, True)
            save_attempt(store, Attempt(combination(f"c{days}"), "drill", then, missed))
            save_day(store, then)
    words = nerts("stats", "--detail").words
    assert "Streak: 4 days" in words and "0 of 4" in words and "rating, over 4 puzzles" in words
    assert words.endswith("`nerts puzzle drill --theme merge`.")


def test_the_calendar_marks_each_day_in_its_place_and_stops_today():
    monday = date(2025, 3, 3)
    grid = calendar({monday, monday - timedelta(6)}, monday + timedelta(1), weeks=2)
    assert [" ".join(map(str, row)) for row in grid.rows[:3]] == ["Mon · ■", "Tue ■ ·", "Wed · "]
    assert grid.sentences == ("You trained on 2 days in the last 2 weeks.",)


def test_small_samples_claim_nothing():
    assert estimate([1, 2, 3, 4]).within is None
    assert estimate([1, 2, 3, 4, 5]).within == pytest.approx(1.963, abs=0.01)
    assert trend([0] * 4 + [9] * 5) is None
    assert trend([0, 1] * 3 + [8, 9] * 3) == 1
    assert trend([9, -9] * 3 + [-8, 10] * 3) == 0


def test_one_miss_names_no_weak_theme_and_a_screen_reader_gets_one_figure_a_line():
    missed = Outcome(Grade.MISSED, True)
    with open_store() as store:
        save_attempt(store, Attempt(combination(), "drill", datetime.now().astimezone(), missed))
    nerts("config", "plain", "true")
    lines = nerts("stats", "--detail").out.splitlines()
    assert lines[1] == "Puzzles." and lines[2].startswith("Rating, over 1 puzzle: ")
    assert lines[3].startswith("Streak: 0 days.") and not any(
        "0 of 1" in line for line in lines[:3]
    )
