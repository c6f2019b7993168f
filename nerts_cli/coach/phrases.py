"""Plans and their worth in plain words."""

from nerts_cli.coach.plans import Plan, left_alone_ms
from nerts_cli.coach.steps import Source, Step
from nerts_cli.engine.cards import Card, each, next_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import Hand, View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import listed

_ACTIONS = {
    TURN: ("turn the stock", "turning"),
    WAIT: ("wait", "waiting"),
    STUCK: ("say stuck", "saying stuck"),
    CALL: ("call Nerts", "calling now"),
}
_ING = {"send": "sending", "put": "putting", "move": "moving", "build": "building"}


def instruction(view: View, plan: Plan, aside: str = "") -> str:
    """Such as "move 7♥ onto 8♠ to empty pile 3, then ...". `aside` follows the first move."""
    if not plan.steps:
        return _ACTIONS[plan.moves[0]][0]
    parts = []
    for before, step in zip((None, *plan.steps), plan.steps, strict=False):
        parts.append(_step(view, step, before) + ("" if before else aside) + _effect(step))
    return ", then ".join([", ".join(parts[:-1]), parts[-1]] if parts[1:] else parts)


def doing(view: View, plan: Plan) -> str:
    """Such as "sending 8♠ to a foundation": short, to follow "better than"."""
    if not plan.steps:
        doing = _ACTIONS[plan.moves[0]][1]
        return f"{doing} and {leaving(view, plan)}" if plan.left_alone else doing
    verb, rest = _step(view, plan.steps[0], None, brief=True).split(" ", 1)
    return f"{_ING[verb]} {rest}"


def leaving(view: View, plan: Plan) -> str:
    seconds = max(1, round(left_alone_ms(view) / 1000))
    cards = listed([show_card(card) for card in each(plan.left_alone)])
    return f"leaving {cards} alone for {seconds} s"


def worth(rules: Rules, loss: float) -> str:
    """Such as "about 2 points", or under first-out "about 6% (chance to go out)"."""
    if rules.first_out:
        return f"about {max(1, round(100 * loss))}% (chance to go out)"
    points = round(loss) if loss >= 1.95 else max(0.1, round(loss, 1))
    return f"about {points:g} point{'' if points == 1 else 's'}"


def nerts_card(view: View, card: Card) -> str:
    return f"{view.rules.pile_name} card {show_card(card)}"


def name_of(rival: Hand) -> str:
    return rival.name or "a rival"


def _step(view: View, step: Step, before: Step | None, brief: bool = False) -> str:
    card = show_card(step.card)
    if step.source is Source.NERTS and not brief:
        card = f"your {nerts_card(view, step.card)}"
    if step.source is Source.WASTE and not brief:
        card += " from the waste"
    if step.to_pile is None:
        follows = before and before.scores and next_in_suit(before.card) == step.card
        return f"send {card} {'after it' if follows else 'to a foundation'}"
    if step.fills_space:
        just_emptied = before and before.empties and before.from_pile == step.to_pile
        return f"put {card} {'there' if just_emptied else 'in the space'}"
    onto = "it" if before and before.card == step.onto else show_card(step.onto)
    if step.source is Source.PILE:
        return f"move {card} onto {onto}"
    return f"{'build' if step.source is Source.WASTE else 'put'} {card} on {onto}"


def _effect(step: Step) -> str:
    if step.empties and step.from_pile is not None:
        return f" to empty pile {step.from_pile + 1}"
    return f" to uncover {show_card(step.uncovers)}" if step.splits else ""
