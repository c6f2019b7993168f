"""From grades to what the player is told: clear mistakes, and the points lost to each theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import hypot

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.review.grading import Graded
from nerts_cli.coach.review.moments import PAUSES, Moment
from nerts_cli.coach.review.questions import chance_of, open_until
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, point
from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import CALL
from nerts_cli.engine.view import View

# A mistake costs more than this many points, and stands this many errors above nothing.
MISTAKE_POINTS = 0.5
SURE_ERRORS = 3.0


@dataclass(frozen=True)
class Finding:
    event: int  # the move's place in `RoundRecord.events`
    time_ms: int
    view: View
    played: Plan  # its `left_alone` is a chance that was left open
    better: Plan
    theme: Theme
    gap: Gap
    passed: int  # the player's moves for which the better plan stood open
    for_ms: int  # how long either plan keeps off its `left_alone`

    @property
    def points(self) -> float:
        """The loss in points, whatever the unit of the rules."""
        return self.gap.loss / point(self.view.rules)

    @property
    def only_filled_a_space(self) -> bool:
        """Where doing nothing was better, though the move buried nothing."""
        filled = bool(self.played.steps) and self.played.steps[0].fills_space
        return filled and self.theme is Theme.NO_BURY and not self.better.steps


@dataclass(frozen=True)
class Skill:
    """How one theme went. Losses too small to be findings count here too."""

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
class Judged:
    findings: tuple[Finding, ...]  # the costliest first
    skills: dict[Theme, Skill]
    spaces_made: int  # Nerts cards that the player made a space for in good time
    spaces_due: int  # and with them, those that a space should have been made for


def judge(moments: Sequence[Moment], grades: Sequence[Graded]) -> Judged:
    findings: list[Finding] = []
    skills: dict[Theme, Skill] = {}
    made = {moment.view.me.nerts_top for moment in moments if _makes_space(moment)}
    missed: set[Card] = set()
    for chance in _by_chance(moments, grades):
        worst = max(chance, key=lambda grade: (grade.better is not None, grade.gap.loss))
        gap = Gap(sum(g.gap.loss for g in chance), hypot(*(g.gap.error for g in chance)))
        question, theme = worst.question, _theme(worst)
        moment, unit = question.moment, point(question.moment.view.rules)
        is_mistake = False
        if worst.better and _put_off(moments, worst, worst.better):
            theme = Theme.ORDER  # the delay has its price, but the chance was not missed
        elif worst.better:
            is_mistake = gap.is_clear(MISTAKE_POINTS * unit, SURE_ERRORS)
            if worst.better.makes_space_for_nerts and gap.is_clear():
                missed.add(moment.view.me.nerts_top)
            if is_mistake:
                passed = _passed(moments, question.step, worst.better)
                where = (moment.event, moment.time_ms, moment.view)
                plans = (worst.played, worst.better)
                findings.append(Finding(*where, *plans, theme, gap, passed, question.for_ms))
        skill = Skill(1, int(is_mistake), gap.loss / unit, abs(gap.loss) / unit)
        skills[theme] = skills.get(theme, Skill()) + skill
    made -= {f.view.me.nerts_top for f in findings if f.theme is Theme.KEEP_PILES}
    findings.sort(key=lambda finding: -finding.gap.loss)
    return Judged(tuple(findings), skills, len(made - missed), len(made | missed))


def _by_chance(moments: Sequence[Moment], grades: Sequence[Graded]) -> Iterable[list[Graded]]:
    """One chance is one decision, however often it was passed over before it was taken."""
    chances: dict[object, list[Graded]] = {}
    for index, grade in enumerate(grades):
        chance = chance_of(grade.better or grade.played)
        key = (chance, open_until(moments, grade.question.step, chance)) if chance else index
        chances.setdefault(key, []).append(grade)
    return chances.values()


def _passed(moments: Sequence[Moment], step: int, better: Plan) -> int:
    if not chance_of(better):
        return 1
    until = open_until(moments, step, chance_of(better))
    return until - step + (moments[until].move != better.moves[0])


def _put_off(moments: Sequence[Moment], grade: Graded, better: Plan) -> bool:
    """Whether the player did make the better plan, after other plays or a single turn."""
    step, moment = grade.question.step, grade.question.moment
    until = open_until(moments, step, chance_of(better)) if chance_of(better) else step
    if moments[until].move != better.moves[0]:
        return False
    if sum(each.move in PAUSES for each in moments[step:until]) > 1:
        return False
    if grade.played.steps and better.steps:
        return Situation(moment.view, moment.plans).survives(better, grade.played)
    return all(each.source is not Source.WASTE for each in better.steps)


def _makes_space(moment: Moment) -> bool:
    return any(p.makes_space_for_nerts and p.moves[0] == moment.move for p in moment.plans)


def _theme(grade: Graded) -> Theme:
    """The lesson that the decision tests: mostly the better plan's, but some faults have theirs."""
    moment, played, better = grade.question.moment, grade.played, grade.better
    here = Situation(moment.view, moment.plans)
    if better is None:
        theme = here.theme(here.in_full(played))
        used_space = theme is Theme.NERTS_FIRST and played.steps[0].fills_space
        return Theme.SAVE_SPACE if used_space else theme
    if not played.steps:
        return Theme.CALL if played.moves[0] == CALL else here.theme(better)
    first = played.steps[0]
    not_nerts = first.source is not Source.NERTS
    keeps_space = better.plays_nerts and not any(step.fills_space for step in better.steps)
    if first.fills_space and moment.view.me.nerts and (keeps_space or not_nerts):
        return Theme.SAVE_SPACE
    if better.moves[0] in PAUSES:
        return here.declining_theme(here.in_full(played))
    return here.theme(better)
