"""What is wrong with a plan, as a clause about its very cards: "buries 8♠, ..."."""

from nerts_cli.coach.facts import Facts
from nerts_cli.coach.phrases import name_of, nerts_card
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source
from nerts_cli.engine.cards import KING, next_in_suit, rank_of
from nerts_cli.engine.view import NEARLY_OUT
from nerts_cli.notation.cards import show_card


def drawback(facts: Facts, plan: Plan) -> str:
    """The plainest thing to be said against a plan that moves a card."""
    return flaw(facts, plan) or _cost(facts, plan)


def flaw(facts: Facts, plan: Plan) -> str:
    """Harm that can be pointed to on the table, or nothing."""
    view, wanted = facts.view, facts.table.foundations.wanted
    if waiter := facts.waiter(plan):
        return f"opens a foundation for {name_of(waiter)}'s {nerts_card(view, waiter.nerts_top)}"
    if buried := facts.buried(plan):
        return f"buries {show_card(buried)} just when a foundation wants it"
    for step in plan.steps:
        if step.onto & facts.layout.tops & next_in_suit(wanted):
            return f"buries {show_card(step.onto)} when it is one card from a foundation"
    if fed := facts.fed(plan):
        return f"opens a foundation for {name_of(fed[0])}'s {show_card(fed[1])}"
    if link := facts.link(plan):
        return f"takes away the {show_card(link[0])} that {show_card(link[1])} fits on"
    return ""


def _cost(facts: Facts, plan: Plan) -> str:
    view, first, last = facts.view, plan.steps[0], plan.steps[-1]
    closing = [rival for rival in view.rivals if len(rival.nerts) <= NEARLY_OUT]
    if closing and not any(step.scores for step in plan.steps):
        return f"scores no foundation card while {name_of(closing[0])} is about to go out"
    if last.source is Source.NERTS and last.fills_space and rank_of(last.card) == KING:
        return f"fills the space with {show_card(last.card)}, a King that no pile can take"
    if first.onto & facts.layout.bases and first.to_pile is not None:
        return f"makes your one-card pile {first.to_pile + 1} harder to clear"
    if len(plan.steps) > 1:
        return f"takes {len(plan.steps)} moves"
    if first.source is Source.WASTE and first.onto and not facts.near(first.card):
        return f"brings neither your {view.rules.pile_name} card nor a merge within reach"
    if first.onto:
        return f"covers {show_card(first.onto)} and makes that pile harder to empty"
    if first.scores and first.source is Source.PILE and rank_of(first.card) > 1:
        return "takes away a card that you could build on"
    follower = next_in_suit(first.card) & ~facts.table.foundations.wanted
    if first.scores and follower and view.rivals:
        return f"opens a foundation for any rival's {show_card(follower)}"
    return "takes longer than a turn"
