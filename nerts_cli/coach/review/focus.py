"""Several reviews added up, and the one thing that they say to work on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from nerts_cli.coach.review.findings import Skill
from nerts_cli.coach.review.rounds import Review
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point

SPEED: Final = "speed"
Focus: TypeAlias = Theme | Literal["speed"] | None

# A measured pace wanders by enough to cost or gain most of a point in a round.
_LEAST_SPEED_POINTS = 1.0
# A player within this share of the rivals' pace is keeping up, and has no lesson to draw from it.
_LEAST_GAP = 0.1
# Habits are ranked by their cost less this many standard errors, which halves a lone blunder.
_DISCOUNT_ERRORS = 0.5
HABIT_ROUNDS = 3  # a mistake is a habit once it has shown in this many rounds
# The guide's fine points are judged table by table, and gain nothing as habits.
_EXCEPTIONS = (Theme.HOLD_BACK, Theme.KEEP_LINK)


@dataclass(frozen=True)
class Losses:
    """Where the points went, over any number of rounds and whatever their rules."""

    rounds: int = 0
    skills: dict[Theme, Skill] = field(default_factory=dict)
    speed_points: float = 0.0  # lost
    spaces_made: int = 0
    spaces_due: int = 0
    shown: Counter[Theme] = field(default_factory=Counter)  # rounds with such a mistake

    @staticmethod
    def of(review: Review) -> "Losses":
        speed = review.speed
        gap = abs(speed.pace_ms / (speed.rivals_pace_ms or speed.pace_ms) - 1)
        speed_points = speed.cost.loss / point(review.rules) if gap >= _LEAST_GAP else 0.0
        shown = Counter(theme for theme, skill in review.skills.items() if skill.mistakes)
        return Losses(1, review.skills, speed_points, review.spaces_made, review.spaces_due, shown)

    @property
    def judgement(self) -> Skill:
        return sum(self.skills.values(), Skill())

    def cost_of(self, theme: Theme) -> float:
        """The points lost to `theme` in an average round."""
        return max(self.skills.get(theme, Skill()).points, 0) / max(self.rounds, 1)

    def habits(self, least_rounds: int = HABIT_ROUNDS) -> list[Theme]:
        """The themes of repeated mistakes, worst first. A repeated loss outranks one blunder."""
        sure = {
            theme: skill.points - _DISCOUNT_ERRORS * skill.error
            for theme, skill in self.skills.items()
            if self.shown[theme] >= least_rounds and theme not in _EXCEPTIONS
        }
        return sorted(sure, key=lambda theme: -sure[theme])

    def focus(self) -> Focus:
        """What to work on: speed if it cost more than judgement, else the worst habit if any."""
        if self.speed_points > max(_LEAST_SPEED_POINTS * self.rounds, self.judgement.points):
            return SPEED
        return next(iter(self.habits()), None)


def total_losses(losses: Iterable[Losses]) -> Losses:
    total = Losses()
    for each in losses:
        themes = total.skills | each.skills
        total = Losses(
            total.rounds + each.rounds,
            {t: total.skills.get(t, Skill()) + each.skills.get(t, Skill()) for t in themes},
            total.speed_points + each.speed_points,
            total.spaces_made + each.spaces_made,
            total.spaces_due + each.spaces_due,
            total.shown + each.shown,
        )
    return total
