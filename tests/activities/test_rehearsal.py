"""The workout's round is the real game, with a goal that can be met."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.review import rounds
from nerts_cli.activities.train.activity import WorkoutActivity
from nerts_cli.activities.train.today import plan_today
from nerts_cli.match.record import REAL
from nerts_cli.store.progress import load_workout
from nerts_cli.store.settings import Settings, load_settings
from nerts_cli.training.workout import goals
from nerts_cli.training.workout.steps import Aids, Goal, StepKind, Workout, WorkoutStep
from nerts_cli.ui.stack import Stack
from tests.benchmarks.trainee import Trainee
from tests.contexts import Clock, farewell, screen
from tests.people.sheets import pad
from tests.reviews import keep_a_habit
from tests.store.commands import nerts
from tests.store.histories import history

pytestmark = pytest.mark.usefixtures("quick_reviews")
TODAY = Clock().now


def words(stack):
    return " ".join(screen(stack).split())


def briefed(context):
    """At the page before the round."""
    plan_today(context, newcomer=False)
    stack = Stack(WorkoutActivity(context))
    stack.tick(0)
    while "Enter deal" not in words(stack):
        stack.submit("" if stack.first._next.kind is StepKind.ROUND else "skip")
    return stack


def played(days_ago, extra=3, met=True, aids=Aids.MARKS, rival="Dad", **terms):
    step = WorkoutStep(StepKind.ROUND, "", "", 5, done=True, goal=Goal(rival, extra, aids, met))
    return Workout(TODAY - timedelta(days_ago), (step._replace(**terms),), 0, 1000, {})


@pytest.mark.parametrize(("lead", "cards"), [(6, 16), (30, 20)])
def test_the_player_has_a_whole_pile_and_the_rival_takes_the_handicap(lead, cards):
    trainee, screens = Trainee(), []
    trainee.keep_score(Mum=40, Dad=lead, Sam=-9)
    trainee.watch = lambda activity: screens.append(words(activity))
    with trainee.visit() as context:
        stack = briefed(context)
        assert "finish ahead of Dad" in words(stack) and ("pace" in words(stack)) == (cards == 20)
        trainee.do_step(stack)
        stack.close()
    (row,) = history()["rounds"]
    hands = {hand["name"]: len(hand["nerts"].split()) for hand in row["deal"]["hands"]}
    assert hands == {"you": 13, "Dad": cards, "Mum": 13, "Sam": 13}
    mine, dads, *_ = row["scores"]
    verdict = f"{abs(mine - dads)} points {'ahead of' if mine > dads else 'behind'} Dad"
    assert verdict in screens[-1] and "stand-ins" in screens[-1]
    assert not any("Seed" in each or "custom" in each for each in screens)
    assert stack.first.workout.step(StepKind.ROUND).goal.met == (mine > dads)


def test_under_first_out_to_be_ahead_is_to_have_fewer_cards_left():
    trainee = Trainee()
    pad("me Dad Sam --rules family", *["Dad", "me", "Dad"] * 4)
    with trainee.visit() as context:
        stack = briefed(context)
        assert "The rules are family, as on your last score sheet" in words(stack)
        stack.submit("")
        game = stack.top
        trainee.do_step(stack)
    me, dad, _ = game.game.round.view(0).hands
    assert stack.first.workout.step(StepKind.ROUND).goal.met == (len(me.nerts) < len(dad.nerts))


@pytest.mark.parametrize(
    ("flags", "setting", "rules"),
    [
        ("", "", "rules: family"),
        ("--rules peanuts", "", "rules: peanuts"),
        ("", "rules standard", ""),
        ("--work-piles 5", "", "rules: family\nwork-piles: 5"),
    ],
)
def test_stand_ins_play_by_the_latest_sheet_unless_told_otherwise(
    flags, setting, rules, monkeypatch
):
    pad("me Mum --rules family", "Mum")
    nerts("config", *setting.split())
    monkeypatch.setattr("sys.stdin", None)
    first = json.loads(nerts("play", "--json", "--against", "Mum", *flags.split()).out)
    assert first["position"].partition("rivals:")[0].strip() == rules
    assert ("last score sheet" in first["message"]) == ("family" in first["position"])
    assert "family" not in nerts("play", "--json", "--seed", "1").out


@pytest.mark.parametrize(("answer", "rules"), [("1", "family"), ("peanuts",) * 2, ("", "standard")])
def test_a_newcomer_is_asked_once_which_rules_their_family_uses(answer, rules):
    with Trainee().visit() as context:
        stack = Stack(WorkoutActivity(context))
        assert "How does your family play?" in words(stack) and not stack.submit("9")
        for line in (answer, "skip"):
            stack.submit(line)
        assert stack.first.workout.step(StepKind.ROUND).rules == load_settings().rules.name == rules
        assert ("rules" in load_settings().chosen) == bool(answer)
        assert not WorkoutActivity(context).child


def test_whoever_quits_at_the_question_is_asked_again():
    with Trainee().visit() as context:
        (stack := Stack(WorkoutActivity(context))).submit("quit")
        assert stack.done and "Your place is kept" in farewell(stack.first)
        assert "How does your family play?" in words(Stack(WorkoutActivity(context)))


def test_the_deck_is_offered_and_the_answer_is_remembered():
    trainee = Trainee()
    trainee.keep_score(Dad=4)
    with trainee.visit() as context:
        stack = briefed(context)
        assert "Have you a deck" in words(stack) and stack.submit("deck") and load_settings().deck
        assert "Have you a deck" not in words(stack) and "your real deck" in words(stack)
        assert stack.submit("")
        assert isinstance(stack.top, DeckActivity)
        trainee.do_step(stack)
        workout = load_workout(context.store, trainee.clock.now.date())
        assert workout.step(StepKind.ROUND).goal.met is not None and not history()["games"]
        assert [step.kind for step in workout.left(True)][-1:] == [stack.first._next.kind]
        stack.submit("skip")
        assert "ahead of Dad" in farewell(stack.first)
    assert "review" not in [s["kind"] for s in json.loads(nerts("train", "--json").out)["steps"]]


@pytest.mark.parametrize(
    ("results", "aids"),
    [("", 2), ("2+ 2+ 2- 2-", 2), ("2+ 2- 2+ 2+", 1), ("1+ 2+ 2+", 1), ("1+ 1+ 1+", 0), ("0-", 0)],
)
def test_the_marks_and_then_the_sorting_come_off_as_the_goal_is_met(results, aids):
    past = [played(n, met="+" in r, aids=Aids(int(r[0]))) for n, r in enumerate(results.split())]
    assert goals.aids_today(past) == aids


@pytest.mark.parametrize(
    ("settings", "is_real"),
    [(Settings(), True), (Settings(chosen=frozenset({"table"})), False)],
    ids=["by default", "unless it is set"],
)
def test_the_round_is_dealt_without_the_aids_that_are_off(settings, is_real, monkeypatch):
    monkeypatch.setattr(goals, "aids_today", lambda past: Aids.NONE)
    trainee = Trainee(settings=settings)
    trainee.keep_score(Dad=4)
    with trainee.visit() as context:
        stack = briefed(context)
        assert "marked" in words(stack) and stack.submit("") and stack.submit("")
        assert not stack.frame().body.marks
        assert (stack.top.game.round.record.people[0].table == REAL) == is_real


@pytest.mark.parametrize(
    ("past", "said"),
    [
        ([played(1, 4), played(14, 6), played(15, 9)], "; a fortnight ago it was 6."),
        ([played(9, 0)], "; 9 days ago the piles were equal."),
        ([played(14, 3), played(1, 9)], ", to make it even."),
        ([played(14, 6, rival="Mum"), played(9, 6, with_deck=True)], ", to make it even."),
        ([played(14, 1, aids=Aids.SORTING)], ", to make it even."),
    ],
)
def test_the_cards_are_set_against_an_earlier_figure_of_the_same_kind(past, said):
    (step,) = played(0).steps
    assert (
        goals.cards_needed(step, step.goal, past, TODAY.date()) == f"Dad needs 3 extra cards{said}"
    )


def test_the_time_of_every_step_is_kept_since_the_next_workout_is_fitted_to_it():
    trainee = Trainee()
    trainee.keep_score(Dad=4)
    with trainee.visit() as context:
        plan_today(context, newcomer=False)
    workout, _ = trainee.train()
    assert workout.step(StepKind.DAILY).spent_ms and workout.step(StepKind.ROUND).spent_ms


def test_a_round_with_no_mistake_has_no_page_for_its_lesson(monkeypatch):
    review_round = rounds.review_round

    def flawless(*args, **options):
        return replace((yield from review_round(*args, **options)), findings=())

    monkeypatch.setattr(rounds, "review_round", flawless)
    trainee, screens = Trainee(), []
    trainee.keep_score(Dad=4)
    with trainee.visit() as context:
        plan_today(context, newcomer=False)
    trainee.watch = lambda activity: screens.append(words(activity))
    workout, _ = trainee.train()
    assert workout.step(StepKind.REVIEW).done
    assert not any("the round's lesson" in each for each in screens)


def test_where_the_family_counts_no_points_the_workout_speaks_of_none():
    keep_a_habit()
    pad("me Dad --rules family", *["Dad", "me", "Dad"] * 4)
    with Trainee().visit() as context:
        why = plan_today(context, newcomer=False).step(StepKind.PRACTICE).why
    assert "cost you" in why and "point" not in why
