import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.play.setup import Setup
from nerts_cli.activities.puzzle.daily import Daily
from nerts_cli.activities.train import pages
from nerts_cli.activities.train.activity import WorkoutActivity
from nerts_cli.activities.train.puzzles import WorkoutPuzzles
from nerts_cli.activities.train.today import gains_of, plan_today, todays_workout
from nerts_cli.activities.train.week import week_in_words
from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import PRESETS
from nerts_cli.store.progress import bookmarks, load_workout, save_day, save_workout, streak_days
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.training.drill import draw
from nerts_cli.training.puzzles import daily, shipped
from nerts_cli.training.workout import planning
from nerts_cli.training.workout.practice import choose_puzzles
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep
from nerts_cli.training.workout.timing import StepTimes
from nerts_cli.ui.frame import read_page
from nerts_cli.ui.stack import Stack
from tests.benchmarks.seer import Seer
from tests.benchmarks.trainee import Trainee
from tests.contexts import Clock, screen
from tests.reviews import LIVE, MERGE, idle_out, keep, keep_a_habit, neglected, scripted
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
    assert kinds(trainee.train(0)[0]) == ["seeing", "daily", "round", "review", "mistakes"]


def test_someone_who_knows_the_game_can_skip_the_lessons():
    with Trainee().visit() as context:
        activity = Stack(WorkoutActivity(context))
        activity.submit("")
        assert "skip I know the game" in screen(activity) and activity.submit("skip")
        assert kinds(todays_workout(context))[0] == "seeing" and not activity.done


@pytest.mark.slow
def test_a_week_fits_the_screen_says_why_and_tells_of_true_gains():
    def fits(activity):
        if isinstance(activity, WorkoutActivity):
            drawn = " ".join(screen(activity).split())
            assert activity.frame().body.heading in drawn
            assert "Today's round" in drawn or any(s.why in drawn for s in activity.workout.steps)
        assert len(draw_frame(activity.frame(), Look(), 24)) < 24

    trainee = regular(style="no-merge", seer=Seer(Random(1), time_ms=4000), watch=fits)
    endings = []
    for _ in range(4):
        workout, page = trainee.train()
        assert not kinds(workout, done=False)
        endings.append(said(page))
        trainee.next_day()
        trainee.seer.time_ms -= 800
    assert kinds(workout)[-3:] == ["round", "review", "mistakes"]
    assert "Pace" not in endings[0] and all("Pace" in ending for ending in endings[1:])
    assert "down from" in endings[-1] and "Streak: 4 days" in endings[-1]
    with trainee.visit() as context:
        first_time = gains_of(context, workout._replace(times_ms={}))
    assert sum("under its target" in gain.words for gain in first_time) == 1
    slower = workout._replace(times_ms=dict.fromkeys(Pattern, 9000))
    with trainee.visit() as context:
        assert sum("down from 9.0 s" in gain.words for gain in gains_of(context, slower)) == 1


def test_it_is_the_same_all_day_and_each_visit_goes_on_from_the_last():
    trainee = regular()
    first, _ = trainee.train(0)
    for done in range(1, 4):
        trainee.clock.now += timedelta(hours=2)
        workout, _ = trainee.train(1)
        assert kinds(workout, done=True) == kinds(first)[:done]
        assert [step._replace(done=False, spent_ms=0) for step in workout.steps] == [*first.steps]
    assert "Today's workout is done" in said(trainee.train()[1])
    with trainee.visit() as context:
        assert WorkoutActivity(context).done
    assert len(history()["games"]) == 1


def test_quitting_in_a_step_leaves_the_workout_and_the_round_waits_as_it_was():
    with regular().visit() as context:
        activity = Stack(WorkoutActivity(context))
        for line in ("skip", "skip", "", "", "", "turn"):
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
        while isinstance(activity.top, Daily):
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
        for line in ("skip, skip", "", "", "", "turn"):
            first.submit(line)
        second = WorkoutActivity(context)
        assert second.submit("skip, skip") and not second.submit("")
        assert "another window" in screen(second)
        assert second.submit("skip, skip") and second.done
        assert "5 steps left over" in said(second.farewell())


def test_a_table_that_cannot_be_dealt_is_refused_with_its_cause():
    with regular(settings=Settings(against=("Mum=hard+15",))).visit() as context:
        activity = WorkoutActivity(context)
        assert activity.submit("skip, skip") and activity.submit("") and not activity.submit("")
        assert "28 cards for Mum" in screen(activity)


def test_line_by_line_it_has_no_drill_and_ends_all_the_same():
    workout, page = regular(on_screen=False).train()
    assert kinds(workout, done=False) == ["seeing"] and "workout is done" in said(page)


