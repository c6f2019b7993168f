"""The review of one person's round."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.coach.patterns import Sighting
from nerts_cli.coach.review.findings import Finding, Skill, judge
from nerts_cli.coach.review.luck import measure_luck
from nerts_cli.coach.review.moments import EVENTS_A_SLICE, moments_of, seen_tables, times_seated_of
from nerts_cli.coach.review.sightings import sightings_in
from nerts_cli.coach.review.speed import Speed, measure_speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Thinking, point
from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import Rules
from nerts_cli.match.record import RoundRecord

# Raise it when reviews come out differently, and the stored ones are worked out again.
REVIEW_VERSION = 6
# For measuring. The hints that a review asks for spend what they always do.
PLAYOUTS = 30_000 if COMPILED else 1200
_JUDGEMENT_SHARE = 0.85
_SPEED_SHARE = 0.12
LUCK_PLAYOUTS = 900  # with either engine, since fewer would only be noise


@dataclass(frozen=True)
class Review:
    """What one round cost the player, in judgement, speed and luck.

    Losses are in the unit of the rules, except where a name says `points`.
    """

    rules: Rules
    findings: tuple[Finding, ...]  # the costliest first
    skills: dict[Theme, Skill]
    spaces_made: int
    spaces_due: int
    speed: Speed
    luck: float | None  # none for an unfinished round, whose cards must stay hidden
    sightings: tuple[Sighting, ...] = ()

    @property
    def overlooked(self) -> list[Sighting]:
        return [each for each in self.sightings if not each.seen]

    @property
    def overlooked_loss(self) -> float:
        """The part of `loss` that came from overlooked plays."""
        points = sum(each.points for each in self.overlooked)
        return min(max(points, 0.0) * point(self.rules), self.loss)

    @property
    def judgement(self) -> Skill:
        return sum(self.skills.values(), Skill())

    @property
    def loss(self) -> float:
        """The loss to judgement, for display: never less than the findings shown beside it."""
        return max(self._measured_loss, sum(finding.gap.loss for finding in self.findings))

    @property
    def loss_per_decision(self) -> float:
        return self._measured_loss / max(self.judgement.decisions, 1)

    @property
    def _measured_loss(self) -> float:
        """The sum of the losses, but not below zero, where only noise could take it."""
        return max(self.judgement.points, 0.0) * point(self.rules)


def review_round(
    played: RoundRecord, seat: int, totals: Sequence[int] = (), playouts: int = PLAYOUTS
) -> Thinking[Review]:
    """Reviews one seat's round. The same record always gets the same review.

    `totals` are the game's scores before the round.
    """
    seen = yield from seen_tables(played, seat, totals)
    moments, times_seated = moments_of(played, seat, seen), times_seated_of(played, seat, seen)
    judged = yield from judge(moments, round(_JUDGEMENT_SHARE * playouts))
    speed = yield from measure_speed(played, seat, times_seated, round(_SPEED_SHARE * playouts))
    is_over = yield from _ends(played)
    luck = (yield from measure_luck(played.deal, seat, LUCK_PLAYOUTS)) if is_over else None
    spaces = (judged.spaces_made, judged.spaces_due)
    sightings = yield from sightings_in(times_seated, judged.measured, played.live)
    rules = played.deal.rules
    return Review(rules, judged.findings, judged.skills, *spaces, speed, luck, sightings)


def _ends(played: RoundRecord) -> Thinking[bool]:
    table = played.opening_table()
    for place, _ in enumerate(played.replay(table)):
        if place % EVENTS_A_SLICE == 0:
            yield
    return table.over
