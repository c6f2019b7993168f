"""The player's own clear mistakes as puzzles, and how they steer the drill."""

from dataclasses import dataclass
from hashlib import sha256

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import Account
from nerts_cli.coach.themes import Theme
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import format_position
from nerts_cli.training.puzzles.kinds import Choice, Judgement, Stakes
from nerts_cli.training.rating import FIRST_RATING

ID_PREFIX = "mine-"
# A smaller loss than this many points is too fine a call to have one right answer.
CLEAR_POINTS = 1.0
# Each point that a habit costs in a round adds its theme's usual odds again, up to this many.
_MOST_EXTRA_ODDS = 4.0


@dataclass(frozen=True, kw_only=True)
class Mistake(Judgement):
    """Which is better: what the player did, or what the review found?"""

    finding: Finding


def puzzle_id(finding: Finding) -> str | None:
    """None unless it is a clear mistake. The same mistake keeps its id when reviewed again."""
    if finding.points < CLEAR_POINTS:
        return None
    view = finding.view.out_of_game()
    text = format_position(view) + ",".join(format_plan(finding.better.moves, view))
    return f"{ID_PREFIX}{sha256(text.encode()).hexdigest()[:8]}"


def as_puzzle(name: str, finding: Finding) -> Mistake:
    better = _choice(finding.better, 0.0, 0.0)
    played = _choice(finding.played, finding.gap.loss, finding.gap.error)
    return Mistake(
        id=name,
        themes=(finding.theme,),
        rating=FIRST_RATING,  # it moves no rating
        view=finding.view,
        choices=(better, played) if sum(name.encode()) % 2 else (played, better),
        left_alone_ms=finding.for_ms,
        stakes=Stakes(),
        finding=finding,
    )


def drill_odds(account: Account) -> dict[Theme, float]:
    """How many times as often to serve each theme in which the player makes mistakes."""
    return {
        theme: 1 + min(max(account.skills[theme].points, 0) / account.rounds, _MOST_EXTRA_ODDS)
        for theme in account.habits()
    }


def _choice(plan: Plan, loss: float, error: float) -> Choice:
    return Choice(plan.moves, loss, error, plan.emptying is not None, plan.left_alone)
