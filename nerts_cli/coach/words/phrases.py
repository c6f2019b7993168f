"""Plans and their worth in plain words."""

from nerts_cli.coach.plans import Plan, left_alone_ms
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import Card, Cards, each, next_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import listed

_ACTIONS = {
    TURN: ("turn the stock", "turning"),
    WAIT: ("wait", "waiting"),
    STUCK: ("say stuck", "saying stuck"),
    CALL: ("call Nerts", "calling now"),
}
_SEND, _PUT = ("send", "sending"), ("put", "putting")
_MOVE, _BUILD = ("move", "moving"), ("build", "building")


def instruction(view: View, plan: Plan, aside: str = "") -> str:
    """Such as "move 7♥ onto 8♠ to empty pile 3, then ...". `aside` follows the first move."""
    if not plan.steps:
        return _ACTIONS[plan.moves[0]][0]
    parts = []
    for before, step in zip((None, *plan.steps), plan.steps, strict=False):
        (verb, _), rest = _step(view, step, before)
        parts.append(f"{verb} {rest}{'' if before else aside}{_effect(step)}")
    return ", then ".join([", ".join(parts[:-1]), parts[-1]] if parts[1:] else parts)


def doing(view: View, plan: Plan) -> str:
    """Such as "sending 8♠ to a foundation": short, to follow "better than"."""
    if not plan.steps:
        doing = pausing(plan.moves[0])
        return f"{doing} and {leaving(view, plan)}" if plan.left_alone else doing
    (_, verb), rest = _step(view, plan.steps[0], None, brief=True)
    return f"{verb} {rest}"


def in_full(view: View, plan: Plan, for_ms: int) -> str:
    """Its instruction, and what to leave alone afterwards."""
    leave = f", and leave {_alone(plan.left_alone, for_ms)}" if plan.left_alone else ""
    return instruction(view, plan) + leave


def pausing(move: Move) -> str:
    """Such as "turning"."""
    return _ACTIONS[move][1]


def leaving(view: View, plan: Plan) -> str:
    return f"leaving {_alone(plan.left_alone, left_alone_ms(view))}"


def emptied(plan: Plan) -> str:
    assert plan.emptying and plan.emptying.from_pile is not None
    return f"pile {plan.emptying.from_pile + 1}"


def worth(rules: Rules, loss: float) -> str:
    """Such as "about 2 points", or under first-out "about 6% (chance to go out)"."""
    if rules.first_out:
        return f"about {max(1, round(100 * loss))}% (chance to go out)"
    points = round(loss) if loss >= 1.95 else max(0.1, round(loss, 1))
    return f"about {points:g} point{'' if points == 1 else 's'}"


def nerts_card(view: View, card: Card) -> str:
    return f"{view.rules.pile_name} card {show_card(card)}"


def rival_name(view: View, rival: int) -> str:
    return view.rivals[rival].name or "a rival"


def _alone(cards: Cards, for_ms: int) -> str:
    names = listed([show_card(card) for card in each(cards)])
    return f"{names} alone for {max(1, round(for_ms / 1000))} s"


def _step(
    view: View, step: Step, before: Step | None, brief: bool = False
) -> tuple[tuple[str, str], str]:
    """The verb in both its forms, and what follows it."""
    card = show_card(step.card)
    if step.source is Source.NERTS and not brief:
        card = f"your {nerts_card(view, step.card)}"
    if step.source is Source.WASTE and not brief:
        card += " from the waste"
    if step.to_pile is None:
        follows = before and before.scores and next_in_suit(before.card) == step.card
        return _SEND, f"{card} {'after it' if follows else 'to a foundation'}"
    if step.fills_space:
        just_emptied = before and before.empties and before.from_pile == step.to_pile
        return _PUT, f"{card} {'there' if just_emptied else 'in the space'}"
    onto = "it" if before and before.card == step.onto else show_card(step.onto)
    if step.source is Source.PILE:
        return _MOVE, f"{card} onto {onto}"
    return _BUILD if step.source is Source.WASTE else _PUT, f"{card} on {onto}"


def _effect(step: Step) -> str:
    if step.empties and step.from_pile is not None:
        return f" to empty pile {step.from_pile + 1}"
    return f" to uncover {show_card(step.uncovers)}" if step.splits else ""
