"""What has changed in a week: the pace, the habits, and the chance against the player's people."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from statistics import median

from nerts_cli.app.activity import Context
from nerts_cli.app.people.known import People, load_people
from nerts_cli.coach.review.focus import HABIT_ROUNDS
from nerts_cli.coach.weighing import point
from nerts_cli.coach.words.reviews import figure
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import listed, seconds
from nerts_cli.store.progress import past_workouts, streak_days
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.training.focus import ROUNDS, WEEK
from nerts_cli.training.stats import WINDOW_ROUNDS, Played, in_order, recent_account
from nerts_cli.training.workout.planning import a_round
from nerts_cli.training.workout.steps import Workout


def week_in_words(context: Context, workout: Workout) -> list[str]:
    """Only for the first workout in each week since the player began."""
    store, today = context.store, workout.planned.date()
    past = past_workouts(store, today - timedelta(1))
    done = [each.planned for each in past if each.is_begun]
    begun = min(streak_days(store), default=today)
    if not done or (done[0].date() - begun).days // WEEK >= (today - begun).days // WEEK:
        return []
    then = next((each for each in done if (today - each.date()).days >= WEEK), done[-1])
    played = in_order(latest_rounds(store, WINDOW_ROUNDS))
    earlier = played[: max(HABIT_ROUNDS, sum(each.summary.ended < then for each in played))]
    if len(earlier) >= len(played):
        return []
    # Only a live round measures the pace.
    was, now = ([s.player_pace_ms for s, _ in each if s.live] for each in (earlier, played))
    said, slowness = [], 1.0
    if was and len(now) > len(was):
        was_ms, now_ms = (round(median(paces_ms[-ROUNDS:]), -2) or 100 for paces_ms in (was, now))
        change = "as it did" if was_ms == now_ms else f"from {seconds(was_ms)}"
        said, slowness = [f"A move takes you {seconds(now_ms)}, {change}."], was_ms / now_ms
    said += _habits(earlier, played, context.settings.rules)
    return [*said, *_chances(load_people(store), slowness)]


def _habits(earlier: Sequence[Played], played: Sequence[Played], rules: Rules) -> Iterator[str]:
    was, now = recent_account(earlier), recent_account(played)
    if mended := next((theme for theme in was.habits() if not now.shown[theme]), None):
        yield f"Mended: {mended.label}, with no mistake in your last {now.rounds} rounds."
    if worst := next(iter(now.habits()), None):
        before = figure(rules, was.cost_of(worst) * point(rules))
        change = f"from {before}" if was.shown[worst] else "and it is new"
        cost = a_round(now.cost_of(worst), rules)
        yield f"Next, work on {worst.label}: it costs you {cost}, {change}."


def _chances(people: People, slowness: float) -> Iterator[str]:
    """A week's results are mostly luck, so the change that is told of is the pace's alone."""
    if not any(people):
        yield "Keep score at your real table with `nerts score`, and you will race them here."
    known = {person.name: person.versus for person in people if person.versus}
    if caught := [n for n, each in known.items() if each.chance_at(slowness) < 0.5 <= each.chance]:
        yield f"This week's pace puts you ahead of {listed(caught)}."
    strongest = min(known, key=lambda name: known[name].chance, default=None)
    if name := rival.name if (rival := people.next_to_catch()) else strongest:
        now, was = (f"{known[name].chance_at(each):.0%}" for each in (1, slowness))
        change = f" At last week's pace it would be {was}." if was != now else ""
        yield f"Your chance to finish a game ahead of {name} is {now}.{change}"
