"""The plans that could become the hint, each with its reason.

The plain plan is the one that the guide would play. An exception is another plan for which the
guide teaches a reason that is true of these cards.
"""

from dataclasses import replace
from typing import NamedTuple

from nerts_cli.coach import facts
from nerts_cli.coach.endings import ending
from nerts_cli.coach.facts import Fact
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import Plan, all_are_stuck, habit_move, pause_move
from nerts_cli.coach.reasons import Reason, avoided, cause, reason_for, refusals
from nerts_cli.coach.situation import Situation
from nerts_cli.engine.cards import Cards
from nerts_cli.engine.moves import CALL, STUCK, moved_card, to_foundation
from nerts_cli.engine.view import View


class Case(NamedTuple):
    """A plan that could become the hint, and the reason that would be given for it."""

    plan: Plan
    reason: Reason


def situation_for_hint(view: View) -> Situation:
    """The situation to choose a hint from, with some plans cut down to their first move.

    A plan that scores first is cut if a later move has a flaw. The point need not wait, and the
    later moves can be judged when their turn comes.
    """
    here = Situation.of(view)

    def cut(plan: Plan) -> Plan:
        goes_out = plan.plays_nerts and here.layout.nerts_left == 1
        if plan.steps and plan.steps[0].scores and not goes_out:
            return plan.begun if any(flaw.after for flaw in flaws(here, plan)) else plan
        return plan

    return Situation(view, tuple(map(cut, here.plans)))


def cases(here: Situation, held: Cards | None = None) -> list[Case]:
    """Lists the plain plan, and then the exceptions to it.

    `held` are the cards to hold back, where that is already settled.
    """
    ends = {plan: ending(here.view, plan) for plan in here.plans}
    if winning := [plan for plan, end in ends.items() if isinstance(end, facts.WinsGame)]:
        quickest = min(winning, key=lambda plan: len(plan.moves))
        return [Case(quickest, reason_for(here, quickest))]

    plans = _without_losing(here, [plan for plan, end in ends.items() if not end])
    # A plan that uses the waste card may move a held card: holding was settled without the waste.
    free = [p for p in plans if not _first_card(p) & (held or 0) or here.uses_waste(p)]
    guides = _guides(here, plans, 0)
    plain = _guides(here, free, held) if held else guides
    chances = [plan for plan in free if plan.is_chance]
    lasting = sum({_first_card(plan) for plan in chances if not here.uses_waste(plan)})

    def argued(plan: Plan, why: Fact | None, holding: Cards = 0) -> Case:
        if here.is_turning(plan) and lasting:
            # A chance that is passed up needs explaining more than a build does.
            holding, why = holding | lasting, why if plain.is_chance else None
        reason = (why,) if why else reason_for(here, plan)
        return Case(replace(plan, left_alone=holding | (held or 0)), reason)

    exception = None if plain is guides or not plain.steps else cause(here, plain, guides)
    found = [argued(plain, exception or _refusal(here, plain))]
    for plan in free:
        if plan is plain or not (why := _exception(here, plan, plain)):
            continue
        if here.is_turning(plan):
            holding, fair = lasting, all(each is plain or flaws(here, each) for each in chances)
        else:
            holding, fair = _put_off(here, plain, plan, why), True
        if fair and not (holding and held is not None):
            found.append(argued(plan, why, holding))
    return found


def _refusal(here: Situation, plain: Plan) -> facts.Covers | None:
    """A place that the guide gives up to spare a lone card, if that needs explaining most."""
    if not plain.steps or here.race(first := plain.steps[0]):
        return None
    if first.fills_space:
        return next((fact for fact in refusals(here, plain) if fact.by == first.card), None)
    return None if plain.plays_nerts or plain.emptying else next(refusals(here, plain), None)


def _exception(here: Situation, plan: Plan, plain: Plan) -> Fact | None:
    """The reason to prefer `plan` to `plain`, if the guide teaches one.

    Whether to cover a lone card is left to the guide's test, `spared`.
    """
    first, own = plan.steps[0] if plan.steps else None, flaws(here, plan)
    if first and first.builds_waste and first.fills_space and not here.layout.stalled(1):
        return None
    if any(map(_is_ruled_out, own)) and not here.layout.stalled(1):
        return None
    if not isinstance(why := cause(here, plan, plain), facts.Flaw):
        return why
    taught = (flaw for flaw in avoided(here, plan, plain) if _is_taught(here, plan, plain, flaw))
    return next(taught, None)


def _is_ruled_out(flaw: facts.Flaw) -> bool:
    return isinstance(flaw, facts.Pointless) or (isinstance(flaw, facts.Covers) and flaw.short > 0)


def _is_taught(here: Situation, plan: Plan, plain: Plan, flaw: facts.Flaw) -> bool:
    if isinstance(flaw, facts.Covers):
        # The card goes up first, and nothing that covering it would gain is lost.
        keeps_gain = not flaw.gains or plan.plays_nerts or here.survives(plain, plan)
        return keeps_gain and plan.moves[0] == to_foundation(flaw.card)
    if isinstance(flaw, facts.TakesLink):
        return plan.plays_nerts and plan.steps[0].onto == flaw.card
    return isinstance(flaw, facts.HelpsRival) and not flaw.after


def _without_losing(here: Situation, plans: list[Plan]) -> list[Plan]:
    """Makes sure that the player can pause, if plans that lose the game were left out."""
    if len(plans) == len(here.plans):
        return plans
    moving = [plan for plan in plans if not here.is_turning(plan)]
    if not moving and all_are_stuck(here.view):
        return [Plan((STUCK,))]
    return [*moving, Plan((pause_move(here.view),))]


def _guides(here: Situation, plans: list[Plan], held: Cards) -> Plan:
    """The guide's choice among `plans`."""
    firsts = {plan.moves[0]: plan for plan in plans}
    while True:
        move = habit_move(here.view, "guide", held, calls=CALL in firsts)
        if move in firsts:
            return _with_most_to_show(here, firsts[move], plans)
        if not moved_card(move) & ~held:
            return next(filter(here.is_turning, plans), plans[0])
        held |= moved_card(move)


def _with_most_to_show(here: Situation, plan: Plan, plans: list[Plan]) -> Plan:
    """Where the guide's rule 5 sends a card up, prefers one that leads on to a space."""

    def is_a_point(each: Plan) -> bool:
        return bool(each.steps) and each.steps[0].scores and not here.race(each.steps[0])

    def gain(each: Plan) -> tuple[bool, bool]:
        return each.plays_nerts, bool(each.emptying)

    if not is_a_point(plan) or any(gain(plan)):
        return plan
    sound = [p for p in plans if is_a_point(p) and not any(map(_is_ruled_out, flaws(here, p)))]
    return max([plan, *sound], key=gain)


def _put_off(here: Situation, plain: Plan, instead: Plan, why: Fact) -> Cards:
    """The card of `plain` to hold back, where its flaw will still be there after `instead`."""
    stays = isinstance(why, facts.Flaw) and not (why.card | _first_card(plain)) & instead.cards
    return _first_card(plain) & ~here.layout.waste if stays and here.survives(plain, instead) else 0


def _first_card(plan: Plan) -> Cards:
    return moved_card(plan.moves[0])
