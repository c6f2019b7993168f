"""What a plan is for."""

from nerts_cli.coach.outgoing import facts
from nerts_cli.coach.outgoing.facts import Fact
from nerts_cli.coach.outgoing.situation import NEAR_RANKS, Situation
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import each, next_in_suit, previous_in_suit, rank_of, suit_of
from nerts_cli.engine.moves import CALL, STUCK, WAIT


def purposes(here: Situation, plan: Plan) -> tuple[Fact, ...]:
    """None where the moves already say it all."""
    if not plan.steps:
        return _of_pause(here, plan)
    found = _of_nerts_play(here, plan) if plan.plays_nerts else _of_other_play(here, plan)
    return (found,) if found else ()


def _of_pause(here: Situation, plan: Plan) -> tuple[Fact, ...]:
    move, nerts = plan.moves[0], here.layout.nerts
    if move == CALL:
        return (facts.RivalsHold(count=sum(len(rival.nerts) for rival in here.view.rivals)),)
    if move == STUCK:
        return (facts.Jammed(),)
    if move == WAIT and (opener := here.shown(previous_in_suit(here.layout.waste), facts.Awaits)):
        return (opener,)
    if any(other.moves[0] == CALL for other in here.plans):
        return (facts.MayScoreMore(),)
    movers = [other.steps[0].card for other in here.plans if other.steps]
    waiting = (facts.NeedsPlace(nerts),) if nerts and nerts not in movers else ()
    return waiting if movers else (facts.NothingMoves(), *waiting)


def _of_nerts_play(here: Situation, plan: Plan) -> Fact | None:
    first, nerts, left = plan.steps[0], here.layout.nerts, here.layout.nerts_left - 1
    if left and len(plan.steps) > 1:
        return facts.WinsSpaceBack(nerts) if first.fills_space and plan.steps[1].empties else None
    if left and here.layout.spaces and not first.fills_space:
        return facts.KeepsSpace(nerts)
    return facts.PlaysNerts(nerts, left=left)


def _of_other_play(here: Situation, plan: Plan) -> Fact | None:
    first = plan.steps[0]
    if first.scores and not here.layout.nerts_left:
        return facts.ScoresBeforeCall(first.card)
    if len(plan.steps) > 1 or first.splits:
        return None
    if first.empties:
        return facts.MakesSpace(first.card) if here.layout.nerts_left else None
    return _of_scoring(here, first) if first.scores else _of_building(here, first)


def _of_scoring(here: Situation, step: Step) -> Fact:
    nerts = here.layout.nerts
    near_nerts = nerts and 0 < rank_of(nerts) - rank_of(step.card) <= NEAR_RANKS
    nearer = (
        c for c in each(here.wanted) if suit_of(c) == suit_of(nerts) and step.card < c <= nerts
    )
    if near_nerts and suit_of(nerts) == suit_of(step.card) and not any(nearer):
        return facts.ScoresToward(nerts)
    return facts.Scores(step.card, uncovers=step.uncovers)


def _of_building(here: Situation, step: Step) -> Fact:
    for lower in here.near(step.card):
        if short := rank_of(step.card) - rank_of(lower) - 1:
            pile = None if lower == here.layout.nerts else here.layout.pile_with(lower)
            return facts.Nears(lower, short=short, pile=pile)
    if step.card & next_in_suit(here.wanted):
        return facts.ReadyToFollow(step.card)
    if step.source is Source.WASTE and len(here.view.me.waste) > 1:
        return facts.UncoversWaste(step.card)
    return facts.ShiftsStock(step.card)
