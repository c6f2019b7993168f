"""Measures a round's suspects, and adds up the mistakes and the points lost to each theme."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot

from nerts_cli.coach.plans import Plan, plan_of
from nerts_cli.coach.review.differences import PAUSES, Difference, chance_in, difference_of
from nerts_cli.coach.review.hints import Hints
from nerts_cli.coach.review.moments import Moment
from nerts_cli.coach.review.suspects import Suspect, suspects_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, Thinking, point
from nerts_cli.engine.view import View

# A mistake costs more than this many points, and is this many standard errors above zero.
MISTAKE_POINTS = 0.5
SURE_ERRORS = 3.0
_SCREENING_SHARE = 0.012  # of the playouts, for a first look at one move


@dataclass(frozen=True)
class Finding:
    """One of the player's moves, with the hint's better plan and the measured loss between them."""

    event: int  # the move's place in `RoundRecord.events`
    time_ms: int
    view: View
    played: Plan  # its `left_alone` is a chance that was left open
    better: Plan  # the hint on `view`
    theme: Theme
    gap: Gap
    passed: int  # the player's moves for which the better plan stood open
    for_ms: int  # how long `played` keeps off its `left_alone`

    @property
    def points(self) -> float:
        """The loss in points, whatever the unit of the rules."""
        return self.gap.loss / point(self.view.rules)

    @property
    def is_mistake(self) -> bool:
        return self.gap.is_clear(MISTAKE_POINTS * point(self.view.rules), SURE_ERRORS)

    @cached_property
    def difference(self) -> Difference | None:
        """How the move differs from the hint.

        None only if an earlier `REVIEW_VERSION` stored the finding.
        """
        return difference_of(Situation.of(self.view), self.played.moves[0], self.better)


@dataclass(frozen=True)
class Skill:
    """The player's results on one theme. Losses too small to be mistakes count here too."""

    decisions: int = 0
    mistakes: int = 0
    points: float = 0.0  # lost
    error: float = 0.0  # of `points`, over other deals: one large loss says little about a habit

    def __add__(self, other: "Skill") -> "Skill":
        return Skill(
            self.decisions + other.decisions,
            self.mistakes + other.mistakes,
            self.points + other.points,
            hypot(self.error, other.error),
        )


@dataclass(frozen=True)
class JudgedRound:
    """The judgement part of a review: the mistakes, and the results on each theme."""

    findings: tuple[Finding, ...]  # the mistakes, the costliest first
    skills: dict[Theme, Skill]
    spaces_made: int  # Nerts cards that the player made a space for in good time
    spaces_due: int  # those, plus the ones that a space should have been made for
    measured: Sequence[Finding]  # every finding, however little it cost


def finding_of(suspect: Suspect, gap: Gap) -> Finding:
    moment = suspect.moment
    where = (moment.event, moment.time_ms, moment.view)
    plans = (suspect.played, suspect.better)
    return Finding(*where, *plans, suspect.theme, gap, suspect.passed, suspect.for_ms)


def judge(moments: Sequence[Moment], playouts: int) -> Thinking[JudgedRound]:
    """Finds the suspects among `moments`, measures each, and adds up the findings."""
    hints, counted = Hints(), []
    suspects = yield from suspects_of(moments, hints, round(_SCREENING_SHARE * playouts))
    for suspect in suspects:
        finding = finding_of(suspect, (yield from suspect.cost(playouts // len(suspects))))
        # If a hint may have given the move, only a mistake is worth the playouts to check that.
        if suspect.possible_hints and (
            not finding.is_mistake or (yield from hints.any_gave(suspect.possible_hints))
        ):
            continue
        counted.append(finding)
    return _add_up(moments, counted)


def _add_up(moments: Sequence[Moment], measured: Sequence[Finding]) -> JudgedRound:
    skills: dict[Theme, Skill] = {}
    for moment in _sound_decisions(moments, measured):
        theme = _tested(moment)
        skills[theme] = skills.get(theme, Skill()) + Skill(1)
    for each in measured:
        skill = Skill(1, int(each.is_mistake), each.points, abs(each.points))
        skills[each.theme] = skills.get(each.theme, Skill()) + skill
    findings = sorted((each for each in measured if each.is_mistake), key=lambda f: -f.gap.loss)
    made = {moment.view.me.nerts_top for moment in moments if _makes_space(moment)}
    missed = {each.view.me.nerts_top for each in findings if _missed_space(each)}
    return JudgedRound(tuple(findings), skills, len(made - missed), len(made | missed), measured)


def _sound_decisions(moments: Sequence[Moment], measured: Sequence[Finding]) -> Iterator[Moment]:
    """The moments at which the player had a choice and no finding.

    A chance is one decision, however many turns passed it over.
    """
    spans = {finding.event: finding.passed for finding in measured}
    until = 0
    for step, moment in enumerate(moments):
        until = max(until, step + spans.get(moment.event, 0))
        passing = moment.event in spans or (step < until and moment.move in PAUSES)
        if not passing and [plan.moves[0] for plan in moment.here.plans] != [moment.move]:
            yield moment


def _makes_space(moment: Moment) -> bool:
    return any(p.makes_space_for_nerts and p.moves[0] == moment.move for p in moment.here.plans)


def _missed_space(finding: Finding) -> bool:
    return finding.better.makes_space_for_nerts and bool(
        finding.difference and finding.difference.missed
    )


def _tested(moment: Moment) -> Theme:
    """The theme that a sound move shows the player to know."""
    played = moment.here.whole_plan(plan_of(moment.view, [moment.move]))
    if played.steps and played.steps[0].source is Source.NERTS and played.steps[0].fills_space:
        return Theme.SAVE_SPACE
    chance = chance_in(moment.here, played)
    return chance.theme if chance else Theme.TURN
