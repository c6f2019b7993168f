"""What a plan is for, and what is wrong with one, as clauses about its very cards."""

from nerts_cli.coach.facts import Facts
from nerts_cli.coach.option import Option
from nerts_cli.coach.phrases import name_of, nerts_card
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source, Step, after
from nerts_cli.engine.cards import (
    KING,
    Card,
    each,
    holders_of,
    is_red,
    next_in_suit,
    previous_in_suit,
    rank_of,
    suit_of,
)
from nerts_cli.engine.moves import CALL, STUCK, to_foundation
from nerts_cli.notation.cards import show_card, show_rank
from nerts_cli.notation.words import listed

# With this few Nerts cards, a rival may end the round at any moment.
_ABOUT_TO_GO_OUT = 2


def purpose(facts: Facts, plan: Plan) -> str:
    """Goes after the plan's instruction; empty where that already says it all."""
    first, nerts = plan.steps[0], facts.layout.nerts
    if racer := facts.racer(first):
        start = " " if len(plan.steps) == 1 and not first.empties else ", "
        return f"{start}before {name_of(racer)} plays their own {show_card(first.card)}"
    if plan.plays_nerts:
        return _nerts_purpose(facts, plan)
    if len(plan.steps) > 1 or first.splits:
        return ""
    if first.empties:
        return f", ready for your next {facts.view.rules.pile_name} card" if nerts else ""
    return _scoring_purpose(facts, first) if first.scores else _building_purpose(facts, first)


def pause_purpose(facts: Facts, plan: Plan, instead_of: Option | None) -> str:
    """Why to move no card."""
    if plan.moves[0] == CALL:
        left = sum(len(rival.nerts) for rival in facts.view.rivals)
        caught = (
            f" while your rivals hold {left} {facts.view.rules.pile_name} card{'s' * (left > 1)}"
        )
        return caught if left else ", since your pile is empty"
    if plan.moves[0] == STUCK:
        return ", since you have been through the stock with no play and nothing can move"
    if instead_of is None:
        return f", since nothing useful can move{_waiting_for(facts)}"
    other = instead_of.plan
    if not other.steps:
        return " and play on, since more of your cards may reach the foundations"
    if other.makes_space_for_nerts and other.emptying and other.emptying.from_pile is not None:
        return f", since emptying pile {other.emptying.from_pile + 1} {drawback(facts, other)}"
    return f", since playing {show_card(other.steps[0].card)} {drawback(facts, other)}"


def drawback(facts: Facts, plan: Plan) -> str:
    """The plainest thing to be said against a plan: "buries 8♠, which a foundation wants"."""
    view, first = facts.view, plan.steps[0]
    if waiter := facts.waiter(plan):
        return f"opens a foundation for {name_of(waiter)}'s {nerts_card(view, waiter.nerts_top)}"
    if buried := facts.buried(plan):
        return f"buries {show_card(buried)}, which a foundation wants"
    if link := facts.link(plan):
        return f"gives up {show_card(link[0])}, which {show_card(link[1])} fits on"
    for step in plan.steps:
        if step.onto & facts.layout.tops and (clause := _covering(facts, step, plan)):
            return clause
    closing = [rival for rival in view.rivals if len(rival.nerts) <= _ABOUT_TO_GO_OUT]
    if closing and not any(step.scores for step in plan.steps):
        return f"scores no foundation card while {name_of(closing[0])} is about to go out"
    last = plan.steps[-1]
    if last.source is Source.NERTS and last.fills_space and rank_of(last.card) == KING:
        return f"fills the space with {show_card(last.card)}, which fits on no other pile"
    if len(plan.steps) > 1:
        return f"takes {len(plan.steps)} moves"
    if first.source is Source.WASTE and not first.scores and not facts.near(first.card):
        return f"brings neither your {view.rules.pile_name} card nor a merge within reach"
    if first.scores and first.source is Source.PILE:
        return "takes away a card that you could build on"
    if first.source is Source.WASTE:
        return "shifts the cards that your next pass turns up"
    return "takes longer than a turn and can wait"


def _covering(facts: Facts, step: Step, plan: Plan) -> str:
    """What is lost by covering a work pile's top."""
    onto, layout = show_card(step.onto), facts.layout
    if step.onto & next_in_suit(facts.table.foundations.wanted):
        return f"buries {onto}, which is one card from a foundation"
    if step.onto & layout.bases and not plan.emptying and not facts.near(step.card):
        return f"covers {onto}, a lone card and so an easy pile to empty"
    return ""


def _nerts_purpose(facts: Facts, plan: Plan) -> str:
    first, pile = plan.steps[0], facts.view.rules.pile_name
    if facts.layout.nerts_left == 1:
        return f", which empties your {pile} pile"
    if len(plan.steps) > 1:
        return ", so you have a space again" if first.fills_space and plan.steps[1].empties else ""
    if facts.layout.spaces and not first.fills_space:
        return " and keep the space for the next one"
    return f" to turn up the next of your {facts.layout.nerts_left - 1}"


def _scoring_purpose(facts: Facts, step: Step) -> str:
    view, nerts = facts.view, facts.layout.nerts
    later = after(facts.table, [to_foundation(step.card)])
    assert later is not None
    if nerts and suit_of(nerts) == suit_of(step.card) and step.card < nerts:
        between = [c for c in each(later.foundations.wanted) if suit_of(c) == suit_of(nerts)]
        if max(card for card in between if card <= nerts) & ~facts.table.foundations.wanted:
            return f", which builds toward your {nerts_card(view, nerts)}"
    if any(facts.buried(plan) == step.card for plan in facts.plans):
        return " before you cover it"
    gain = "" if view.rules.first_out else " for a point"
    if step.uncovers:
        return f"{gain}{' and' if gain else ' to'} uncover {show_card(step.uncovers)}"
    return f" from the waste{gain}"


def _building_purpose(facts: Facts, step: Step) -> str:
    view = facts.view
    for lower in facts.near(step.card):
        gap = rank_of(step.card) - rank_of(lower) - 1
        short = f"{_a_card_like(lower)}" if gap == 1 else "two more cards"
        if lower == facts.layout.nerts and gap:
            return f", so that your {nerts_card(view, lower)} needs only {short}"
        if gap:
            return f", so that pile {facts.layout.pile_with(lower) + 1} needs only {short} to move"
    if step.card & next_in_suit(facts.table.foundations.wanted):
        return f", where it is ready to follow {show_card(previous_in_suit(step.card))} up"
    if len(view.me.waste) > 1:
        return " to uncover the next waste card and shift your next pass"
    return " to shift the cards that your next pass turns up"


def _waiting_for(facts: Facts) -> str:
    nerts = facts.layout.nerts
    if not nerts:
        return ""
    needs = [f"{show_card(previous_in_suit(nerts))} on a foundation", "a space"]
    if holders_of(nerts):
        needs.insert(0, _a_card_like(nerts))
    return f"; your {nerts_card(facts.view, nerts)} needs {listed(needs, 'or')}"


def _a_card_like(lower: Card) -> str:
    """The kind of card that `lower` fits on: "a black 8"."""
    holder = each(holders_of(lower))[0]
    return f"a {'red' if is_red(holder) else 'black'} {show_rank(rank_of(holder))}"
