"""The player's progress in training. Import every name from here.

- `attempts`: each go at a puzzle, the rating that the first ones move, and what comes back
- `milestones`: the days of the streak, the place in each lesson, and the scores of rushes
- `workouts`: each day's plan
"""

from nerts_cli.store.progress.attempts import (
    current_rating,
    day_outcomes,
    missed_puzzles,
    outcomes_since,
    rating_history,
    save_attempt,
    save_waiting,
    seen_puzzles,
    waiting_puzzle,
)
from nerts_cli.store.progress.milestones import (
    Bookmark,
    bookmarks,
    rush_best,
    save_bookmark,
    save_day,
    save_rush,
    streak_days,
)
from nerts_cli.store.progress.workouts import (
    has_trained,
    is_newcomer,
    load_workout,
    past_workouts,
    save_workout,
)

__all__ = [
    "Bookmark",
    "bookmarks",
    "current_rating",
    "day_outcomes",
    "has_trained",
    "is_newcomer",
    "load_workout",
    "missed_puzzles",
    "outcomes_since",
    "past_workouts",
    "rating_history",
    "rush_best",
    "save_attempt",
    "save_bookmark",
    "save_day",
    "save_rush",
    "save_waiting",
    "save_workout",
    "seen_puzzles",
    "streak_days",
    "waiting_puzzle",
]
