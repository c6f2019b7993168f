"""Dailies, drills and single puzzles, and what they leave in the store."""

from dataclasses import replace
from datetime import timedelta, timezone
from itertools import product

import pytest

from nerts_cli.activities.progress import current_streak
from nerts_cli.activities.puzzle.daily import Daily
from nerts_cli.activities.puzzle.drill import Drill
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.puzzle.show import OnePuzzle
from nerts_cli.errors import InputError
from nerts_cli.store.progress import (
    current_rating,
    missed_puzzles,
    rating_history,
    seen_puzzles,
    streak_days,
)
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.days import playable_day
from nerts_cli.training.puzzles import coming, daily, shipped
from nerts_cli.training.rating import FIRST_RATING
from tests.contexts import (
    Clock,
    answer,
    combination,
    context_at,
    enter,
    farewell,
    judgement,
    screen,
)

DAY = timedelta(days=1)


def solve(series, count=3):
    for _ in range(count):
        enter(series, answer(series.question.puzzle), "")
    return series


def test_quitting_after_a_wrong_move_does_not_dodge_the_rating():
    context = context_at()
    enter(Series(context, "drill", [combination()]), "14, w1")
    fallen = current_rating(context.store)
    assert fallen < FIRST_RATING
    solve(Series(context, "drill", [combination()]), 1)
    assert current_rating(context.store) == fallen


def test_a_hint_leaves_the_rating_alone_now_and_later():
    context = context_at()
    enter(Series(context, "drill", [combination()]), "?", "quit")
    solve(Series(context, "drill", [combination()]), 1)
    assert not rating_history(context.store)


def test_a_look_is_no_attempt_and_the_gain_is_shown():
    context = context_at()
    enter(Series(context, "drill", [combination()]), "skip")
    series = Series(context, "drill", [combination()])
    enter(series, answer(combination()))
    assert "your rating 1060 (+60)" in screen(series)


def test_a_day_is_three_puzzles_a_streak_and_a_line_that_spoils_nothing():
    context = context_at()
    day = context.now().date()
    series = Daily(context)
    assert series.question.puzzle.id == daily(day).easy
    enter(series, "?")
    solve(series, 1)
    enter(series, "solution", "next")
    solve(series, 1)
    assert series.done
    assert f"To share: Nerts {day} 🟨🟥🟩 streak 1 There" in farewell(series)
    again = Daily(context)
    assert again.done
    assert "🟨🟥🟩 streak 1" in farewell(again)


@pytest.mark.parametrize("on_screen", [True, False])
@pytest.mark.parametrize("kinds", list(product((combination, judgement), repeat=2)))
def test_spare_enters_after_a_solution_never_spend_the_next_puzzle(kinds, on_screen):
    first, second = kinds[0](), replace(kinds[1](), id="next")
    series = Series(context_at(on_screen=on_screen), "drill", [first, second, first])
    assert "That was the solution" in enter(series, "s", "s", *[""] * 20)
    enter(series, "next", *[""] * 5)
    assert series.question.puzzle is second and series.view()
    assert seen_puzzles(series.store) == {first.id}


def test_an_id_is_in_the_help_and_not_in_the_title():
    for series in (
        Daily(context_at()),
        Drill(context_at()),
        OnePuzzle(context_at(), "j42v39", False),
    ):
        name = series.question.puzzle.id
        assert name not in screen(series)
        enter(series, "help")
        assert name in screen(series)


def test_a_day_goes_on_where_it_stopped_and_remembers_a_hint():
    context = context_at()
    first = solve(Daily(context), 1)
    enter(first, "?", "quit")
    assert "2 puzzles" in farewell(first)
    assert not streak_days(context.store)
    assert "🟩🟨🟩 streak 1" in farewell(solve(Daily(context), 2))


@pytest.mark.parametrize("leaves", [False, True])
def test_a_hint_and_then_a_failure_is_red_and_still_off_the_rating(leaves):
    context = context_at(Clock(30))  # a day with no retired puzzle
    series = Daily(context)
    puzzle = series.question.puzzle.id
    enter(series, "?")
    series = Daily(context) if leaves else series
    enter(series, "solution", "next")
    for results in (solve(series, 2), Daily(context)):
        assert "easy: missed" in farewell(results) and "🟥🟩🟩" in farewell(results)
    assert "missed/solved/solved" in farewell(Daily(replace(context, on_screen=False)))
    assert len(rating_history(context.store)) == 2
    assert missed_puzzles(context.store, context.now() + DAY) == {puzzle: 1}


def test_a_hint_after_a_mistake_does_not_make_it_yellow():
    series = Series(context_at(), "drill", [combination()])
    enter(series, "14, w1", "u", "u", "?", answer(combination()))
    assert series.outcomes == {"c1": Outcome(Grade.MISSED, True)}


def test_midnight_in_mid_puzzle_loses_nothing():
    clock = Clock()
    context = context_at(clock)
    clock.now = clock.now.replace(hour=23, minute=59)
    day = clock.now.date()
    series = solve(Daily(context), 1)
    clock.now += timedelta(minutes=5)
    assert series.question.puzzle.id == daily(day).hard
    assert f"--date {day}" in farewell(series)
    solve(series, 2)
    assert streak_days(context.store) == [day]
    assert "streak 2" in farewell(solve(Daily(context)))


