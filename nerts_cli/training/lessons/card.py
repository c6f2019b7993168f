"""The strategy guide on one screen, for the rules in force.

docs/strategy.md opens with the one for the usual rules.
"""

from typing import NamedTuple

from nerts_cli.engine.rules import Rules


class GuideCard(NamedTuple):
    """The guide in short: the test for covering a lone card, then the moves by priority."""

    test: str
    lead: str
    steps: tuple[str, ...]
    end: str


def card_for(rules: Rules) -> GuideCard:
    nerts = f"{rules.pile_name} card"
    steps = (
        "Win a race: send up a card whose only place a rival wants.",
        f"Play your {nerts}: up, else on a pile, else in a space.",
        "Make a space: send a lone card up, else merge two piles.",
        f"Build a waste card that your {nerts} or a whole pile fits on.",
        "Send up pile tops. Send waste cards only if your cards need them soon."
        if rules.first_out
        else "Send up anything else.",
        *["Split a pile to send a card up."] * (rules.stacks == "any"),
        "Wait if you can see your waste card's way up.",
        f"Build waste cards toward your {nerts} or a merge, sparing lone cards that are nearly up.",
        "Turn.",
    )
    calls = rules.call != "auto" and not rules.first_out
    return GuideCard(
        "Never cover a lone card whose way up you can see: at most two cards must go first, "
        "and they lie uncovered, yours or a rival's.",
        "Do the first that you can:",
        steps,
        f"With one {nerts} left, cover anything." + " With none, call." * calls,
    )