def test_json_lists_the_steps_and_aims_at_a_habit_in_rounds_that_were_never_reviewed():
    for seed in range(3):
        keep(idle_out(neglected(pacing=LIVE, seed=seed)))
    steps = printed_steps()
    assert [list(step)[:5] for step in steps] == [["kind", "focus", "why", "minutes", "done"]] * 5
    assert (steps[2]["cards"], steps[2]["rules"]) == (13, "standard")
    assert [step["focus"] for step in steps[1:]] == [None, "merge", None, "merge"]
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
@pytest.mark.parametrize("rules", [PRESETS["family"], PRESETS["racing-demon"]])
def test_every_name_and_reason_fits_its_line(habit, rules):
    account, times = (
        Losses(1, {habit: Skill(9, 9, 24.5)}, shown=Counter({habit: 3})),
        StepTimes.of([], 1),
    )
    aim, past = planning.find_focus(account, {}, (), rules), [aimed_at(habit)] * 2
    steps = [
        planning.daily_step(daily(Clock().now.date()), 1000, 3, times),
        planning.lesson_step(habit, account, past, times),
        planning.round_step(habit, times),
        planning.review_step(times),
        planning.practice_step([], aim, []),
    ]
    steps = [*filter(None, steps), planning.LESSONS]
    lines = [line.plain for line in draw_frame(pages.overview(steps, steps[0]), Look(), 24)]
    assert all(len(line.rstrip()) < 80 for line in lines[1:] if "─" not in line)
    assert all(any(step.why in line for line in lines) for step in steps)


def aimed_at(theme, *steps):
    """A workout that is done."""
    played = WorkoutStep(StepKind.ROUND, "", "", 3, theme, done=True)
    return Workout(Clock()(), (*steps, played), 0, 1000, {})


def test_a_habit_has_three_days_then_its_lesson_and_a_rest_and_comes_back():
    keep_a_habit(pacing=LIVE)
    trainee, days = Trainee(), []
    for _ in range(10):
        with trainee.visit() as context:
            workout = todays_workout(context)
            save_workout(context.store, workout.with_done(StepKind.ROUND))
        lesson = workout.step(StepKind.LESSONS)
        days.append(lesson.items[0] if lesson else workout.step(StepKind.PRACTICE).focus)
        trainee.next_day()
    assert days == ["merge", "merge", "spaces", *[None] * 4, *["merge"] * 3]


def test_a_lesson_in_the_workout_is_that_one_alone():
    trainee = regular()
    with trainee.visit() as context:
        workout = todays_workout(context)
        lesson = WorkoutStep(StepKind.LESSONS, "", "", 2, "race", ("racing",))
        save_workout(context.store, workout._replace(steps=(workout.steps[0], lesson)))
        assert kinds(trainee.train()[0], done=True) == ["seeing", "lessons"]
        assert list(bookmarks(context.store)) == ["racing"]


@pytest.mark.parametrize("rating", [400, 1000, 1600])
@pytest.mark.parametrize("rules", ["family", "peanuts"])
def test_every_other_puzzle_is_on_the_focus_and_all_suit_the_player(rating, rules):
    rules, fresh = PRESETS[rules], draw(shipped().select(), rating, {}, Random(0))
    puzzles = choose_puzzles([], fresh, Theme.BRIDGE, [Theme.SPLIT], rating, rules)
    assert [Theme.BRIDGE in each.themes for each in puzzles] == [True, False] * 8
    assert all(each.themes[0] is not Theme.SPLIT for each in puzzles[1::2])
    assert all(abs(each.rating - max(rating, 600)) <= 400 for each in puzzles)
    assert {each.view.rules.stacks for each in puzzles} == {rules.stacks}


def test_a_daily_far_above_the_player_is_left_out_and_stays_for_the_puzzle_command():
    trainee = regular()
    workout, _ = trainee.train(2)
    today = daily(workout.planned.date())
    assert today.hard not in workout.step(StepKind.DAILY).items and "daily" in kinds(workout, True)
    with trainee.visit() as context:
        assert Daily(context).question.puzzle.id == today.hard
    assert planning.daily_step(today, 1700, 3, StepTimes.of([], 3000)).items == tuple(today)


