"""Why a finding is a mistake, as facts about its very cards."""

from nerts_cli.coach.outgoing import facts
from nerts_cli.coach.outgoing.drawbacks import drawback, flaw
from nerts_cli.coach.outgoing.facts import Fact
from nerts_cli.coach.outgoing.purposes import purposes
from nerts_cli.coach.outgoing.situation import Situation
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.moves import TURN


def causes(finding: Finding) -> tuple[Fact, ...]:
    """The cause, then any facts that add to it. None where nothing can be pointed to."""
    plan, wrong, nerts = finding.better, finding.played, finding.view.me.nerts_top
    here = Situation.of(finding.view)
    if finding.theme is Theme.SAVE_SPACE and wrong.steps[0].card != nerts:
        return (facts.TookSpace(wrong.steps[0].card),)
    if plan.steps and (race := here.race(plan.steps[0])):
        return (race,)
    if finding.only_filled_a_space:
        return (facts.BlocksSpace(wrong.steps[0].card),)
    if plan.plays_nerts and not (wrong.plays_nerts or here.in_full(wrong).plays_nerts):
        waited = facts.NertsWaited(nerts, needed_space=plan.makes_space_for_nerts)
        return (waited, *_spoiled(here, plan, wrong))
    # Slight faults are the reason only where doing nothing was better.
    if wrong.steps and (objection := (flaw if plan.steps else drawback)(here, wrong)):
        return (objection,)
    gain = _gain(here, plan) if plan.steps else ()
    return (*gain, *_spoiled(here, plan, wrong)) if gain else ()


def _gain(here: Situation, plan: Plan) -> tuple[Fact, ...]:
    """What a plan achieves, other than playing the Nerts card."""
    first, *later = plan.steps
    scored = tuple(step.card for step in plan.steps if step.scores)
    if len(scored) == len(plan.steps):
        return (facts.CouldScore(cards=scored, directly=True), *purposes(here, plan))
    if plan.emptying and here.view.me.nerts:
        return (facts.MakesSpace(plan.emptying.card),)
    if first.splits and (used := next((s for s in later if s.card == first.uncovers), None)):
        return (facts.CouldUncover(first.card, beneath=used.card, scores=used.scores),)
    if any(step.scores for step in later):
        return (facts.CouldScore(cards=scored, directly=False),)
    aims = () if later else purposes(here, plan)
    return (facts.CouldMove(first.card), *aims) if aims else ()


def _spoiled(here: Situation, plan: Plan, wrong: Plan) -> tuple[Fact, ...]:
    if wrong.steps and not here.survives(plan, wrong):
        return (facts.Spoiled(wrong.steps[0].card),)
    waste = plan.cards & here.layout.waste
    return (facts.TurnedOver(waste),) if waste and wrong.moves[0] == TURN else ()
