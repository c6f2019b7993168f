"""Plans and their worth in plain words."""

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import Card, next_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card

_ACTIONS = {
    TURN: ("turn", "turning"),
    WAIT: ("wait", "waiting"),
    STUCK: ("say stuck", "saying stuck"),
    CALL: ("call Nerts", "calling now"),
}
_SEND, _PUT = ("send", "sending"), ("put", "putting")
_MOVE, _BUILD = ("move", "moving"), ("build", "building")


def instruction(view: View, plan: Plan) -> str:
    """Words a plan as an order: "move 7♥ onto 8♠, and your Q♣ gets the space"."""
    if not plan.steps:
        return _ACTIONS[plan.moves[0]][0]
    said = ""
    for before, step in zip((None, *plan.steps), plan.steps, strict=False):
        if before and step.source is Source.NERTS and step is plan.steps[-1]:
            return f"{said}, and your {show_card(step.card)} {_arrival(step, before)}"
        (verb, _), rest = _step(view, step, before)
        words = show_card(step.card) if _follows(step, before) else f"{verb} {rest}"
        said += f", then {words}" if before else words
    return said


def doing(view: View, plan: Plan) -> str:
    """Words a plan's first move as the subject of a sentence: "sending 8♠ up"."""
    if not plan.steps:
        return _ACTIONS[plan.moves[0]][1]
    (_, verb), rest = _step(view, plan.steps[0], None, brief=True)
    return f"{verb} {rest}"


def worth(rules: Rules, loss: float) -> str:
    """Words a loss roughly: "about 2 points", or under first-out "about 6% of a win"."""
    if rules.first_out:
        return f"about {max(1, round(100 * loss))}% of a win"
    points = round(loss) if loss >= 1.95 else max(0.1, round(loss, 1))
    return f"about {points:g} point{'' if points == 1 else 's'}"


def nerts_card(view: View, card: Card) -> str:
    return f"{view.rules.pile_name} card {show_card(card)}"


def with_pile(view: View, base: Card) -> str:
    """Names a pile by its base: "7♥" if that is alone, and otherwise "your 7♥ pile"."""
    is_covered = any(base in pile[:-1] for pile in view.me.piles)
    return f"your {show_card(base)} pile" if is_covered else show_card(base)


def rival_name(view: View, rival: int) -> str:
    return view.rivals[rival].name or "a rival"


def _step(
    view: View, step: Step, before: Step | None, brief: bool = False
) -> tuple[tuple[str, str], str]:
    """The verb in both its forms, and what follows it."""
    card = show_card(step.card)
    if step.source is Source.NERTS and not brief:
        card = f"your {nerts_card(view, step.card)}"
    if step.scores:
        return _SEND, f"{card} up"
    if step.fills_space:
        return _PUT, f"{card} in the space"
    if step.source is Source.PILE:
        card = with_pile(view, step.card) if step.merges else card
        return _MOVE, f"{card} onto {_onto(step, before)}"
    return _BUILD if step.source is Source.WASTE else _PUT, f"{card} on {_onto(step, before)}"


def _arrival(step: Step, before: Step) -> str:
    if step.scores:
        return "follows it up" if _follows(step, before) else "can go up"
    return "gets the space" if step.fills_space else f"goes on {_onto(step, before)}"


def _onto(step: Step, before: Step | None) -> str:
    return "it" if before and before.card == step.onto else show_card(step.onto)


def _follows(step: Step, before: Step | None) -> bool:
    return bool(before and before.scores and step.scores and next_in_suit(before.card) == step.card)
