"""The player's progress: recent rounds, each kind apart; the puzzles; and any trend in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from math import hypot
from statistics import fmean, stdev
from typing import NamedTuple

from nerts_cli.coach.review.focus import Account, add_up
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.themes import Theme
from nerts_cli.match.summary import RoundSummary
from nerts_cli.training.advising import Practice, account_of, drill_command, practice_for
from nerts_cli.training.rating import Rated, ThemeRating, theme_ratings
from nerts_cli.training.streak import Streak

WINDOW_ROUNDS = 100  # of each kind
WINDOW_ATTEMPTS = 200
# What to practise follows the latest reviews, so that a mended habit soon stops being named.
ADVICE_ROUNDS = 20
SOLITAIRE = "solitaire"
_LEAST_THEME_ATTEMPTS = 3
# Fewer figures than this say too little about their own spread.
LEAST_SAMPLE = 5


class RoundKind(StrEnum):
    LIVE = "live"
    TURNS = "turn-based"
    ASSISTED = "assisted"


class Played(NamedTuple):
    summary: RoundSummary
    review: Review | None  # without its findings


@dataclass(frozen=True)
class Rounds:
    """The latest finished rounds of one kind at one table, oldest first. There is at least one."""

    kind: RoundKind
    played: Sequence[Played]

    @property
    def table(self) -> str:
        return self.played[0].summary.table

    @property
    def reviews(self) -> list[Review]:
        return [each.review for each in self.played if each.review]

    def account(self, last: int = WINDOW_ROUNDS) -> Account:
        reviewed = [(review, summary) for summary, review in self.played if review]
        return add_up(account_of(*each) for each in reviewed[-last:])

    def by_level(self) -> dict[str, list[RoundSummary]]:
        levels: dict[str, list[RoundSummary]] = {}
        for summary, _ in self.played:
            levels.setdefault(summary.level if summary.players > 1 else SOLITAIRE, []).append(
                summary
            )
        return levels

    def margins(self) -> list[float]:
        """In standard points, whatever the rules."""
        return [summary.card_margin for summary, _ in self.played if summary.players > 1]

    def paces_s(self) -> list[float]:
        """Only a live round measures the pace."""
        return [summary.player_pace_ms / 1000 for summary, _ in self.played if summary.live]

    def losses(self) -> list[float]:
        """Points lost for each real decision."""
        judged = (review.judgement for review in self.reviews)
        return [max(each.points, 0) / each.decisions for each in judged if each.decisions]

    def unreviewed_game(self) -> int | None:
        """The latest."""
        return next((s.game for s, review in reversed(self.played) if not review), None)


@dataclass(frozen=True)
class Stats:
    today: date
    rounds: Sequence[Rounds]
    attempts: Sequence[Rated]  # the latest that moved the rating, oldest first
    days: frozenset[date]  # whose daily puzzles were solved on the day
    streak: Streak
    mistakes_ready: bool

    @property
    def is_empty(self) -> bool:
        return not (self.rounds or self.attempts or self.days)

    def puzzle_themes(self) -> dict[Theme, ThemeRating]:
        """The weakest first, of those tried often enough to say."""
        tried = theme_ratings(self.attempts).items()
        return {theme: rated for theme, rated in tried if rated.tried >= _LEAST_THEME_ATTEMPTS}

    def practise_next(self) -> Practice:
        rounds = telling_rounds(self.rounds)
        if rounds and not rounds.reviews:
            why = "A review finds what cost you points, and fills in the judgement here."
            return Practice("your own game", why, f"nerts review {rounds.unreviewed_game()}")
        if rounds and (found := practice_for(rounds.account(ADVICE_ROUNDS), self.mistakes_ready)):
            return found
        for theme, rated in self.puzzle_themes().items():
            if rated.rating < self.attempts[-1].after:
                return Practice(theme.label, theme.lesson, drill_command(theme))
        if rounds:
            why = "Your reviews show no costly habit, so test it where every second counts."
            return Practice("racing quicker rivals", why, "nerts play")
        return Practice("a whole round", "One game shows what costs you points.", "nerts play")


def telling_rounds(kinds: Sequence[Rounds]) -> Rounds | None:
    """Those that say most about the player now: reviewed, then unassisted, then the latest."""
    return max(
        kinds,
        key=lambda r: (
            bool(r.reviews),
            r.kind is not RoundKind.ASSISTED,
            r.played[-1].summary.ended,
        ),
        default=None,
    )


class Estimate(NamedTuple):
    mean: float
    within: float | None  # half of the 95% interval; none for too small a sample


def estimate(figures: Sequence[float]) -> Estimate:
    size = len(figures)
    if size < LEAST_SAMPLE:
        return Estimate(fmean(figures), None)
    students_t = 1.96 + 2.4 / (size - 1) + 3.3 / (size - 1) ** 2  # good to 0.01
    return Estimate(fmean(figures), students_t * stdev(figures) / size**0.5)


def trend(figures: Sequence[float]) -> int | None:
    """1 if the later half is surely higher, -1 if surely lower, else 0; none for too few."""
    half = len(figures) // 2
    if half < LEAST_SAMPLE:
        return None
    earlier, later = estimate(figures[:half]), estimate(figures[half:])
    doubt = hypot(earlier.within or 0, later.within or 0)
    change = later.mean - earlier.mean
    return (change > doubt) - (change < -doubt)
