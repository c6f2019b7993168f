"""Spot, flip and watch, as they are played."""

import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from nerts_cli.activities.progress import load_seeing
from nerts_cli.activities.seeing.activity import DRILL_MS, PLAIN_TABLES, DrillState, seeing_drill
from nerts_cli.activities.seeing.results import results
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import format_move
from nerts_cli.store.seeing import save_sighting
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.page import draw_page
from nerts_cli.training.seeing.drills import DRILLS
from tests.benchmarks.seer import Seer
from tests.contexts import Clock, context_at, enter, farewell, screen
from tests.store.commands import nerts


def started(name, context=None, focus=None):
    drill = seeing_drill(context or context_at(), name, focus)
    drill.tick(0)
    enter(drill, "")
    return drill


def wait(drill, time_ms):
    drill.tick(drill.now_ms + time_ms)


def right(drill):
    return format_move(drill.shot.answers[0], drill.shot.view.me)


def to_a_play(drill, pattern=None):
    """Answers rightly until there is one to be seen."""
    while not drill.shot.pattern or pattern not in (None, drill.shot.pattern):
        wait(drill, 200 if drill.shot.answers else drill.wake_ms())
        if drill.shot.answers and (
            not drill.shot.pattern or pattern not in (None, drill.shot.pattern)
        ):
            wait(drill, 200)
            enter(drill, right(drill))
    return drill


def know(context, time_ms, patterns=Pattern, times=6):
    for pattern in [*patterns] * times:
        save_sighting(context.store, context.now(), Sighting(pattern, time_ms), "spot")


@pytest.mark.parametrize("name", DRILLS)
def test_it_lasts_about_a_minute_and_every_screen_fits(name):
    context = context_at()
    know(context, 2000)
    drill = seeing_drill(context, name)
    submit, states = drill.submit, set()

    def watched(line):
        states.add(drill.state)
        drawn = " ".join(screen(drill).split())
        assert drill.state is not DrillState.WELCOME or all(p.meaning in drawn for p in Pattern)
        return submit(line)

    drill.submit = watched
    Seer(Random(1), slips=0.3).sit(drill)
    assert drill.finished and DRILL_MS <= drill.now_ms < DRILL_MS + 15_000
    assert states == set(DrillState) - {DrillState.PAUSED}
    lines = draw_page(drill.farewell(), Look())
    assert len(lines) < 20 and all(line.cell_len <= 80 for line in lines)


@pytest.mark.parametrize(("name", "counted_ms"), [("spot", 1400), ("flip", 2400), ("watch", 2400)])
def test_a_play_is_timed_from_when_it_showed(name, counted_ms):
    drill = to_a_play(started(name))
    pattern = drill.shot.pattern
    wait(drill, 2400)
    assert f"{pattern.label} in {counted_ms / 1000} s" in enter(drill, right(drill))
    assert drill.sightings == [Sighting(pattern, counted_ms)]
    assert load_seeing(drill.store, drill.context.now()).patterns[pattern].drilled_ms == counted_ms


@pytest.mark.parametrize("name", DRILLS)
def test_a_miss_is_shown_on_the_table_with_the_clock_stopped(name):
    drill = to_a_play(started(name))
    shot, typed = drill.shot, right(drill)
    wait(drill, 30_000) if name == "watch" else enter(drill, "")
    assert f"typed {typed}" in enter(drill) and drill.frame().body.hinted == shot.answers
    assert [(each.pattern, each.seen) for each in drill.sightings] == [(shot.pattern, False)]
    assert drill.wake_ms() is None and not drill.submit(typed)


@pytest.mark.parametrize("knows", [True, False])
def test_a_miss_is_asked_again_at_the_end_and_not_counted_twice(knows):
    drill = to_a_play(started("spot"))
    missed = drill.shot
    wait(drill, DRILL_MS)
    assert "a second look at 1 play" in enter(drill, "", "")
    assert drill.finished and not drill.done
    enter(drill, "")
    assert drill.shot is missed and not drill.frame().body.hinted
    if not knows:
        assert "The play is" in enter(drill, "")
    enter(drill, right(drill) if knows else "")
    assert drill.done and len(drill.sightings) == 1


@pytest.mark.slow(except_first=3)
@pytest.mark.parametrize("name", DRILLS)
@pytest.mark.parametrize(
    "lines", [[""], ["n"], ["w", ""], ["n, w, 1, 2, 3, 4"], ["n", "w", "1", "n2"]]
)
def test_hammering_keys_meets_no_target(name, lines):
    drill = started(name)
    for turn in range(400):
        if drill.finished:
            break
        wait(drill, 400)
        drill.submit(lines[turn % len(lines)] if drill.running else "")
    seeing = load_seeing(drill.store, drill.context.now())
    assert drill.sightings and not any(each.is_met for each in seeing.patterns.values())


