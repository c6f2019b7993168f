import json
from datetime import timedelta
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.app.frame import read_page
from nerts_cli.app.game.activity import GameActivity
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.puzzles.daily import Daily
from nerts_cli.app.stack import Stack
from nerts_cli.app.workout import pages
from nerts_cli.app.workout.activity import WorkoutActivity
from nerts_cli.app.workout.today import plan_today, todays_workout
from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.review.focus import Account
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import PRESETS
from nerts_cli.store.progress import load_workout, save_workout, streak_days
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.training.workout import planning
from nerts_cli.training.workout.steps import StepKind
from tests.app.contexts import screen
from tests.benchmarks.seer import Seer
from tests.benchmarks.trainee import Trainee
from tests.reviews import LIVE, idle_out, keep, neglected
from tests.store.commands import nerts
from tests.store.histories import history, living_in

pytestmark = pytest.mark.usefixtures("quick_reviews")


def regular(**how):
    """A trainee whose first workout is the usual one."""
    trainee = Trainee(**how)
    with trainee.visit() as context:
        plan_today(context, newcomer=False)
    return trainee


def kinds(workout, done=None):
    return [step.kind for step in workout.steps if done in (None, step.done)]


def said(page):
    return " ".join(read_page(page))


def printed_steps(*flags):
    result = nerts("train", "--json", *flags)
    assert result.code == 0
    return json.loads(result.out)["steps"]


def test_a_newcomer_gets_the_lessons_and_the_usual_workout_the_next_day():
    trainee = Trainee()
    workout, page = trainee.train()
    assert kinds(workout, done=True) == ["lessons"] and "nerts play --ladder" in said(page)
    assert "Streak: 1 day" in said(page)
    trainee.next_day()
    assert kinds(trainee.train(0)[0]) == ["seeing", "daily", "round", "review"]


def test_someone_who_knows_the_game_can_skip_the_lessons():
    with Trainee().visit() as context:
        activity = WorkoutActivity(context)
        assert "skip I know the game" in screen(activity) and activity.submit("skip")
        assert kinds(todays_workout(context))[0] == "seeing" and not activity.done


def test_a_week_fits_the_screen_says_why_and_tells_of_true_gains():
    def fits(activity):
        if isinstance(activity, WorkoutActivity):
            drawn = " ".join(screen(activity).split())
            assert activity.frame().body.heading in drawn
            assert any(step.why in drawn for step in activity.workout.steps)
        assert len(draw_frame(activity.frame(), Look(), 24)) < 24

    trainee = regular(style="no-merge", seer=Seer(Random(1), time_ms=4000), watch=fits)
    endings = []
    for _ in range(4):
        workout, page = trainee.train()
        assert not kinds(workout, done=False)
        endings.append(said(page))
        trainee.next_day()
        trainee.seer.time_ms -= 800
    assert kinds(workout) == ["seeing", "daily", "mistakes", "round", "review"]
    assert "Pace" not in endings[0] and all("Pace" in ending for ending in endings[1:])
    assert "down from" in endings[-1] and "Streak: 4 days" in endings[-1]


def test_it_is_the_same_all_day_and_each_visit_goes_on_from_the_last():
    trainee = regular()
    first, _ = trainee.train(0)
    for done in range(1, 4):
        trainee.clock.now += timedelta(hours=2)
        workout, _ = trainee.train(1)
        assert kinds(workout, done=True) == kinds(first)[:done]
        assert [step._replace(done=False) for step in workout.steps] == list(first.steps)
    assert "Today's workout is done" in said(trainee.train()[1])
    with trainee.visit() as context:
        assert WorkoutActivity(context).done
    assert len(history()["games"]) == 1


def test_quitting_in_a_step_leaves_the_workout_and_the_round_waits_as_it_was():
    with regular().visit() as context:
        activity = Stack(WorkoutActivity(context))
        for line in ("skip", "skip", "", "", "turn"):
            assert activity.submit(line)
        table = activity.top.view()
        assert activity.submit("quit") and activity.done
        assert "Your place is kept" in said(activity.first.farewell())
        keep(neglected(turns=1))  # a later game, which is not the workout's
        again = Stack(WorkoutActivity(context))
        assert again.submit("skip, skip") and again.submit("") and again.submit("")
        assert again.top.view() == table


def test_a_workout_that_runs_past_midnight_keeps_its_days_puzzles():
    trainee = regular()
    day = trainee.clock.now.date()
    with trainee.visit() as context:
        activity = Stack(WorkoutActivity(context))
        activity.submit("skip")
        trainee.clock.now += timedelta(hours=13)
        activity.submit("")
        assert f"daily {day}" in screen(activity)
        for _ in range(3):
            activity.submit("s, skip")
        assert kinds(load_workout(context.store, day), done=True) == ["daily"]
        assert not Daily(context).done


