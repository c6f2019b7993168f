"""A nudge says where to look, and names no card: the seeing is left to the player."""

from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.watch import Nudge
from nerts_cli.engine.rules import Rules

_WHERE_TO_LOOK = {
    Theme.RACE: "You are in a race: a rival's card wants the same place as one of yours.",
    Theme.SPLIT: "Split a pile, and a buried card can go up.",
    Theme.BRIDGE: "Your waste card is a bridge.",
}


def where_to_look(rules: Rules, nudge: Nudge) -> str:
    """Of the plan's first move, which is the one that has stood open."""
    first = nudge.plan.steps[0]
    if nudge.theme in _WHERE_TO_LOOK:
        return _WHERE_TO_LOOK[nudge.theme]
    if first.source is Source.NERTS:
        return f"Your {rules.pile_name} card has a place."
    if first.merges:
        return "One of your piles can merge onto another."
    if first.plays_out:
        return "One of your piles can be played out."
    return "One of your cards can go up." if first.scores else "Your waste card is worth building."
