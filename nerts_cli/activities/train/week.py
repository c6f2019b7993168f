"""The weekly summary: the last real evening, and any clear change in pace or habits."""

from collections.abc import Container, Iterator, Sequence
from datetime import timedelta
from statistics import median

from nerts_cli.activities.people.words import how_it_went
from nerts_cli.activities.train.round import rules_of
from nerts_cli.coach.review.focus import HABIT_ROUNDS
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import seconds
from nerts_cli.people.evenings import Evenings
from nerts_cli.people.names import key_of
from nerts_cli.store.progress import past_workouts, streak_days
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.store.sheets import load_sheets
from nerts_cli.training.lookback import RECENT_ROUNDS, WEEK
from nerts_cli.training.stats import WINDOW_ROUNDS, PlayedRound, in_order, recent_losses
from nerts_cli.training.workout.planning import a_round
from nerts_cli.training.workout.steps import Workout, resting
from nerts_cli.ui.activity import Context

_CHANGED = 0.1  # of the pace: five rounds seldom move it so far by luck


def week_in_words(context: Context, workout: Workout) -> list[str]:
    """The sentences of the weekly summary.

    There are none except in the first workout of each week, counted from the day when the player
    began.
    """
    store, today = context.store, workout.planned.date()
    past = past_workouts(store, today - timedelta(1))
    done = [each.planned for each in past if each.is_begun]
    begun = min(streak_days(store), default=today)
    if not done or (done[0].date() - begun).days // WEEK >= (today - begun).days // WEEK:
        return []
    then = next((each for each in done if (today - each.date()).days >= WEEK), done[-1])
    played = in_order(latest_rounds(store, WINDOW_ROUNDS))
    earlier = played[: max(HABIT_ROUNDS, sum(each.summary.ended < then for each in played))]
    said = [_last_evening(Evenings(load_sheets(store)), workout)]
    if len(earlier) < len(played):
        rested = resting([workout, *past])
        said += [*_pace(earlier, played), *_habits(earlier, played, rested, rules_of(context))]
    return said


def _last_evening(evenings: Evenings, workout: Workout) -> str:
    """Says how the last real evening went against the goal's rival, or else the last one played."""
    goals = (key_of(step.goal.rival) for step in workout.steps if step.goal)
    if not (key := next((key for key in (*goals, *evenings.names) if evenings.against[key]), "")):
        return "Keep score at your real table with `nerts score`, and you will race them here."
    day, _, tally = evenings.against[key][-1]
    return f"At the table on {day.day} {day:%B}, {how_it_went(evenings.names[key], tally)}."


def _pace(earlier: Sequence[PlayedRound], played: Sequence[PlayedRound]) -> Iterator[str]:
    """Yields a sentence if the pace has changed. Only a live round measures it."""
    was, now = ([s.player_pace_ms for s, _ in each if s.live] for each in (earlier, played))
    if was and len(now) > len(was):
        was_ms, now_ms = median(was[-RECENT_ROUNDS:]), median(now[-RECENT_ROUNDS:])
        if abs(now_ms - was_ms) >= max(_CHANGED * was_ms, 100):
            yield f"A typed move takes you {seconds(now_ms)}. A week ago it took {seconds(was_ms)}."


def _habits(
    earlier: Sequence[PlayedRound],
    played: Sequence[PlayedRound],
    rested: Container[str],
    rules: Rules,
) -> Iterator[str]:
    was, now = recent_losses(earlier), recent_losses(played)
    if mended := next((theme for theme in was.habits() if not now.shown[theme]), None):
        yield f"Mended: {mended.label}, with no mistake in your last {now.rounds} rounds."
    if worst := next((theme for theme in now.habits() if theme not in rested), None):
        yield f"Next, work on {worst.label}: it costs you {a_round(now.cost_of(worst), rules)}."
