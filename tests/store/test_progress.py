import json
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from nerts_cli.activities.progress import current_streak
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.coach.themes import Theme
from nerts_cli.store import progress
from nerts_cli.store.database import open_store
from nerts_cli.store.seeing import save_sighting
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.rating import FIRST_RATING, theme_ratings
from nerts_cli.ui.words.notices import take_warnings
from tests.contexts import combination
from tests.store.commands import nerts

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def attempt(name, grade=Grade.SOLVED, finished=True, at=NOON, **more):
    return Attempt(combination(name), "drill", at, Outcome(grade, finished), **more)


def test_two_copies_build_one_rating_in_the_order_of_saving():
    one, other = open_store(), open_store()
    first = progress.save_attempt(one, attempt("a"))
    second = progress.save_attempt(other, attempt("b", Grade.MISSED, at=NOON - timedelta(9)))
    assert (first.before, second.before) == (FIRST_RATING, first.after)
    assert progress.rating_history(one) == [first, second]
    assert progress.current_rating(one) == second.after
    assert theme_ratings(progress.rating_history(one))[Theme.MERGE][1:] == (2, 1)


def test_finishing_an_attempt_counts_it_once():
    store = open_store()
    progress.save_attempt(store, attempt("a", Grade.MISSED, False, day=NOON.date()))
    progress.save_attempt(store, attempt("a", Grade.MISSED, True, day=NOON.date()))
    assert len(progress.rating_history(store)) == 1
    assert progress.missed_puzzles(store, NOON + timedelta(1)) == {"a": 1}
    assert progress.day_outcomes(store, NOON.date()) == {"a": Outcome(Grade.MISSED, True)}


def test_any_id_can_be_repeated_without_being_rated():
    store = open_store()
    assert progress.save_attempt(store, attempt("game 3/2", Grade.MISSED, rated=False)) is None
    progress.save_attempt(store, attempt("known", rated=False))
    assert progress.missed_puzzles(store, NOON + timedelta(hours=13)) == {"game 3/2": 1}
    assert progress.seen_puzzles(store) == {"game 3/2", "known"}


@pytest.mark.parametrize("hours_east", [-11, 0, 13])
def test_a_miss_comes_back_from_the_next_local_day_and_a_week_away_leaves_nothing(hours_east):
    store = open_store()
    evening = datetime(2027, 3, 1, 20, tzinfo=timezone(timedelta(hours=hours_east)))
    progress.save_attempt(store, attempt("a", Grade.HINTED, at=evening))
    progress.save_attempt(store, attempt("a", at=evening + timedelta(hours=1)))
    later = (evening + timedelta(hours=hours) for hours in (3, 5, 5 * 24, 6 * 24))
    assert [len(progress.missed_puzzles(store, now)) for now in later] == [0, 1, 1, 0]


def test_export_holds_all_progress():
    with open_store() as store:
        progress.save_attempt(store, attempt("a", Grade.MISSED))
        progress.save_day(store, NOON)
        progress.save_rush(store, NOON, 3)
        save_sighting(store, NOON, Sighting(Pattern.MERGE, 900), "spot")
        progress.save_bookmark(store, "stock", progress.Bookmark(1))
    head, *lines = map(json.loads, nerts("export").out.splitlines())
    rows = {line["table"]: line["row"] for line in lines}
    assert head["format"] == 4
    assert rows.keys() >= {"attempts", "days", "rushes", "sightings", "lessons"}
    assert rows["attempts"]["themes"] == ["merge"]


@pytest.mark.parametrize("change", ["started = 'noon'", "themes = '{'", "rating_after = 'x'"])
def test_a_row_that_makes_no_sense_is_set_aside_and_no_crash(change, nerts_home):
    store = open_store()
    progress.save_attempt(store, attempt("a"))
    store.write(lambda db: db.execute(f"UPDATE attempts SET {change}"))
    assert progress.rating_history(store) == []
    assert "damaged" in take_warnings(store)[0]
    assert list(nerts_home.glob("damaged-*.db"))


def test_a_theme_from_a_later_release_is_no_damage():
    store = open_store()
    progress.save_attempt(store, attempt("a"))
    store.write(lambda db: db.execute("""UPDATE attempts SET themes = '["new", "race"]'"""))
    assert list(theme_ratings(progress.rating_history(store))) == [Theme.RACE]


def streak_after(*moments):
    with open_store() as store:
        for moment in moments:
            progress.save_day(store, moment)
        return current_streak(store, moments[-1]).current


def test_a_flight_west_keeps_the_streak():
    london, los_angeles = ZoneInfo("Europe/London"), ZoneInfo("America/Los_Angeles")
    mornings = [datetime(2027, 3, day, 7, tzinfo=london) for day in (1, 2)]
    assert streak_after(*mornings, datetime(2027, 3, 3, 23, tzinfo=los_angeles)) == 3


def test_the_end_of_summer_time_keeps_the_streak():
    london = ZoneInfo("Europe/London")
    before = datetime(2027, 10, 30, 0, 5, tzinfo=london)
    assert streak_after(before, datetime(2027, 10, 31, 23, 55, tzinfo=london)) == 2


@pytest.mark.parametrize("ahead", [timedelta(2), timedelta(3000)])
def test_a_clock_that_was_once_ahead_hides_neither_a_puzzle_nor_the_streak(ahead):
    with open_store() as store:
        progress.save_attempt(store, attempt("a", Grade.MISSED, at=NOON + ahead))
        assert progress.missed_puzzles(store, NOON) == {"a": 1}
    assert streak_after(NOON - timedelta(1), NOON + ahead, NOON) == 2
