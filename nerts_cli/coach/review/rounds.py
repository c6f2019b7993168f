"""The review of one round."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nerts_cli.coach.review.findings import Finding, Skill, judge
from nerts_cli.coach.review.grading import grade
from nerts_cli.coach.review.luck import measure_luck
from nerts_cli.coach.review.moments import moments_of, seen_tables
from nerts_cli.coach.review.questions import questions_of
from nerts_cli.coach.review.speed import Speed, measure_speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Thinking, point
from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import Rules
from nerts_cli.match.record import RoundRecord

T = TypeVar("T")

# Raise it when reviews come out differently, and the stored ones are worked out again.
METHOD = 1
PLAYOUTS = 54_000 if COMPILED else 1500
_SPEED_SHARE = 0.08
_LUCK_SHARE = 0.02
_ITEMS_A_SLICE = 16


@dataclass(frozen=True)
class Review:
    """Losses are in the unit of the rules, except where a name says `points`."""

    rules: Rules
    findings: tuple[Finding, ...]  # the costliest first
    skills: dict[Theme, Skill]
    spaces_made: int
    spaces_due: int
    speed: Speed
    luck: float | None  # none for an unfinished round, whose cards must stay hidden

    @property
    def judgement(self) -> Skill:
        return sum(self.skills.values(), Skill())

    @property
    def loss(self) -> float:
        """To judgement, for display: never less than the findings that are shown beside it."""
        return max(self._measured_loss, sum(finding.gap.loss for finding in self.findings))

    @property
    def loss_per_decision(self) -> float:
        return self._measured_loss / max(self.judgement.decisions, 1)

    @property
    def _measured_loss(self) -> float:
        """Noise can take the sum below zero, but not the truth."""
        return max(self.judgement.points, 0.0) * point(self.rules)


def review_round(
    played: RoundRecord, totals: Sequence[int] = (), playouts: int = PLAYOUTS
) -> Thinking[Review]:
    """`totals` are the game's scores before the round. The same record gets the same review."""
    for_speed, for_luck = round(_SPEED_SHARE * playouts), round(_LUCK_SHARE * playouts)
    tables = yield from _gather(seen_tables(played))
    moments = yield from _gather(moments_of(played, tables))
    questions = yield from _gather(questions_of(moments, totals))
    judged = judge(moments, (yield from grade(questions, playouts - for_speed - for_luck)))
    speed = yield from measure_speed(played, tables, for_speed)
    luck = (yield from measure_luck(played.deal, for_luck)) if played.latest_table().over else None
    spaces = (judged.spaces_made, judged.spaces_due)
    return Review(played.deal.rules, judged.findings, judged.skills, *spaces, speed, luck)


def _gather(items: Iterable[T]) -> Thinking[list[T]]:
    gathered = []
    for item in items:
        gathered.append(item)
        if len(gathered) % _ITEMS_A_SLICE == 0:
            yield
    return gathered