def test_an_answer_before_the_card_could_be_seen_is_a_guess():
    drill = to_a_play(started("watch"))
    assert "before the place had opened" in enter(drill, right(drill))
    assert not drill.sightings[0].seen


def test_a_race_goes_to_whoever_is_first():
    drill = to_a_play(started("watch", focus=Pattern.RACE), Pattern.RACE)
    wait(drill, 900)
    assert "you beat" in enter(drill, right(drill))
    wait(to_a_play(drill, Pattern.RACE), 20_000)
    assert "race is lost" in enter(drill) and drill.frame().body.pointed


def test_a_bridge_is_finished_untimed():
    drill = to_a_play(started("flip", focus=Pattern.BRIDGE), Pattern.BRIDGE)
    assert "Now " in enter(drill, right(drill))
    enter(drill, right(drill))
    assert drill.sightings[-1].pattern is Pattern.BRIDGE and drill.running


def test_a_slip_of_typing_is_not_counted_and_a_pause_deals_another_table():
    drill = started("spot")
    before = drill.shot
    assert not drill.submit("xyzzy") and not drill.submit("stuck") and not drill.preview("n")
    enter(drill, "p")
    assert drill.frame().body.banner
    enter(drill, "", "quit")
    assert drill.shot != before and not drill.finished and drill.farewell() is None


def test_the_end_sets_the_time_against_the_target_and_last_week():
    clock = Clock()
    context = context_at(clock)
    know(context, 4000, [Pattern.WASTE_UP])
    for days, earlier in ((1, "before 4.0 s"), (6, "last week 4.0 s")):
        clock.now += timedelta(days)
        drill = to_a_play(started("flip", context, Pattern.WASTE_UP))
        wait(drill, 1500)
        enter(drill, right(drill))
        target_ms = load_seeing(context.store, clock()).patterns[Pattern.WASTE_UP].target_ms
        assert f"usually in 1.5 s, target {target_ms / 1000} s, {earlier}." in farewell(drill)


@pytest.mark.parametrize("answers", [1, 2, 3])
def test_the_end_claims_no_change_on_an_answer_or_two(answers):
    context = context_at()
    know(context, 4000, [Pattern.WASTE_UP])
    seeing = load_seeing(context.store, context.now())
    page = results([Sighting(Pattern.WASTE_UP, 2500)] * answers, 0, seeing, seeing)
    drawn = "".join(line.plain for line in draw_page(page, Look()))
    assert ("1.5 s quicker" in drawn) == (answers == 3)


def test_the_end_tells_what_is_next_and_when_the_table_turns_real():
    context, seer = context_at(), Seer(Random(0), time_ms=1500, slips=0)
    assert "The focus moves to " in farewell(seer.drill(context, "spot"))
    know(context, 1500, list(Pattern)[:-1])
    assert not started("spot", context).frame().body.real
    know(context, 1500, [Pattern.RACE], times=4)
    assert "move to a real table" in farewell(seer.drill(context, "watch"))
    assert started("spot", context).frame().body.real


def test_quick_keys_work_as_in_a_game():
    drill = to_a_play(started("flip", replace(context_at(), settings=Settings(quick=True))))
    assert (drill.shortcut("ww"), drill.shortcut(" ")) == (("w", ""), ("turn", ""))


def test_line_by_line_spot_counts_tables_and_the_others_say_why_not():
    context = context_at(on_screen=False)
    drill = started("spot", context)
    for _ in range(PLAIN_TABLES):
        wait(drill, 20_000)
        enter(drill, right(drill))
    assert drill.done and f"You spotted {PLAIN_TABLES} of {PLAIN_TABLES}." in farewell(drill)
    for name in ("flip", "watch"):
        with pytest.raises(InputError, match="needs the full screen"):
            seeing_drill(context, name)


@pytest.mark.slow(except_first=3)
@pytest.mark.parametrize(("name", "pattern"), [(d, p) for d in DRILLS for p in DRILLS[d].aims])
def test_any_pattern_can_be_chosen_and_has_at_least_half_of_the_answers(name, pattern):
    context = context_at()
    know(context, 2000, set(Pattern) - {pattern}, times=1)
    drill = Seer(Random(2), slips=0.1).drill(context, name, pattern)
    own = sum(each.pattern is pattern for each in drill.sightings)
    assert own >= 4 and 2 * own >= int(re.search(r"of (\d+)", farewell(drill))[1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("spot", "--pattern", "mrege"), "Did you mean 'merge'?"),
        (("flip", "--pattern", "Pile Up"), "use `nerts puzzle watch --pattern pile-up`"),
    ],
)
def test_a_pattern_that_cannot_be_had_is_refused_with_one_that_can(arguments, cause):
    result = nerts("puzzle", *arguments)
    assert result.code == 2 and cause in " ".join(result.err.split())
