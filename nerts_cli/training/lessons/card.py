"""The guide on one card, for the rules in force. docs/strategy.md opens with the usual one."""

from typing import NamedTuple

from nerts_cli.engine.rules import Rules


class Card(NamedTuple):
    test: str
    lead: str
    steps: tuple[str, ...]
    end: str  # empty where the round ends by itself


def card_for(rules: Rules) -> Card:
    nerts = f"{rules.pile_name} card"
    rest = "Send up anything else."
    if rules.first_out:
        close = f"within three below a top or your {nerts}, in suit"
        rest = f"Send up pile tops, and waste cards {close}."
    split = "Split a pile so a card can go up."
    steps = (
        "Race: send up a card that a rival also shows, if only one place takes it.",
        f"Play your {nerts}: up, else on a pile, else in a space.",
        "Make a space: send a lone card up, else merge piles.",
        f"Build a waste card that your {nerts} or a whole pile fits on.",
        rest,
        split if rules.stacks == "any" else "Never split a pile: only whole ones move here.",
        "Wait if you can see your waste card's way up.",
        f"Build waste cards toward your {nerts} or a merge, "
        "sparing lone cards within three of going up.",
        "Turn.",
    )
    calls = rules.call != "auto" and not rules.first_out
    return Card(
        "Never cover a lone card whose way up you can see: at most two cards must go first, "
        "and those lie uncovered on the table.",
        "Do the first that you can:",
        steps,
        f"With your {rules.pile_in_full} empty, call." if calls else "",
    )
