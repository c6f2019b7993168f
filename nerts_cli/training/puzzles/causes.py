"""The clauses that a judgement's answer and its refutations share."""

from collections.abc import Sequence

from nerts_cli.coach import facts
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Step, practice_table, steps_of
from nerts_cli.coach.words import clauses
from nerts_cli.engine.cards import Card, suit_of
from nerts_cli.engine.moves import Move
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import SUIT_NAMES, show_card
from nerts_cli.notation.words import capitalised
from nerts_cli.training.puzzles import pitfalls
from nerts_cli.training.puzzles.pitfalls import (
    fed_by,
    is_plain,
    missing_below,
    racer,
)


def burying(view: View, move: Move, card: Card) -> str:
    """Such as "bury 10♣, which can go up after 9♣"."""
    is_top, short = step_of(view, move).onto == card, len(missing_below(view, card))
    if not short:  # "can go up now" would be false of a card that lies under another
        return (
            f"bury {show_card(card)}{'' if is_top else ' deeper'} just when a foundation wants it"
        )
    if not is_plain(view, pitfalls.Buries(card)):  # how far off it is would be no reason
        if (card,) in view.me.piles:
            return clauses.harm(view, facts.CoversLone(card))
        return f"bury {show_card(card)}, so that it is less likely ever to go up"
    return clauses.harm(view, (facts.Covers if is_top else facts.PilesOn)(card, short=short))


def coachs_warning(view: View, line: Sequence[Move]) -> str:
    """What the coach would say against a line that was measured as losing, with no cause found."""
    found = flaws(Situation(view), plan_of(view, line))
    return clauses.warning(view, found[0]) if found else ""


def opening(view: View, pitfall: pitfalls.Opens, lets: str) -> str:
    card, fed = show_card(pitfall.card), fed_by(view, pitfall.card)
    suit = SUIT_NAMES[suit_of(pitfall.card)]
    if not fed:
        past = f"past your {show_card(pitfall.other)}"
        return f"sending {card} up {lets} {_everyone(view)} run the {suit} {past}"
    said = f"{card} {lets} {whose(view, *fed[0])} follow it up"
    if pitfall.other == fed[0][1]:
        return f"{said}, ahead of yours"
    if pitfall.other and (rival := racer(view, pitfall.other)) is not None:
        return f"{said}, and then {whose(view, rival, pitfall.other)} may beat yours"
    if pitfall.other:
        return f"{said}, and the {suit} may run past your {show_card(pitfall.other)}"
    rival, nerts = next(each for each in fed if view.rivals[each[0]].nerts_top == each[1])
    return said if nerts == fed[0][1] else f"{said}, and soon {whose(view, rival, nerts)} too"


def in_time(view: View, card: Card) -> str:
    rival = racer(view, card)
    if rival is None:
        return "while its one place is still free"
    return f"before {whose(view, rival, card)} takes its place"


def whose(view: View, rival: int, card: Card) -> str:
    hand = view.rivals[rival]
    name = hand.name or (f"rival {rival + 1}" if view.rivals[1:] else "your rival")
    return f"{name}'s {'Nerts card ' if card == hand.nerts_top else ''}{show_card(card)}"


def _everyone(view: View) -> str:
    return "your rivals" if view.rivals[1:] else "your rival"


def step_of(view: View, move: Move) -> Step:
    return steps_of(practice_table(view), [move])[0]


def sentence(words: str) -> str:
    return f"{capitalised(words)}."
