"""The rating, streaks, what comes back, and what drills serve."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.activities.puzzle.series import Series
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.errors import InputError
from nerts_cli.training.attempts import OWN_PREFIX, Grade, misses_if_due
from nerts_cli.training.days import Streak, parse_date, streak
from nerts_cli.training.drill import draw, under_rules
from nerts_cli.training.puzzles import CatalogueEntry, PuzzleKind, shipped
from nerts_cli.training.rating import (
    FIRST_RATING,
    Rated,
    ThemeRating,
    expected_result,
    rating_after,
    theme_ratings,
)
from tests.contexts import answer, context_at, enter

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
ENTRIES = [
    CatalogueEntry(f"{theme}{rating}", PuzzleKind.COMBINATION, rating, (theme,), False, False, "")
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


@given(st.lists(st.tuples(st.integers(1, 8), st.sampled_from(Grade)), min_size=6), st.booleans())
def test_nothing_comes_back_more_than_twice_nor_once_it_is_solved(visits, is_own):
    name, today = OWN_PREFIX * is_own + "a", NOON.date()
    goes = [(today, Grade.MISSED)]
    for days, grade in visits:
        today += timedelta(days)
        if misses_if_due(name, goes, today):
            assert goes[-1][1] is not Grade.SOLVED and (today - goes[-1][0]).days < 7
            goes.append((today, grade))
    assert len(goes) <= 3 - is_own and (len(goes) > 1) == (visits[0][0] <= 5)


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(spaces="nerts")], ids=[*PRESETS, "spaces"]
)
def test_a_puzzle_is_served_under_the_players_rules_or_not_at_all(rules):
    puzzles = [entry.load() for entry in shipped().select()[::40]]
    kept = [*filter(None, (under_rules(rules, puzzle) for puzzle in puzzles))]
    assert 10 < len(kept) < len(puzzles)
    for puzzle in kept:
        own = puzzle.view.rules
        assert (own.stacks, own.spaces) == (rules.stacks, rules.spaces)
        if puzzle.kind is PuzzleKind.JUDGEMENT:
            assert own.first_out == rules.first_out
        else:
            assert "Solved" in enter(Series(context_at(), "train", [puzzle]), answer(puzzle))


def served(rating=1200, known=None, extra=None):
    random = Random(1)
    return [draw(ENTRIES, rating, known or {}, random, extra)[0] for _ in range(300)]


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
