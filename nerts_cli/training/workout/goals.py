"""How the goal of the workout's round changes by the day: the aids, and the rival's handicap."""

from collections.abc import Iterator, Sequence
from datetime import date

from nerts_cli.notation.words import counted, shortened
from nerts_cli.training.lookback import WEEK
from nerts_cli.training.workout.steps import Aids, Goal, StepKind, Workout, WorkoutStep

_MET, _OUT_OF = 3, 4  # an aid comes off once the goal is met this often
_SOONEST_DAYS = 3  # a change over fewer is mostly luck


def aids_today(past: Sequence[Workout]) -> Aids:
    """The aids for today's round: one fewer once the player keeps meeting the goal.

    `past` has the newest first. An aid that has come off stays off, since the handicap makes up for
    it.
    """
    goals = [goal for _, step, goal in _played(past) if not step.with_deck]
    aids = goals[0].aids if goals else Aids.MARKS
    lately = [goal.met for goal in goals if goal.aids == aids][:_OUT_OF]
    return Aids(max(0, aids - (lately.count(True) >= _MET)))


def cards_needed(step: WorkoutStep, goal: Goal, past: Sequence[Workout], today: date) -> str:
    """Says how many extra cards the rival needs to make the round even.

    It adds the earliest comparable figure of the last fortnight, if that differs.
    """
    name, extra = shortened(goal.rival, 12), goal.extra
    then = {
        (today - day).days: old.extra
        for day, earlier, old in _played(past)
        if (old.rival, old.aids) == (goal.rival, goal.aids)
        if (earlier.rules, earlier.with_deck) == (step.rules, step.with_deck)
    }
    days = max((days for days in then if _SOONEST_DAYS <= days <= 2 * WEEK), default=0)
    said = f"{name} needs {counted(extra, 'extra card') if extra else 'no extra cards'}"
    if extra < 0:
        said = f"{name} gets {counted(-extra, 'card')} fewer"
    if not days or then[days] == extra:
        return f"{said}, to make it even." if extra else f"{said} today."
    ago, was = {WEEK: "a week", 2 * WEEK: "a fortnight"}.get(days, f"{days} days"), then[days]
    before = f"it was {-was} fewer" if was < 0 else f"it was {was}{' extra' * (extra < 0)}"
    return f"{said}; {ago} ago {before if was else 'the piles were equal'}."


def _played(past: Sequence[Workout]) -> Iterator[tuple[date, WorkoutStep, Goal]]:
    for workout in past:
        if (step := workout.step(StepKind.ROUND)) and step.done and step.goal:
            yield workout.planned.date(), step, step.goal
