from dataclasses import replace
from datetime import timedelta

import pytest

from nerts_cli.activities.learn import LearnActivity
from nerts_cli.coach.advice import advise
from nerts_cli.coach.plans import habit_move, list_plans
from nerts_cli.engine.trial import Trial
from nerts_cli.notation.commands import parse_line
from nerts_cli.store.progress import streak_days
from nerts_cli.training.lessons import LESSONS, ExerciseInPlay, Slip, tactics
from tests.contexts import Clock, context_at, enter, farewell, screen


def each_exercise(lessons):
    cases = {f"{one.name}-{n}": each for one in lessons for n, each in enumerate(one.exercises, 1)}
    return pytest.mark.parametrize("exercise", cases.values(), ids=cases)


def test_the_whole_course_can_be_played_by_its_hints_and_fits_the_screen():
    course, titles = LearnActivity(context_at()), set()
    enter(course, "")
    while not course.done:
        titles.add(course.frame().title)
        while not course.attempt.complete:
            hint = enter(course, "?", "?")
            assert "Hint:" in screen(course)
            assert course.submit("" if hint.endswith("Enter.") else hint.split()[-1].rstrip("."))
        assert "Yes." in screen(course)
        enter(course, "")
    assert len(titles) == len(LESSONS) == 9
    assert "You can play Nerts." in farewell(course)
    assert "every lesson" in farewell(LearnActivity(context_at()))


def test_the_date_on_which_the_last_lesson_left_is_finished_counts_for_the_streak():
    clock = Clock()
    context = context_at(clock)

    def finish(*lessons):
        clock.now += timedelta(days=1)
        for lesson in lessons:
            enter(LearnActivity(context, lesson.name), *["skip"] * len(lesson.exercises))
        return clock.now.date() in streak_days(context.store)

    assert not finish(*LESSONS[1:])
    assert finish(LESSONS[0])
    assert not finish(LESSONS[0])
    assert finish(*LESSONS)


@each_exercise(LESSONS)
def test_every_answer_works_and_every_slip_is_explained_and_not_made(exercise):
    objections = set()
    for answer in exercise.answers:
        attempt = ExerciseInPlay(exercise)
        for request in parse_line(answer):
            table = attempt.table
            for typed in exercise.slips:
                trial = ExerciseInPlay(exercise)
                trial.moves = attempt.moves
                try:
                    trial.play(*parse_line(typed))
                except Slip as slip:
                    objections.add(str(slip))
                    assert trial.table.reveal() == table.reveal()
                except ValueError:
                    continue  # not open at this point
            attempt.play(request)
        assert attempt.complete
    assert objections >= set(exercise.slips.values())


@pytest.mark.many_playouts
@each_exercise(tactics.LESSONS)
def test_playouts_agree_with_every_move_that_is_taught(exercise):
    attempt = ExerciseInPlay(exercise)
    while not attempt.complete:
        view = attempt.view
        view = replace(view, hands=(view.me, *exercise.view(unseen_rivals=3).rivals))
        plans = {plan.moves[0]: plan.candidate(view) for plan in list_plans(view)}
        Trial(view, 1).run(list(plans.values()), 600)
        taught = plans[attempt.right_moves[0]]
        for other in plans.values():
            loss, error = taught.loss_to(other)
            assert loss <= 2 * error
        attempt.moves += (attempt.right_moves[0],)


@pytest.mark.many_playouts
@each_exercise(LESSONS)
def test_the_hint_and_the_guide_give_every_move_that_is_taught(exercise):
    attempt = ExerciseInPlay(exercise)
    while not attempt.complete:
        view = attempt.view
        view = replace(view, hands=(view.me, *exercise.view(unseen_rivals=3).rivals))
        move = advise(view).best.plan.moves[0]
        assert {move, habit_move(view, "guide")} <= set(attempt.right_moves)
        attempt.moves += (move,)


@each_exercise(LESSONS)
def test_no_rival_is_made_up_to_own_a_foundation_card(exercise):
    assert len(ExerciseInPlay(exercise).view.rivals) == exercise.position.count("[rival")


def test_a_merge_is_refused_and_its_near_twin_is_made():
    course = LearnActivity(context_at(), "lone-card")
    refused = course.attempt.view
    assert "Ada's 7♦ is about to go up, and your 8♦ follows it" in enter(course, "24")
    assert "Yes." in enter(course, "turn")
    enter(course, "")
    assert course.attempt.view.me == refused.me
    assert "Nobody shows 7♦" in enter(course, "turn")
    assert "Yes." in enter(course, "24, n2")


def test_it_goes_on_where_the_player_stopped():
    course = LearnActivity(context_at(), "spaces")
    enter(course, "14, n1", "quit")
    assert "lesson 5" in farewell(course)
    again = LearnActivity(context_at())
    enter(again, "")
    assert "Making spaces" in screen(again)
    assert "step 2 of 6" in screen(again)


def test_after_a_finished_lesson_it_goes_on_with_the_next():
    enter(LearnActivity(context_at(), "stock"), "skip", "skip", "quit")
    again = LearnActivity(context_at())
    enter(again, "")
    assert "lesson 4 of 9" in screen(again)


def test_a_lesson_is_picked_by_number_and_names_its_rival():
    course = LearnActivity(context_at())
    enter(course, "7")
    assert " Ada " in screen(course).splitlines()[1]
    assert "She would play her 7♥" in enter(course, "w")
    assert course.attempt.moves == ()


def test_a_chain_is_told_in_full_line_by_line_and_leaves_no_stale_move_on_screen():
    told = enter(LearnActivity(context_at(on_screen=False), "spaces"), "14, n1")
    assert "6♠" in told and "K♦" in told
    course = LearnActivity(context_at(), "spaces")
    assert enter(course, "3, 3, n3") == f"Yes. {course.attempt.exercise.praise}"
    assert "Taken back." in enter(course, "u")


@pytest.mark.parametrize("line", ["10", "zz", "n", "?"])
def test_the_list_of_lessons_says_what_it_takes(line):
    assert "a number from 1 to 9" in enter(LearnActivity(context_at()), line)
