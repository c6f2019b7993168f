from dataclasses import replace
from datetime import date, timedelta

from nerts_cli.training.puzzles import Day
from nerts_cli.training.puzzles.schedule import Schedule

FIRST = date(2026, 12, 1)
SCHEDULE = Schedule(FIRST, tuple(Day(f"e{n}", f"h{n}", f"j{n}") for n in range(100)))


def test_dates_outside_the_pinned_ones_go_round_the_list():
    easy = [SCHEDULE.on(FIRST + timedelta(days)).easy for days in (-1, 0, 99, 100, 305)]
    assert easy == ["e99", "e0", "e99", "e0", "e5"]
    assert {SCHEDULE.on(date.min), SCHEDULE.on(date.max)} <= set(SCHEDULE.days)


def test_days_that_are_used_once_do_not_come_round_again():
    schedule = replace(SCHEDULE, used_once=10)
    easy = [schedule.on(FIRST + timedelta(days)).easy for days in (-1, 0, 99, 100, 189, 190)]
    assert easy == ["e99", "e0", "e99", "e10", "e99", "e10"]
    assert schedule.coming(FIRST + timedelta(100)) == {n for d in SCHEDULE.days[10:38] for n in d}


def test_coming_has_today_and_every_later_pinned_day():
    assert SCHEDULE.coming(FIRST + timedelta(40)) == {n for day in SCHEDULE.days[40:] for n in day}
    assert len(SCHEDULE.coming(FIRST - timedelta(500))) == 300


def test_after_the_last_pinned_day_only_the_next_weeks_are_coming():
    assert SCHEDULE.coming(FIRST + timedelta(210)) == {n for d in SCHEDULE.days[10:38] for n in d}
