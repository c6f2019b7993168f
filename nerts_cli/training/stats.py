"""The figures of the player's progress: recent rounds by kind, puzzles, seeing and the ladder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from nerts_cli.coach.patterns import Pattern
from nerts_cli.coach.review.focus import HABIT_ROUNDS, Losses, total_losses
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.rules import Rules
from nerts_cli.match.ladder import Rung
from nerts_cli.match.levels import CUSTOM
from nerts_cli.match.summary import RoundSummary
from nerts_cli.training.days import Streak
from nerts_cli.training.lookback import RECENT_ROUNDS
from nerts_cli.training.next_practice import (
    SEEING_COMMAND,
    NextPractice,
    avoidable_losses,
    drill_command,
    practice_for,
)
from nerts_cli.training.rating import Rated, ThemeRating, theme_ratings
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.progress import ENOUGH, SeeingProgress

WINDOW_ROUNDS = 100  # of each kind
WINDOW_ATTEMPTS = 200
ADVICE_ROUNDS = 20
SOLITAIRE, STAND_INS = "solitaire", "stand-ins"
_LEAST_THEME_ATTEMPTS = 3
_FIRST_OUT = "first-out"


class RoundKind(StrEnum):
    LIVE = "live"
    TURNS = "turn-based"
    ASSISTED = "assisted"


class PlayedRound(NamedTuple):
    """A finished round, with its review if it has one."""

    summary: RoundSummary
    review: Review | None  # without its findings


class LevelResults(NamedTuple):
    """How the rounds at one level went."""

    level: str
    paces_ms: tuple[int | None, int | None]  # the rivals', first and last: `auto` moves it
    rounds: int
    won: int | None  # none without rivals
    lead: float  # a round, in standard scoring; without rivals, the score

    @staticmethod
    def of(level: str, played: Sequence[RoundSummary]) -> "LevelResults":
        won = None if level == SOLITAIRE else sum(each.won for each in played)
        lead = fmean(each.card_margin for each in played)
        return LevelResults(level, (played[0].pace_ms, played[-1].pace_ms), len(played), won, lead)


@dataclass(frozen=True)
class Rounds:
    """The latest finished rounds of one kind at one table, oldest first. There is at least one."""

    kind: RoundKind
    played: Sequence[PlayedRound]

    @property
    def table(self) -> str:
        return self.played[0].summary.table

    @property
    def reviews(self) -> list[Review]:
        return [each.review for each in self.played if each.review]

    def by_level(self) -> dict[str, list[RoundSummary]]:
        levels: dict[str, list[RoundSummary]] = {}
        for summary, _ in self.played:
            level = STAND_INS if summary.company and summary.level == CUSTOM else summary.level
            levels.setdefault(level if summary.players > 1 else SOLITAIRE, []).append(summary)
        return levels

    def results(self) -> list[LevelResults]:
        return [LevelResults.of(level, played) for level, played in self.by_level().items()]

    def paces_s(self) -> list[float]:
        """The player's seconds a move in each live round. No other kind measures the pace."""
        return [summary.player_pace_ms / 1000 for summary, _ in self.played if summary.live]

    def unreviewed_game(self) -> int | None:
        """The number of the latest game that has a round with no review."""
        return next((s.game for s, review in reversed(self.played) if not review), None)


class DeckPace(NamedTuple):
    """The player's pace with real cards, in seconds a move.

    `before` and `lately` are None until there are enough rounds to go on.
    """

    rounds: Sequence[float]  # what each alone would say, the oldest first
    before: float | None
    lately: float | None


@dataclass(frozen=True)
class Stats:
    """Everything that `nerts stats` reports on."""

    today: date
    own_rules: Rules  # those of the player's settings
    rounds: Sequence[Rounds]
    attempts: Sequence[Rated]  # the latest that moved the rating, oldest first
    days: frozenset[date]  # whose daily puzzles were solved on the day
    streak: Streak
    mistakes_ready: bool
    seeing: SeeingProgress
    past_week: Sequence[SeeingProgress]  # as it stood a day ago, two days ago, and so on
    rungs_won: int
    next_rung: Rung
    deck: DeckPace

    @property
    def rules(self) -> Rules:
        """The rules to report in: the player's own, but first-out if most recent rounds were.

        First-out has no points, so it changes the unit.
        """
        scorings = [each.summary.scoring for each in in_order(self.rounds)[-ADVICE_ROUNDS:]]
        mostly = 2 * scorings.count(_FIRST_OUT) > len(scorings)
        return replace(self.own_rules, scoring=_FIRST_OUT) if mostly else self.own_rules

    @property
    def losses(self) -> Losses:
        """What speed and mistakes have cost the player in the latest reviewed rounds."""
        return recent_losses(in_order(self.rounds))

    @property
    def is_empty(self) -> bool:
        drilled = any(each.sightings for each in self.seeing.patterns.values())
        return not (self.rounds or self.attempts or self.days or drilled or self.deck.rounds)

    def earlier_ms(self, pattern: Pattern) -> int | None:
        """A pattern's time in the drills a week ago, or on the first day since that it had one."""
        days = (day.patterns[pattern] for day in reversed(self.past_week))
        return next((d.drilled_ms for d in days if d.drilled_ms and d.answers >= ENOUGH), None)

    def puzzle_themes(self) -> dict[Theme, ThemeRating]:
        """The ratings of the themes that were tried often enough to tell, the weakest first."""
        tried = theme_ratings(self.attempts).items()
        return {theme: rated for theme, rated in tried if rated.tried >= _LEAST_THEME_ATTEMPTS}

    def practise_next(self) -> NextPractice:
        rounds, losses = in_order(self.rounds), self.losses
        if rounds and not losses.rounds:
            why = "A review finds what cost you most, and fills in the judgement here."
            return NextPractice("your own game", why, f"nerts review {rounds[-1].summary.game}")
        if found := practice_for(losses, self.mistakes_ready):
            if found.command == SEEING_COMMAND:
                return found._replace(command=f"nerts puzzle {drill_for(self.seeing.focus).name}")
            return found
        for theme, rated in self.puzzle_themes().items():
            if rated.rating < self.attempts[-1].after:
                return NextPractice(theme.label, theme.lesson, drill_command(theme))
        if losses.rounds >= HABIT_ROUNDS:
            why = "Your reviews show no costly habit, so test it where every second counts."
            return NextPractice("racing quicker rivals", why, "nerts play")
        return NextPractice("a whole round", "A few rounds show what costs you most.", "nerts play")


def recent_losses(played: Sequence[PlayedRound]) -> Losses:
    """Adds up the losses of the last few reviewed rounds among these, of whatever kind."""
    reviewed = [(review, summary) for summary, review in played if review]
    return total_losses(avoidable_losses(*each) for each in reviewed[-RECENT_ROUNDS:])


def in_order(kinds: Sequence[Rounds]) -> list[PlayedRound]:
    """Merges the rounds of all kinds, the oldest first."""
    played = (each for rounds in kinds for each in rounds.played)
    return sorted(played, key=lambda each: each.summary.ended)
