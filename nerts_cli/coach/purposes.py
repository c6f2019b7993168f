"""What a plan is for, as a clause about its very cards, to follow its instruction."""

from nerts_cli.coach.facts import NEAR_RANKS, Facts
from nerts_cli.coach.phrases import name_of, nerts_card
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import (
    Card,
    each,
    holders_of,
    is_red,
    next_in_suit,
    previous_in_suit,
    rank_of,
    suit_of,
)
from nerts_cli.engine.moves import CALL, STUCK, WAIT
from nerts_cli.notation.cards import show_card, show_rank
from nerts_cli.notation.words import counted, listed


def purpose(facts: Facts, plan: Plan) -> str:
    """For a plan that moves a card; empty where the instruction already says it all."""
    first, pile = plan.steps[0], facts.view.rules.pile_name
    if plan.plays_nerts:
        return _nerts_purpose(facts, plan)
    if first.scores and not facts.layout.nerts_left:
        return ", and score before you call"
    if len(plan.steps) > 1 or first.splits:
        return ""
    if first.empties:
        return f", ready for a {pile} card" if facts.layout.nerts_left else ""
    return _scoring_purpose(facts, first) if first.scores else _building_purpose(facts, first)


def pause_purpose(facts: Facts, plan: Plan) -> str:
    """For a plan that moves no card."""
    view, waste = facts.view, facts.layout.waste
    if plan.moves[0] == CALL:
        left = sum(len(rival.nerts) for rival in view.rivals)
        held = counted(left, f"{view.rules.pile_name} card")
        return f" while your rivals still hold {held}" if left else ", since your pile is empty"
    if plan.moves[0] == STUCK:
        return ", since nothing can move and your stock has no play left in it"
    if plan.moves[0] == WAIT and (opener := facts.shown_by(previous_in_suit(waste))):
        before = show_card(previous_in_suit(waste))
        return f" for {name_of(opener)}'s {before} to go up, so that {show_card(waste)} can follow"
    if any(other.moves[0] == CALL for other in facts.plans):
        return " and play on, since more of your cards may reach the foundations"
    nothing = "" if any(other.steps for other in facts.plans) else ", since nothing useful can move"
    return nothing + _waiting_for(facts)


def _nerts_purpose(facts: Facts, plan: Plan) -> str:
    first, layout = plan.steps[0], facts.layout
    if layout.nerts_left == 1:
        return f", which empties your {facts.view.rules.pile_name} pile"
    if len(plan.steps) > 1:
        return ", so you have a space again" if first.fills_space and plan.steps[1].empties else ""
    if layout.spaces and not first.fills_space:
        return " and keep the space for the next one"
    return f", which leaves {layout.nerts_left - 1}"


def _scoring_purpose(facts: Facts, step: Step) -> str:
    view, nerts, wanted = facts.view, facts.layout.nerts, facts.table.foundations.wanted
    near_nerts = nerts and 0 < rank_of(nerts) - rank_of(step.card) <= NEAR_RANKS
    nearest = not any(step.card < c <= nerts for c in each(wanted) if suit_of(c) == suit_of(nerts))
    if near_nerts and suit_of(nerts) == suit_of(step.card) and nearest:
        return f", which builds toward your {nerts_card(view, nerts)}"
    gain = "" if view.rules.first_out else " for a point"
    if step.uncovers:
        return f"{gain}{' and' if gain else ' to'} uncover {show_card(step.uncovers)}"
    return gain


def _building_purpose(facts: Facts, step: Step) -> str:
    view = facts.view
    for lower in facts.near(step.card):
        if gap := rank_of(step.card) - rank_of(lower) - 1:
            needs = f"needs only {_holder_of(lower) if gap == 1 else 'two more cards'}"
            if lower == facts.layout.nerts:
                return f", so that your {nerts_card(view, lower)} {needs}"
            return f", so that pile {facts.layout.pile_with(lower) + 1} {needs} to move"
    if step.card & next_in_suit(facts.table.foundations.wanted):
        return f", where it is ready to follow {show_card(previous_in_suit(step.card))} up"
    if step.source is Source.WASTE and len(view.me.waste) > 1:
        return " to uncover the next waste card"
    return " so that your next pass turns up other cards"


def _waiting_for(facts: Facts) -> str:
    nerts = facts.layout.nerts
    if not nerts or any(plan.steps and plan.steps[0].card == nerts for plan in facts.plans):
        return ""
    needs = [f"{show_card(previous_in_suit(nerts))} on a foundation", "a space"]
    if holders_of(nerts):
        needs.insert(0, _holder_of(nerts))
    return f"; your {nerts_card(facts.view, nerts)} needs {listed(needs, 'or')}"


def _holder_of(lower: Card) -> str:
    """The kind of card that `lower` fits on: "a black 8"."""
    holder = each(holders_of(lower))[0]
    return f"a {'red' if is_red(holder) else 'black'} {show_rank(rank_of(holder))}"
