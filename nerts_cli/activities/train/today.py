"""Today's workout: planned from the player's history when first asked for, and then kept."""

from nerts_cli.activities.progress import load_seeing
from nerts_cli.activities.puzzle.drill import fresh_puzzles
from nerts_cli.activities.puzzle.mistakes import coming_back
from nerts_cli.activities.review.rounds import review_latest
from nerts_cli.activities.train.round import PlannedRound, rules_of
from nerts_cli.store import progress
from nerts_cli.store.games import game_with_seed
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.training.puzzles import daily
from nerts_cli.training.rating import theme_ratings
from nerts_cli.training.seeing.progress import SeeingProgress
from nerts_cli.training.stats import ADVICE_ROUNDS, in_order, recent_losses
from nerts_cli.training.workout import gains, planning
from nerts_cli.training.workout.practice import choose_puzzles
from nerts_cli.training.workout.steps import StepKind, Workout, WorkoutStep, resting
from nerts_cli.training.workout.timing import StepTimes
from nerts_cli.ui.activity import Context

_LATEST_PUZZLES = 15  # whose misses bring their themes back
_FIRST_PACE_MS = 7000  # of a player who has not been timed


def todays_workout(context: Context) -> Workout:
    if stored := progress.load_workout(context.store, context.now().date()):
        return stored
    review_latest(context)
    return plan_today(context, progress.is_newcomer(context.store))


def with_round_settled(context: Context, workout: Workout, has_screen: bool) -> Workout:
    """Updates the workout's round from the score sheets and the settings, until it is dealt."""
    step = workout.step(StepKind.ROUND)
    if not step or step.done or game_with_seed(context.store, workout.seed):
        return workout
    return workout.with_step(PlannedRound(context, workout, has_screen).settled(step))


def plan_today(context: Context, newcomer: bool) -> Workout:
    """Plans today's workout and saves it. A newcomer's has only the lessons."""
    store, now = context.store, context.now()
    seeing = load_seeing(store, now)
    workout = Workout(
        planned=now,
        steps=(planning.LESSONS,) if newcomer else _steps(context, seeing),
        seed=context.random.randrange(10**9),
        rating=progress.current_rating(store),
        times_ms={p.value: s.drilled_ms for p, s in seeing.patterns.items() if s.drilled_ms},
    )
    progress.save_workout(store, workout)
    return progress.load_workout(store, now.date()) or workout


def as_json(workout: Workout, has_clock: bool) -> dict[str, object]:
    keys = ("kind", "focus", "why", "minutes", "done")
    more = {StepKind.ROUND: ("cards", "rules")}
    steps = [
        {key: getattr(step, key) for key in (*keys, *more.get(step.kind, ()))}
        for step in workout.offered(has_clock)
    ]
    return {"date": workout.planned.date().isoformat(), "steps": steps}


def gains_of(context: Context, workout: Workout, of_round: bool = True) -> list[gains.Gain]:
    """The rows of the closing summary. `of_round` says whether to include the round's figures."""
    store = context.store
    names = [name for s in workout.steps for name in s.items]
    outcomes = progress.outcomes_since(store, names, workout.planned)
    found = [*gains.in_goal(workout), *gains.in_seeing(workout, load_seeing(store, context.now()))]
    found += gains.in_puzzles(workout, progress.current_rating(store), outcomes)
    game = game_with_seed(store, workout.seed)
    for rounds in latest_rounds(store, ADVICE_ROUNDS) if of_round else ():
        for place, played in enumerate(rounds.played):
            if (played.summary.game, played.summary.round) == (game, 1):
                found += gains.in_round(played, rounds.played[:place])
    return found


def _steps(context: Context, seeing: SeeingProgress) -> tuple[WorkoutStep, ...]:
    store, rules, today = context.store, rules_of(context), context.now().date()
    past, rating = progress.past_workouts(store, today), progress.current_rating(store)
    played = in_order(latest_rounds(store, ADVICE_ROUNDS))
    paces_ms = [summary.player_pace_ms for summary, _ in played if summary.live]
    times = StepTimes.of(past, paces_ms[-1] if paces_ms else _FIRST_PACE_MS)
    losses, rested = recent_losses(played), resting(past)
    skills = theme_ratings(progress.rating_history(store, _LATEST_PUZZLES))
    focus = planning.find_focus(losses, skills, rested, rules)
    theme = focus.theme if focus else None
    again = planning.lesson_step(theme, losses, past, times)
    some = (
        planning.seeing_step(seeing, times),
        planning.daily_step(daily(today), rating, times.dailies(bool(again)), times),
        again,
        planning.round_step(theme, times),
        planning.review_step(times),
    )
    steps = [step for step in some if step]
    puzzles = choose_puzzles(
        coming_back(context), fresh_puzzles(context), theme, rested, rating, rules
    )
    # A habit such as calling late has no puzzles but the player's own, which may have run out.
    drilled = focus if any(theme in puzzle.themes for puzzle in puzzles) else None
    return *steps, planning.practice_step([puzzle.id for puzzle in puzzles], drilled, steps)
