"""Why emptying a pile is wrong here: each clause is something that a player can see."""

from nerts_cli.coach.drawbacks import flaw
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.phrases import name_of
from nerts_cli.coach.plans import Plan
from nerts_cli.engine.cards import Card, each, next_in_suit, rank_of, suit_of
from nerts_cli.notation.cards import show_card


def harm_to(card: Card, facts: Facts, plan: Plan, declining: Plan) -> str:
    """How `plan` gets between one of the player's cards and a foundation, or nothing."""
    name, wanted = show_card(card), facts.table.foundations.wanted
    if any(step.onto == card for step in plan.steps):
        return f"it buries {name}"
    if facts.waiter(plan):
        return f"it {flaw(facts, plan)}"
    if any(step.onto and step.to_pile == facts.layout.pile_with(card) for step in plan.steps):
        return f"it piles more cards on {name}"
    # A card that has no place yet cannot be raced with: it is the plan that starts the race.
    for step in plan.steps:
        if step.scores and card == next_in_suit(step.card) & ~wanted:
            return f"{show_card(step.card)} opens a place that rivals can take before your {name}"
    if card & facts.layout.exposed() & wanted and _can_be_beaten(card):
        return f"it takes {len(plan.moves)} moves when you should be racing with {name}"
    for needed in (card, *_lying_on(card, facts)):
        if harm := _harm_on_the_way(needed, facts, plan, declining):
            return harm if needed == card else f"{harm}, a card that covers {name}"
    if card & facts.layout.exposed() & next_in_suit(wanted):
        return f"it takes {len(plan.moves)} moves just as a place is about to open for {name}"
    return ""


def objection(facts: Facts, plan: Plan, declining: Plan) -> str:
    """The plainest thing to be said against `plan`, where no one card is seen to suffer."""
    if harm := flaw(facts, plan):
        return f"it {harm}"
    if put_off := _put_off(plan, declining):
        return f"it puts off {show_card(put_off[0])}, whose place a rival may take"
    scored = [step.card for step in plan.steps if step.scores]
    if scored and (follower := next_in_suit(scored[-1]) & ~facts.table.foundations.wanted):
        return f"{show_card(scored[-1])} opens a foundation for any rival's {show_card(follower)}"
    if covered := next((step.onto for step in plan.steps if step.onto), None):
        return f"it covers {show_card(covered)}, which makes that pile harder to play out"
    return f"{show_card(plan.steps[-1].card)} ties up the space that the next card may need more"


def _harm_on_the_way(card: Card, facts: Facts, plan: Plan, declining: Plan) -> str:
    """What `plan` does to the lower cards of a suit, which must go up before `card`."""
    name = show_card(card)
    for first in _put_off(plan, declining):
        if first == card or _precedes(first, card):
            leads = "" if first == card else f" on the way to {name}"
            return f"it gives rivals time to take the place of {show_card(first)}{leads}"
    for step in plan.steps:
        if _precedes(step.onto, card):
            return f"it buries {show_card(step.onto)} on the way to {name}"
    for step in reversed(plan.steps):
        if step.scores and _precedes(step.card, card):
            rival = facts.shown_by(card)
            who = f"{name_of(rival)}, who shows one too," if rival else "rivals"
            return f"{show_card(step.card)} lets {who} run that suit up ahead of your {name}"
    return ""


def _put_off(plan: Plan, declining: Plan) -> list[Card]:
    """Cards that declining sends up, and that emptying does not begin with."""
    scored = (step.card for step in declining.steps if step.scores)
    return [card for card in scored if card != plan.steps[0].card and _can_be_beaten(card)]


def _can_be_beaten(card: Card) -> bool:
    """Nobody can take an Ace's place."""
    return rank_of(card) > 1


def _precedes(lower: Card, card: Card) -> bool:
    return bool(lower) and suit_of(lower) == suit_of(card) and rank_of(lower) < rank_of(card)


def _lying_on(card: Card, facts: Facts) -> list[Card]:
    pile = next((pile for pile in facts.layout.piles if pile & card), 0)
    return [other for other in each(pile) if rank_of(other) < rank_of(card)]
