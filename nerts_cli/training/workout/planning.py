"""Which steps a player gets today, and why. Each reason fits on a line."""

from collections.abc import Mapping, Sequence
from statistics import median

from nerts_cli.coach.review.focus import Account
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.coach.words.phrases import worth
from nerts_cli.coach.words.reviews import amount
from nerts_cli.engine.rules import Rules
from nerts_cli.match.ladder import Rung
from nerts_cli.notation.words import capitalised, counted, seconds
from nerts_cli.training.seeing.standing import Seeing
from nerts_cli.training.stats import Played
from nerts_cli.training.workout.steps import PUZZLES, StepKind, WorkoutStep

# Below this many points a round, a habit is not worth telling of.
_LEAST_POINTS = 0.5
_OFTEN_MISSED = 0.25
_FIRST_ROUND_MINUTES = 5
_ROUNDS_TO_TIME = 5

LESSONS = WorkoutStep(
    StepKind.LESSONS,
    "Eight short lessons",
    "You are new here: play through the rules, and the habits that win.",
    minutes=10,
)
REVIEW = WorkoutStep(
    StepKind.REVIEW,
    "That round's one lesson",
    "One moment, shown on the cards, is easier to keep than a whole list.",
    minutes=1,
)


def costliest_habit(account: Account) -> Theme | None:
    habit = next(iter(account.habits()), None)
    return habit if habit and _cost(account, habit) >= _LEAST_POINTS else None


def seeing_step(seeing: Seeing, rung: Rung, rules: Rules) -> WorkoutStep:
    name, why = f"See it sooner: {seeing.focus.label}", _why_seeing(seeing, rung, rules)
    return WorkoutStep(StepKind.SEEING, name, why, 1, seeing.focus.value, (seeing.drill.value,))


def daily_step(streak: int) -> WorkoutStep:
    why = "They train the heart of the game: when to empty a pile."
    if streak > 1:
        why = f"They train when to empty a pile, and count for your {streak}-day streak."
    return WorkoutStep(StepKind.DAILY, "The three daily puzzles", why, minutes=3)


def choose_puzzles(
    waiting: Mapping[str, Sequence[Theme]], habit: Theme | None, more: Sequence[str]
) -> list[str]:
    """`waiting` is the most pressing first, and `more` are new puzzles on the habit.

    The habit has all places but one, so that nothing else that is due waits for ever.
    """
    on_habit = [*(name for name, themes in waiting.items() if habit in themes), *more]
    others = [name for name in waiting if name not in on_habit]
    return [*on_habit[: PUZZLES - 1], *others, *on_habit[PUZZLES - 1 :]][:PUZZLES]


def mistakes_step(
    names: Sequence[str], account: Account, habit: Theme | None, rules: Rules
) -> WorkoutStep:
    puzzles = counted(len(names), "puzzle")
    name = f"{puzzles} from your mistakes"
    why = "What you got wrong comes back until you know it."
    if habit:
        name = f"{puzzles} on your costliest habit"
        skill = capitalised(habit.label)
        why = f"{skill}: you have {_a_round(_cost(account, habit), rules)} to gain."
    minutes = min(len(names), 2)
    return WorkoutStep(StepKind.MISTAKES, name, why, minutes, habit and habit.value, tuple(names))


def round_step(habit: Theme | None, latest: Sequence[Played]) -> WorkoutStep:
    times_ms = [each.summary.duration_ms for each in latest[-_ROUNDS_TO_TIME:]]
    minutes = round(median(times_ms) / 60_000) if times_ms else _FIRST_ROUND_MINUTES
    why = "It puts all that to use, and shows what to train tomorrow."
    if habit:
        why = f"Put it to use. Think of one thing: {habit.label}."
    return WorkoutStep(
        StepKind.ROUND, "One round", why, min(max(minutes, 2), 6), habit and habit.value
    )


def _why_seeing(seeing: Seeing, rung: Rung, rules: Rules) -> str:
    focus = seeing.patterns[seeing.focus]
    target = seconds(focus.target_ms)
    if not (focus.costs_live or any(each.answers for each in seeing.patterns.values())):
        return "Seeing plays wins even more than choosing well. First, time yourself."
    if focus.costs_live:
        return f"Seeing it late, or not at all, costs you {_a_round(focus.points, rules)}."
    if not focus.answers:
        return "This pattern is new, so first, time yourself."
    if focus.drilled_ms and round(focus.drilled_ms, -2) > focus.target_ms:
        return f"You take {seconds(focus.drilled_ms)}, and rung {rung.number} asks for {target}."
    if focus.miss_rate >= _OFTEN_MISSED:
        return f"You are missing about {round(10 * focus.miss_rate)} in 10 of these."
    if not focus.is_met:
        return f"A few more answers will show if you are under its target of {target}."
    return f"You are under its target of {target}, and a minute keeps it so."


def _cost(account: Account, habit: Theme) -> float:
    return account.skills[habit].points / account.rounds


def _a_round(points: float, rules: Rules) -> str:
    """Under first-out a round is the whole game."""
    loss = points * point(rules)
    return worth(rules, loss) if rules.first_out else f"{amount(rules, loss)} a round"
