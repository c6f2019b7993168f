"""The rating, streaks, repetition, and what drills serve."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.training.attempts import Grade
from nerts_cli.training.dates import parse_date
from nerts_cli.training.drill import choose
from nerts_cli.training.puzzles import Entry, Kind
from nerts_cli.training.rating import (
    FIRST_RATING,
    Rated,
    ThemeRating,
    expected_result,
    rating_after,
    theme_ratings,
)
from nerts_cli.training.repetition import reviewed
from nerts_cli.training.streak import Streak, streak

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
ENTRIES = [
    Entry(f"{theme}{rating}", Kind.COMBINATION, rating, (theme,), False, False, "")
    for theme in (Theme.MERGE, Theme.SPLIT)
    for rating in range(600, 2400, 50)
]


def day(number):
    return NOON + timedelta(days=number)


@pytest.mark.parametrize("strength", [700, 1700])
def test_the_rating_finds_a_players_strength(strength):
    random, rating = Random(1), FIRST_RATING
    for number in range(150):
        rating = rating_after(
            rating, number, rating, random.random() < expected_result(strength, rating)
        )
    assert abs(rating - strength) < 120


@given(st.integers(0, 3000), st.integers(0, 5000), st.integers(600, 2400))
def test_a_solve_always_gains_and_a_miss_always_loses(rating, earlier, puzzle):
    missed, solved = (rating_after(rating, earlier, puzzle, each) for each in (False, True))
    assert missed < rating < solved


def test_skill_allows_for_how_hard_the_puzzles_were():
    history = [
        Rated(NOON, rating, (theme,), False, 1000, 1000)
        for theme, rating in [(Theme.SPLIT, 1800), (Theme.MERGE, 700)] * 5
    ]
    found = theme_ratings(history)
    assert list(found) == [Theme.MERGE, Theme.SPLIT]
    assert found[Theme.MERGE].rating < 750
    assert found[Theme.SPLIT].rating > 990


@pytest.mark.parametrize(
    ("days", "today", "expected"),
    [
        ([], 0, (0, 0)),
        ([0, 1, 2], 2, (3, 3)),
        ([0, 1, 2], 3, (3, 3)),
        ([0, 1, 2], 4, (3, 3)),  # one date with none, and today is not over
        ([0, 1, 2], 5, (0, 3)),
        ([0, 1, 2, 4], 4, (4, 4)),
        ([0, 1, 2, 5], 5, (1, 3)),
        ([0, 1, 2], 1, (3, 3)),  # a flight west, back over midnight
        ([0, 1, 400], 2, (2, 2)),  # the clock was once a year ahead
    ],
)
def test_streaks(days, today, expected):
    assert streak(map(day, days), day(today)) == Streak(*expected)


def test_intervals_grow_with_each_solve_and_shrink_after_a_miss():
    memory, gaps = reviewed(None, Grade.MISSED, NOON), []
    assert memory.due == day(1)
    for grade in (Grade.SOLVED, Grade.SOLVED, Grade.SOLVED, Grade.HINTED):
        memory = reviewed(memory, grade, memory.due)
        gaps.append(memory.due - memory.reviewed)
    assert gaps[0] < gaps[1] < gaps[2] > gaps[3]


def test_a_review_after_the_clock_went_back_is_due_from_then():
    memory = reviewed(reviewed(None, Grade.MISSED, day(400)), Grade.SOLVED, NOON)
    assert day(1) <= memory.due < day(10)


def served(rating=1200, known=None, extra=None):
    random = Random(1)
    return [choose(ENTRIES, rating, known or {}, random, extra) for _ in range(300)]


@pytest.mark.parametrize(("rating", "near"), [(1200, 1200), (-5000, 600), (9000, 2350)])
def test_drills_are_near_the_rating(rating, near):
    assert max(abs(entry.rating - near) for entry in served(rating)) <= 400


def test_drills_lean_to_weak_themes_and_to_extra_weight():
    def splits(**given):
        return sum(entry.themes == (Theme.SPLIT,) for entry in served(**given)) / 300

    assert 0.4 < splits() < 0.6
    assert splits(known={Theme.SPLIT: ThemeRating(1050, 10, 2)}) > 0.7
    assert splits(extra={Theme.SPLIT: 4}) > 0.7


@pytest.mark.parametrize(
    ("text", "nearest"),
    [("2027-02-30", "2027-02-28"), ("2027-13-01", "2027-12-01"), ("soon", "2027-03-01")],
)
def test_a_bad_date_gets_the_nearest_good_one(text, nearest):
    with pytest.raises(InputError, match=nearest):
        parse_date(text, NOON.date())


@given(st.dates())
def test_any_date_reads_back(when):
    assert parse_date(str(when), date.min) == when