def test_finishing_it_counts_its_day_for_the_streak():
    trainee = regular(on_screen=False)
    with trainee.visit() as context:
        save_workout(context.store, todays_workout(context).with_done(StepKind.DAILY))
        trainee.train(1)
        assert not streak_days(context.store)
        trainee.train()
        assert streak_days(context.store) == [trainee.clock.now.date()]


def test_steps_count_wherever_they_were_played():
    with regular(settings=Settings(level="expert")).visit() as context:
        daily = Daily(context)
        while not daily.done:
            daily.submit("s, skip")
        game = GameActivity(context, Setup(todays_workout(context).seed, rounds=1, new=True))
        game.submit("")
        idle_out(game.game)
        game.close()
        assert kinds(WorkoutActivity(context).workout, done=True) == ["daily", "round"]


def test_a_round_that_another_window_holds_is_refused_and_can_be_skipped():
    with regular().visit() as context:
        first = Stack(WorkoutActivity(context))
        for line in ("skip, skip", "", "", "turn"):
            first.submit(line)
        second = WorkoutActivity(context)
        assert second.submit("skip, skip") and not second.submit("")
        assert "another window" in screen(second)
        assert second.submit("skip") and second.done
        assert "4 steps left over" in said(second.farewell())


def test_a_table_that_cannot_be_dealt_is_refused_with_its_cause():
    with regular(settings=Settings(against=("Mum=hard+9",))).visit() as context:
        activity = WorkoutActivity(context)
        assert activity.submit("skip, skip") and not activity.submit("")
        assert "22 cards for Mum" in screen(activity)


def test_line_by_line_it_has_no_drill_and_ends_all_the_same():
    workout, page = regular(on_screen=False).train()
    assert kinds(workout, done=False) == ["seeing"] and "workout is done" in said(page)


def test_json_lists_the_steps_and_aims_at_a_habit_in_rounds_that_were_never_reviewed():
    for seed in range(3):
        keep(idle_out(neglected(pacing=LIVE, seed=seed)))
    steps = printed_steps()
    assert [list(step) for step in steps] == [["kind", "focus", "why", "minutes", "done"]] * 5
    assert [step["focus"] for step in steps[1:]] == [None, "merge", "merge", None]
    assert steps[0]["focus"] in list(Pattern) and not any(step["done"] for step in steps)
    assert printed_steps() == steps and printed_steps("--plain") == steps[1:]
    assert not history()["attempts"] and len(history()["games"]) == 3


def test_a_workout_moves_to_another_machine_and_the_further_copy_wins(tmp_path):
    trainee = regular()
    nerts("export", tmp_path / "early.jsonl")
    workout, _ = trainee.train(1)
    nerts("export", tmp_path / "late.jsonl")
    with living_in(tmp_path / "laptop"):
        for name in ("early", "late", "early"):
            nerts("import", tmp_path / f"{name}.jsonl")
        with trainee.visit() as context:
            assert load_workout(context.store, workout.planned.date()) == workout


@pytest.mark.parametrize("habit", Theme)
@pytest.mark.parametrize("rules", ["standard", "family"])
def test_every_reason_fits_its_line(habit, rules):
    account = Account(1, {habit: Skill(9, 9, 24.5)})
    steps = [
        planning.daily_step(1000),
        planning.mistakes_step(["c1"], account, habit, PRESETS[rules]),
        planning.round_step(habit, []),
        planning.REVIEW,
        planning.LESSONS,
    ]
    lines = draw_frame(pages.overview(steps, steps[0]), Look(), 24)
    assert all(any(step.why in line.plain for line in lines) for step in steps)


@given(st.lists(st.sampled_from([Theme.MERGE, Theme.RACE]), max_size=6), st.integers(0, 3))
def test_the_habit_gets_most_of_the_puzzles_but_never_all_while_others_are_due(themes, fresh):
    waiting = {f"due {n}": (theme,) for n, theme in enumerate(themes)}
    names = planning.choose_puzzles(waiting, Theme.MERGE, [f"new {n}" for n in range(fresh)])
    others = [name for name in names if waiting.get(name) == (Theme.RACE,)]
    assert len(set(names)) == min(3, len(themes) + fresh)
    assert bool(others) == (Theme.RACE in themes)
    assert len(names) - len(others) >= min(2, themes.count(Theme.MERGE) + fresh)
