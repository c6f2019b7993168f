"""The player's puzzle rating, on the puzzles' own Elo scale, and one for each theme."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from nerts_cli.coach.themes import Theme

FIRST_RATING = 1000
# The most that one attempt can move a rating: a lot at first, so that it soon finds its level.
_FIRST_STEP = 120
_LAST_STEP = 24
_ATTEMPTS_TO_HALVE_STEP = 8

_THEME_MEMORY = 40  # attempts
# A theme starts as if this many attempts had gone just as expected, so one miss is no weakness.
_THEME_PRIOR = 5
_POINTS_FOR_CERTAINTY = 700  # the slope of the Elo curve at even chances


class Rated(NamedTuple):
    """An attempt that moved the rating."""

    at: datetime
    puzzle_rating: int
    themes: tuple[Theme, ...]
    solved: bool
    before: int
    after: int


class ThemeRating(NamedTuple):
    """The player's rating in one theme, and how many of its puzzles they tried and solved."""

    rating: int
    tried: int
    solved: int


def expected_result(rating: int, puzzle_rating: int) -> float:
    """The chance that a player of `rating` solves the puzzle."""
    return 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))


def rating_after(rating: int, earlier_attempts: int, puzzle_rating: int, solved: bool) -> int:
    step = max(_LAST_STEP, _FIRST_STEP / (1 + earlier_attempts / _ATTEMPTS_TO_HALVE_STEP))
    change = round(step * (solved - expected_result(rating, puzzle_rating)))
    return rating + (max(change, 1) if solved else min(change, -1))


def theme_ratings(history: Sequence[Rated]) -> dict[Theme, ThemeRating]:
    """Rates the player in each theme tried, the weakest first.

    Each is the overall rating, moved by how far the theme's results beat the odds.
    """
    by_theme = defaultdict(list)
    for attempt in history:
        for theme in attempt.themes:
            by_theme[theme].append(attempt)
    found = {theme: _theme_rating(history[-1].after, tried) for theme, tried in by_theme.items()}
    return dict(sorted(found.items(), key=lambda item: item[1].rating))


def _theme_rating(rating: int, tried: list[Rated]) -> ThemeRating:
    recent = tried[-_THEME_MEMORY:]
    surprise = sum(
        each.solved - expected_result(each.before, each.puzzle_rating) for each in recent
    )
    lead = round(_POINTS_FOR_CERTAINTY * surprise / (len(recent) + _THEME_PRIOR))
    return ThemeRating(rating + lead, len(tried), sum(each.solved for each in tried))
