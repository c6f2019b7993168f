"""Words for a play that the player could have made, as one would point it out across the table."""

from itertools import groupby

from nerts_cli.coach import facts
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.words.named_cards import NamedCards
from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.notation.words import counted, listed


def describe_chance(say: NamedCards, plan: Plan, it: Card = NO_CARD) -> str:
    """Describes `plan`: "it fits on 6♣; your 4♣ pile could then move onto it, and leave a space".

    `it` is the card that the sentence before has named.
    """
    first, *later = plan.steps[:-1] if plan.makes_space_for_nerts else plan.steps
    said = f"{'it' if first.card == it else say.moved(first)} {_opening(say, first)}"
    clauses: list[str] = []
    before = first
    for scores, group in groupby(later, key=lambda step: step.scores):
        steps = list(group)
        for together in [steps] if scores else [[step] for step in steps]:
            under = before.uncovers if before.splits else NO_CARD
            cards = listed([say.moved(s) + " under it" * (s.card == under) for s in together])
            could = "could" if clauses else "could then"
            clauses.append(f"{cards} {could} {_next(say, together[0], before)}")
            before = together[-1]
    said += f"; {listed(clauses)}" if clauses else ""
    if left := _leaves(say, plan):
        return f"{said}, {'and' if len(clauses) == 1 else 'which would'} leave {left}"
    return said + _gain(say, plan)


def _opening(say: NamedCards, step: Step) -> str:
    if step.onto:
        return f"fits on {say.card(step.onto)}"
    return "can go up" if step.scores else "can take the space"


def _next(say: NamedCards, step: Step, before: Step) -> str:
    if not step.onto:
        return "go up" + " too" * before.scores if step.scores else "take the space"
    onto = "it" if step.onto == before.card else say.card(step.onto)
    return f"{'move onto' if step.source is Source.PILE else 'go on'} {onto}"


def _leaves(say: NamedCards, plan: Plan) -> str:
    """What the plan does for the Nerts pile, where its moves have not said so."""
    me, rules = say.view.me, say.view.rules
    if plan.makes_space_for_nerts:
        return f"a space for {say.mine(me.nerts_top)}"
    if plan.emptying and me.nerts:
        firsts = (each.steps[0] for each in Situation.of(say.view).plans if each.steps)
        if not (plan.plays_nerts or any(step.source is Source.NERTS for step in firsts)):
            return f"a space for {say.mine(me.nerts_top)}"
        if me.nerts[1:] and not any(step.fills_space for step in plan.steps[1:]):
            return f"a space for your next {rules.pile_name} card"
    if plan.plays_nerts and me.nerts[1:] and not plan.steps[1:]:
        return f"{counted(len(me.nerts) - 1, 'card')} in your {rules.pile_in_full}"
    return ""


def _gain(say: NamedCards, plan: Plan) -> str:
    here, first = Situation(say.view), plan.steps[0]
    if not plan.is_chance and first.builds_waste and (nears := here.follower(first.card)):
        return f", {_toward(say, nears)}"
    points = sum(step.scores for step in plan.steps)
    if not points or (plan.plays_nerts and say.view.me.nerts[1:]):
        return ""
    if not plan.steps[1:] and (race := here.race(first)):
        return f" before {say.theirs(race)} takes its place"
    if say.view.rules.first_out:
        return ""
    return ", for a point" if points == 1 else f", for {points} points"


def _toward(say: NamedCards, fact: facts.Nears) -> str:
    card = say.mine(fact.card) + " pile" * (fact.card != say.view.me.nerts_top)
    if not fact.short:
        return f"and would make a place for {card}"
    return f"and with {counted(fact.short, 'more card')} on it there would be a place for {card}"