def test_the_plan_follows_how_long_the_players_steps_took():
    def plan(minutes):
        """After a day on which a puzzle took so long, and a whole round five times that."""
        trainee = Trainee(clock=Clock(30 + 100 * int(minutes)))
        with trainee.visit() as context:
            puzzle_ms, first = round(minutes * 60_000), plan_today(context, newcomer=False)
            took = (
                WorkoutStep(StepKind.ROUND, "", "", 1, done=True, cards=13, spent_ms=5 * puzzle_ms),
                WorkoutStep(StepKind.PRACTICE, "", "", 1, None, ("a",), True, spent_ms=puzzle_ms),
            )
            save_workout(context.store, first._replace(steps=took))
            trainee.next_day()
            plan_today(context, newcomer=False)
            stack = Stack(WorkoutActivity(context))
            steps, dailies = stack.first.workout.steps, stack.first.workout.step(StepKind.DAILY)
            for line in ("skip", *["skip"] * bool(dailies), "", ""):
                stack.submit(line)
            cards = stack.top.game.record.rules.nerts_size
            stack.close()
            context.store.write(lambda db: db.execute("DELETE FROM workouts"))
        return cards, len(dailies.items if dailies else ()), sum(step.minutes for step in steps)

    assert (plan(0.5), plan(1.5)) == ((13, 2, 10), (13, 0, 11))


@pytest.mark.parametrize(("seconds", "asked"), [(30, 5), (75, 2), (400, 1)])
def test_the_last_puzzles_go_on_until_the_time_is_up(seconds, asked):
    trainee = regular()
    with trainee.visit() as context:
        workout = todays_workout(context)
        step = workout.step(StepKind.PRACTICE)
        earlier = WorkoutStep(StepKind.ROUND, "", "", 3, done=True, spent_ms=7 * 60_000)
        practice = WorkoutPuzzles(context, workout._replace(steps=(earlier, step)), step)
        while not practice.done:
            trainee.clock.now += timedelta(seconds=seconds)
            practice.submit("s, skip")
        assert practice.finished and practice.answered == step.items[:asked]


def test_once_the_time_is_up_the_puzzles_are_not_owed():
    trainee = regular()
    with trainee.visit() as context:
        stack = Stack(WorkoutActivity(context))
        stack.tick(0)
        stack.submit("")
        trainee.clock.now += timedelta(minutes=10)
        while not stack.done:
            trainee.do_step(stack)
        assert "is done. " in said(stack.first.farewell()) and not stack.first.workout.left(True)
    assert {row["mode"] for row in history()["attempts"]} == {"daily"}


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("quicker_ms", [400, 0])
def test_once_a_week_it_tells_the_last_real_evening_and_only_a_pace_that_changed(quicker_ms):
    trainee = Trainee(seer=Seer(Random(0), time_ms=4000))
    trainee.keep_score(Mum=4, Sam=-9)
    with trainee.visit() as context:
        for days in (1, 1, 1, 4):
            trainee.seer.round(context.store, trainee.clock(), playouts=200)
            save_workout(context.store, aimed_at(None)._replace(planned=trainee.clock()))
            save_day(context.store, trainee.clock())
            trainee.clock.now += timedelta(days)
            trainee.seer.time_ms -= 2 * quicker_ms
        workout, page = trainee.train()
        assert not week_in_words(context, workout._replace(planned=workout.planned + timedelta(1)))
    assert "you were 4 points a round behind Mum" in said(page)
    assert ("A typed move takes you" in said(page)) == bool(quicker_ms)


def test_the_week_does_not_name_a_habit_that_is_resting():
    trainee = Trainee(clock=Clock())
    trainee.clock.now = datetime.now(UTC)
    keep_a_habit(pacing=LIVE)

    def week(focus):
        with trainee.visit() as context:
            for day in range(3):
                planned = trainee.clock() + timedelta(day)
                save_workout(context.store, aimed_at(focus)._replace(planned=planned))
                save_day(context.store, planned)
            nerts("review", keep(idle_out(neglected(pacing=LIVE, seed=9))))
            today = aimed_at(None)._replace(planned=trainee.clock() + timedelta(7))
            return " ".join(week_in_words(context, today))

    assert "work on merging piles" in week(None) and "merging piles" not in week("merge")


def test_the_week_names_a_habit_that_has_been_mended():
    keep_a_habit(pacing=LIVE)
    trainee = Trainee(clock=Clock())
    trainee.clock.now = datetime.now(UTC)
    with trainee.visit() as context:
        save_workout(context.store, aimed_at(None)._replace(planned=trainee.clock()))
        save_day(context.store, trainee.clock())
        trainee.clock.now += timedelta(7)
        for _ in range(5):
            nerts("review", keep(idle_out(scripted(MERGE, "14, n1", pacing=LIVE))))
        said = week_in_words(context, aimed_at(None)._replace(planned=trainee.clock()))
    assert "Mended: merging piles, with no mistake in your last 5 rounds." in said
    assert "`nerts score`" in said[0]
