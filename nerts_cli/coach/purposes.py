"""Finds what a plan that moves a card gains: a race, a Nerts play, a space or points."""

from collections.abc import Iterator

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.engine.styles.ways import nearly_up


def purposes(here: Situation, plan: Plan) -> tuple[Fact, ...]:
    """Lists what `plan` gains, the most important first."""
    return tuple(_purposes(here, plan)) if plan.steps else ()


def near_miss(here: Situation, plan: Plan) -> facts.MayCover | None:
    """A nearly-up card that `plan` covers to gain a place, and that the guide almost spares.

    The guide spares a card that is alone and whose way up is showing. This one meets only one of
    those two conditions.
    """
    for table, step in here.walk(plan):
        layout, wanted = table.seats[0].layout, table.foundations.wanted
        if step.gains_on(layout) and step.onto & nearly_up(wanted) & ~wanted & here.layout.built:
            shown = layout.exposed() | facts.shown_by_rivals(here.view)
            unseen = facts.missing_for(step.onto, wanted) & ~shown
            if bool(unseen) == bool(step.onto & layout.bases):
                return facts.MayCover(step.onto, unseen=unseen)
    return None


def _purposes(here: Situation, plan: Plan) -> Iterator[Fact]:
    first = plan.steps[0]
    if race := here.race(first):
        yield race
    if plan.plays_nerts:
        yield from _of_nerts_play(here, plan)
        return
    if plan.emptying and first.fills_space:
        yield facts.WinsSpaceBack(first.card)
    elif plan.emptying and (here.layout.nerts_left or not first.scores):
        yield facts.MakesSpace(plan.emptying.card)
    if scored := [step for step in plan.steps if step.scores]:
        yield facts.Scores(scored[-1].card, uncovers=scored[-1].uncovers)
    elif first.builds_waste and not plan.emptying and (nears := here.follower(first.card)):
        yield nears


def _of_nerts_play(here: Situation, plan: Plan) -> Iterator[Fact]:
    nerts, left = here.layout.nerts, here.layout.nerts_left - 1
    filled = any(step.fills_space for step in plan.steps)
    if left and filled and plan.steps[-1].empties:
        yield facts.WinsSpaceBack(nerts)
    elif left and here.layout.spaces and not filled:
        yield facts.KeepsSpace(nerts)
    yield facts.PlaysNerts(nerts, left=left)
