"""Makes each step of a workout, with a one-line reason for it."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.coach.words.phrases import worth
from nerts_cli.coach.words.reviews import amount
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import capitalised, listed, seconds
from nerts_cli.training.drill import is_far_above
from nerts_cli.training.lessons import lesson_on
from nerts_cli.training.lookback import LONGEST_FOCUS
from nerts_cli.training.puzzles import Day, shipped
from nerts_cli.training.rating import ThemeRating
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.progress import TIMED, SeeingProgress
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep, times_focused
from nerts_cli.training.workout.timing import WORKOUT_MINUTES, StepTimes, whole_minutes

# A theme is worth a workout once it has gone wrong twice, and in rounds costs this much in each.
_LEAST_TIMES, _LEAST_POINTS = 2, 0.5
_OFTEN_MISSED = 0.25

LESSONS = WorkoutStep(
    StepKind.LESSONS,
    "Nine short lessons",
    "You are new here: play through the rules, and the habits that win.",
    minutes=10,
)


class Focus(NamedTuple):
    """The theme that the workout focuses on, and why."""

    theme: Theme
    why: str


def find_focus(
    losses: Losses, skills: Mapping[Theme, ThemeRating], resting: Container[str], rules: Rules
) -> Focus | None:
    """Picks the theme that costs most in rounds, or else the one that goes worst in puzzles."""
    for theme in losses.habits(_LEAST_TIMES):
        if theme not in resting and (points := losses.cost_of(theme)) >= _LEAST_POINTS:
            return Focus(theme, f"In your latest rounds it cost you {a_round(points, rules)}.")
    for theme, (_, tried, solved) in skills.items():
        # Every judgement has the theme `keep-piles`, so that one names no weakness.
        is_weak = theme is not Theme.KEEP_PILES and tried - solved >= _LEAST_TIMES
        if is_weak and theme not in resting:
            return Focus(theme, f"You missed {tried - solved} of your last {tried} puzzles on it.")
    return None


def seeing_step(seeing: SeeingProgress, times: StepTimes) -> WorkoutStep:
    name, why = f"See it sooner: {seeing.focus.label}", _why_seeing(seeing)
    drill = (drill_for(seeing.focus).name,)
    return WorkoutStep(
        StepKind.SEEING, name, why, whole_minutes(times.seeing_ms), seeing.focus.value, drill
    )


def daily_step(day: Day, rating: int, most: int, times: StepTimes) -> WorkoutStep | None:
    """Makes the step of daily puzzles: the `most` nearest to `rating`, and none far above it."""
    entries = [shipped().entries[name] for name in day]
    near = [entry for entry in entries if not is_far_above(entry, rating)]
    kept = sorted(near, key=lambda entry: abs(entry.rating - rating))[:most]
    asked = {kind: e.id for kind, e in zip(day._fields, entries, strict=True) if e in kept}
    name = f"Today's {listed([*asked])} puzzle{'s' if len(asked) > 1 else ''}"
    why = "Everyone has the same three. They train when to empty a pile."
    if len(asked) < len(day):
        why = f"Of the daily three, what suits your time and your rating of {rating}."
    time = whole_minutes(len(asked) * times.puzzle_ms)
    return WorkoutStep(StepKind.DAILY, name, why, time, items=(*asked.values(),)) if asked else None


def lesson_step(
    focus: Theme | None, losses: Losses, past: Sequence[Workout], times: StepTimes
) -> WorkoutStep | None:
    """Makes a step that repeats the lesson on a costly habit, or returns None.

    It comes on the last day before the habit rests, if there is time and the player has not had it
    lately.
    """
    if not (focus and focus in losses.habits() and (lesson := lesson_on(focus))):
        return None
    is_last_day = times_focused(past, StepKind.ROUND)[focus] == LONGEST_FOCUS - 1
    had_it = any(step.items == (lesson.name,) for each in past for step in each.steps)
    if had_it or not is_last_day or times.lesson_ms > times.spare_ms:
        return None
    name = f"A lesson: {lesson.title}"
    why = f"{capitalised(focus.label)} still costs you. After today it rests."
    return WorkoutStep(
        StepKind.LESSONS, name, why, whole_minutes(times.lesson_ms), focus.value, (lesson.name,)
    )


def round_step(focus: Theme | None, times: StepTimes) -> WorkoutStep:
    """Makes the round's step.

    Its rivals and rules are settled later, since a score sheet or a setting may change them during
    the day.
    """
    why = f"Think of one thing: {focus.label}." if focus else "It shows what to train tomorrow."
    return WorkoutStep(
        StepKind.ROUND, "One round", why, whole_minutes(times.round_ms), focus and focus.value
    )


def review_step(times: StepTimes) -> WorkoutStep:
    why = "The moment that has most to teach, shown on the cards."
    time = whole_minutes(times.review_ms)
    return WorkoutStep(StepKind.REVIEW, "That round's one lesson", why, time)


def practice_step(
    names: Sequence[str], focus: Focus | None, others: Sequence[WorkoutStep]
) -> WorkoutStep:
    """Makes the last step, whose puzzles fill the time that the `others` leave."""
    name, why = "Puzzles near your rating", "They go on until your ten minutes are up."
    if focus:
        name, why = f"Puzzles on {focus.theme.label}, and others", focus.why
    time = max(1, WORKOUT_MINUTES - sum(step.minutes for step in others))
    theme = focus.theme.value if focus else None
    return WorkoutStep(StepKind.PRACTICE, name, why, time, theme, tuple(names))


def _why_seeing(seeing: SeeingProgress) -> str:
    focus = seeing.patterns[seeing.focus]
    target = seconds(focus.target_ms)
    if focus.points and focus.missed:
        return (
            f"It is costing you in rounds: you missed {focus.missed} of the last {focus.sightings}."
        )
    if focus.points:
        return "It is costing you in rounds: you see it later than your other plays."
    if focus.just_missed:
        return "You overlooked one in your last round."
    if not any(each.answers for each in seeing.patterns.values()):
        return "Seeing plays wins even more than choosing well. First, time yourself."
    if focus.answers < TIMED:
        return "You have hardly been timed on this one yet."
    if focus.miss_rate >= _OFTEN_MISSED:
        return f"You missed {focus.missed} of the last {focus.sightings}."
    if focus.drilled_ms and focus.drilled_ms > focus.target_ms:
        return f"You take {seconds(focus.drilled_ms)}, and your level asks for {target}."
    return f"You are under its target of {target}, and a minute keeps it so."


def a_round(points: float, rules: Rules) -> str:
    """Describes a loss of `points` a round. Under first-out a round is the whole game."""
    loss = points * point(rules)
    return worth(rules, loss) if rules.first_out else f"{amount(rules, loss)} a round"
