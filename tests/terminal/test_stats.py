from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.store.database import open_store
from nerts_cli.store.progress import save_attempt, save_day
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.reports import charts
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.trends import estimate, trend
from tests.app.contexts import combination
from tests.reviews import LIVE, idle_out, keep, neglected
from tests.store.commands import nerts


def test_empty_stats_say_how_to_fill_them():
    result = nerts("stats", "--detail")
    assert "Nothing to chart yet" in result.words and result.words.endswith("nerts play")


def test_rounds_are_charted_by_kind_and_end_with_one_command(quick_reviews):
    for seed in range(5):
        keep(idle_out(neglected(pacing=LIVE, seed=seed)))
    keep(idle_out(neglected()))
    before = nerts("stats", "--detail").words
    assert before.endswith("nerts review 6") and "0 of 5 rounds reviewed" in before
    nerts("review", 5)
    result = nerts("stats", "--detail")
    live, turns = result.out.split("TURN-BASED ROUNDS")
    assert "5 played" in live and "+/-" in live and "|##" in live and "Pace" in live
    assert "spaces made when due" in live and "merging piles" in live
    assert "mostly the luck of the deal" in turns and "+/-" not in turns and "Pace" not in turns
    assert max(map(len, result.out.splitlines())) <= 80 and "?" not in result.out
    assert result.words.endswith("nerts puzzle drill --theme merge")
    nerts("config", "plain", "true")
    assert "#" not in nerts("stats", "--detail").out and "Margin" in nerts("stats", "--detail").out


def test_puzzles_show_the_rating_the_streak_and_the_weakest_theme():
    now = datetime.now().astimezone()
    with open_store() as store:
        for days in range(4):
            then, missed = now - timedelta(days), Outcome(Grade.MISSED, True)
            save_attempt(store, Attempt(combination(f"c{days}"), "drill", then, missed))
            save_day(store, then)
    words = nerts("stats", "--detail").words
    assert "Streak 4 days" in words and "0 of 4" in words and "still a rough guess" in words
    assert words.endswith("nerts puzzle drill --theme merge")


def test_columns_rise_and_hang_from_zero():
    lines = charts.columns([6, 3, -4, -1], 10, Look(), "{:.0f}".format)
    assert [line.plain for line in lines] == [
        "    6│█   ",
        "     │█▄  ",
        "    0│██  ",
        "     │  █▀",
        "   -4│  █ ",
    ]


@given(st.lists(st.floats(-99, 99), min_size=1, max_size=120), st.integers(12, 40))
def test_any_figures_fit_their_chart(figures, width):
    lines = charts.columns(figures, width, Look(ascii=True), "{:+.1f}".format)
    assert len(lines) == charts.HEIGHT
    assert all(len(line) <= width + 1 for line in lines)


def test_the_calendar_marks_each_day_in_its_place_and_stops_today():
    monday = date(2025, 3, 3)
    rows = charts.calendar({monday, monday - timedelta(6)}, monday + timedelta(1), weeks=2)
    assert [row.plain.rstrip() for row in rows[:4]] == ["      Mar", "Mon · ■", "Tue ■ ·", "Wed ·"]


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
    assert "PUZZLES: 1 rated" in lines and " Streak 0 days, longest 0" in lines
    assert not any("weakest" in line for line in lines)