def test_a_flight_that_skips_a_date_keeps_the_streak():
    clock = Clock()
    context = context_at(clock)
    clock.now = clock.now.replace(hour=20, tzinfo=timezone(timedelta(hours=-10)))
    solve(Daily(context))
    clock.now = (clock.now + DAY).astimezone(timezone(timedelta(hours=13)))
    assert "streak 2" in farewell(solve(Daily(context)))
    first, second = streak_days(context.store)
    assert second - first == 2 * DAY


def test_a_clock_set_back_loses_nothing():
    clock = Clock(day=5)
    context = context_at(clock)
    for _ in range(2):
        solve(Daily(context))
        clock.now += DAY
    rating = current_rating(context.store)
    clock.now -= 2 * DAY
    assert Daily(context).done
    clock.now -= 3 * DAY
    solve(Daily(context), 1)
    assert current_rating(context.store) > rating
    clock.now += 5 * DAY
    assert current_streak(context.store, clock.now).current == 2
    assert "streak 3" in farewell(solve(Daily(context)))


def test_a_past_day_earns_no_streak():
    context = context_at()
    series = solve(Daily(context, context.now().date() - DAY))
    assert "A past day earns no streak." in farewell(series)
    assert not streak_days(context.store)


@pytest.mark.parametrize(("days", "nearest"), [(1, 0), (-3, -2)])
def test_a_day_that_would_spoil_coming_ones_is_refused(days, nearest):
    today = Clock(day=2).now.date()
    with pytest.raises(InputError, match=f"{today + nearest * DAY}.$"):
        playable_day(str(today + days * DAY), today)


def test_drills_keep_to_the_theme_and_off_coming_dailies_and_never_repeat():
    context = context_at()
    drill, served = Drill(context, "Merge"), []
    while not drill.done and len(served) < 40:
        served.append(drill.question.puzzle)
        enter(drill, "skip")
    assert served
    assert all("merge" in puzzle.themes for puzzle in served)
    assert len({puzzle.id for puzzle in served} - coming(context.now().date())) == len(served)


def test_a_missed_puzzle_returns_the_next_day_and_once_solved_no_more():
    clock = Clock()
    context = context_at(clock)
    drill = Drill(context)
    missed = drill.question.puzzle.id
    enter(drill, "solution")
    assert Drill(context).question.puzzle.id != missed
    clock.now += DAY
    drill = Drill(context)
    enter(drill, "skip")  # the one that was left waiting
    assert ", again" in screen(drill) and drill.question.puzzle.id == missed
    solve(drill, 1)
    assert not missed_puzzles(context.store, clock.now + DAY)


def test_a_puzzle_that_is_always_missed_gets_its_lesson_the_third_time_and_then_rests():
    clock, shown = Clock(), []
    puzzle = Drill(context_at(clock)).question.puzzle
    for _ in range(6):
        drill = Drill(context_at(clock))
        if drill.question.puzzle == puzzle:
            shown.append(puzzle.themes[0].lesson in " ".join(screen(drill).split()))
            enter(drill, "solution")
        clock.now += DAY
    assert shown == [False, False, True]


def test_show_asks_before_it_spoils_a_coming_daily():
    context = context_at()
    name = daily(context.now().date() + DAY).easy
    declined, accepted = (
        OnePuzzle(context, name, can_ask=True),
        OnePuzzle(context, name, can_ask=True),
    )
    enter(declined, "")
    assert declined.done
    assert "w waste" not in screen(declined)
    assert "Clear" in enter(accepted, "y")
    assert "Clear" in enter(OnePuzzle(context, daily(context.now().date()).easy, can_ask=True))


def test_a_coming_daily_that_was_missed_is_still_not_drilled():
    clock = Clock()
    context = context_at(clock)
    name = daily(clock.now.date() + 5 * DAY).easy
    enter(OnePuzzle(context, name, can_ask=False), "solution")
    clock.now += 2 * DAY
    assert missed_puzzles(context.store, clock.now) == {name: 1}
    assert Drill(context).question.puzzle != shipped().find(name)


def test_a_store_that_cannot_be_written_still_gives_the_days_results(nerts_home):
    nerts_home.write_text("a file, where the folder should be")
    assert "🟩🟩🟩" in farewell(solve(Daily(context_at())))


@pytest.mark.parametrize("theme", [None, "merge"])
def test_a_drill_puzzle_waits_until_it_is_answered_or_skipped(theme):
    clock = Clock()

    def drill(seed):
        return Drill(context_at(clock, seed=seed), theme)

    first = drill(0).question.puzzle
    clock.now += DAY
    assert [drill(seed).question.puzzle for seed in (1, 2)] == [first, first]
    skipping = drill(3)
    enter(skipping, "skip")
    assert drill(4).question.puzzle == skipping.question.puzzle != first
    enter(skipping, "solution")
    assert drill(5).question.puzzle != skipping.question.puzzle


def test_a_retired_judgement_opens_but_moves_no_rating():
    context = context_at()
    retired = next(entry for entry in shipped().entries.values() if entry.retired).load()
    assert "Right!" in enter(Series(context, "show", [retired]), answer(retired))
    assert not rating_history(context.store)
