"""Today's workout: planned from the player's history when first asked for, and then kept."""

from nerts_cli.app.activity import Context
from nerts_cli.app.figures import current_streak, load_seeing
from nerts_cli.app.review.rounds import review_latest
from nerts_cli.coach.themes import Theme
from nerts_cli.store import progress
from nerts_cli.store.games import game_with_seed
from nerts_cli.store.ladder import next_rung
from nerts_cli.store.reviews.mistakes import load_mistake
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.store.reviews.waiting import waiting_mistakes
from nerts_cli.training.drill import choose
from nerts_cli.training.puzzles import coming, shipped
from nerts_cli.training.seeing.standing import Seeing
from nerts_cli.training.stats import ADVICE_ROUNDS, in_order, recent_account
from nerts_cli.training.workout import gains, planning
from nerts_cli.training.workout.steps import PUZZLES, StepKind, Workout, WorkoutStep

_CANDIDATES = 20  # of each kind of waiting puzzle


def todays_workout(context: Context) -> Workout:
    if stored := progress.load_workout(context.store, context.now().date()):
        return stored
    review_latest(context)
    return plan_today(context, progress.is_newcomer(context.store))


def plan_today(context: Context, newcomer: bool) -> Workout:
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
    steps = [{key: getattr(step, key) for key in keys} for step in workout.offered(has_clock)]
    return {"date": workout.planned.date().isoformat(), "steps": steps}


def gains_of(context: Context, workout: Workout) -> list[gains.Gain]:
    store = context.store
    names = [name for s in workout.steps if s.kind is StepKind.MISTAKES for name in s.items]
    repeats = progress.outcomes_since(store, names, workout.planned)
    found = gains.in_seeing(workout, load_seeing(store, context.now()))
    found += gains.in_puzzles(workout, progress.current_rating(store), repeats)
    game = game_with_seed(store, workout.seed)
    for rounds in latest_rounds(store, ADVICE_ROUNDS):
        for place, played in enumerate(rounds.played):
            if (played.summary.game, played.summary.round) == (game, 1):
                found += gains.in_round(played, rounds.played[:place])
    return found


def _steps(context: Context, seeing: Seeing) -> tuple[WorkoutStep, ...]:
    store, rules = context.store, context.settings.rules
    rounds = latest_rounds(store, ADVICE_ROUNDS)
    account = recent_account(rounds)
    habit, waiting = planning.costliest_habit(account), _waiting(context)
    names = planning.choose_puzzles(waiting, habit, _fresh(context, habit))
    # A habit such as calling late has no puzzles but the player's own.
    is_drilled = any(name not in waiting or habit in waiting[name] for name in names)
    mistakes = planning.mistakes_step(names, account, habit if is_drilled else None, rules)
    return (
        planning.seeing_step(seeing, next_rung(store), rules),
        planning.daily_step(current_streak(store, context.now()).current),
        *([mistakes] if names else []),
        planning.round_step(habit, in_order(rounds)),
        planning.REVIEW,
    )


def _waiting(context: Context) -> dict[str, tuple[Theme, ...]]:
    """The themes of each: those that are due, the longest overdue first; then new mistakes."""
    store, now, catalogue = context.store, context.now(), shipped()
    due = [name for name in progress.due_puzzles(store, now) if name not in coming(now.date())]
    themes = {}
    for name in (*due[:_CANDIDATES], *waiting_mistakes(store, now).new[:_CANDIDATES]):
        if puzzle := catalogue.entries.get(name) or load_mistake(store, name):
            themes[name] = puzzle.themes
    drilled = {entry.id for entry in catalogue.select()}
    return {n: each for n, each in themes.items() if n in drilled or n not in catalogue.entries}


def _fresh(context: Context, habit: Theme | None) -> list[str]:
    """New puzzles on the habit, near the player's rating."""
    store, names = context.store, list[str]()
    off_limits = coming(context.now().date()) | progress.seen_puzzles(store)
    entries = shipped().select(theme=habit, without=off_limits) if habit else []
    rating = progress.current_rating(store)
    while (left := [e for e in entries if e.id not in names]) and len(names) < PUZZLES:
        names.append(choose(left, rating, {}, context.random).id)
    return names
