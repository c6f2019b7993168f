"""Rush."""

from datetime import timedelta

from nerts_cli.activities.puzzle.rush import Rush
from nerts_cli.store.progress import missed_puzzles, rating_history, rush_best
from nerts_cli.training.drill import RUSH_MS
from nerts_cli.training.puzzles import coming
from tests.contexts import answer, context_at, enter, farewell, screen


def started(kind, context):
    activity = kind(context)
    activity.tick(7000)
    enter(activity, "")
    return activity


def test_a_rush_rises_ends_on_time_and_keeps_a_best():
    context = context_at()
    rush, served = started(Rush, context), []
    assert "3:00 left" in screen(rush)
    for _ in range(4):
        served.append(rush.puzzle)
        enter(rush, answer(rush.puzzle))
    assert [each.rating for each in served] == sorted({each.rating for each in served})
    assert not {each.id for each in served} & coming(context.now().date())
    assert rush_best(context.store) == 4
    rush.tick(7000 + RUSH_MS)
    assert not rush.submit(answer(rush.puzzle))
    assert "Time! You solved 4 puzzles. A personal best!" in farewell(rush)
    assert not rating_history(context.store)

    worse = started(Rush, context)
    enter(worse, answer(worse.puzzle))
    assert "Your best is 4." in farewell(worse)
    assert rush_best(context.store) == 4


def test_a_rush_has_no_help_and_its_misses_come_back():
    context = context_at()
    rush = started(Rush, context)
    first = rush.puzzle.id
    assert not rush.submit("?")
    assert not rush.submit("u")
    enter(rush, "skip")
    assert list(missed_puzzles(context.store, context.now() + timedelta(1))) == [first]
    assert f"nerts puzzle show {first}" in farewell(rush)


def test_a_pause_stops_the_clock_and_hides_the_cards():
    rush = started(Rush, context_at())
    rush.tick(17_000)
    enter(rush, "p")
    rush.tick(900_000)
    assert rush.frame().body.banner
    assert not rush.submit(answer(rush.puzzle))
    enter(rush, "")
    assert "2:50 left" in screen(rush)
