"""Writes a move as text: what to type for it, and what it does."""

from collections.abc import Iterable

from nerts_cli.engine.cards import Card
from nerts_cli.engine.moves import CALL, FOUNDATION, STUCK, TURN, WAIT, Move, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import Hand, View
from nerts_cli.notation.cards import format_card, show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.commands.vocabulary import ACTIONS

_ACTIONS = {verb.move: verb.words[0] for verb in ACTIONS}
_DEEDS = {TURN: "turn the stock", WAIT: "wait", STUCK: "say you are stuck", CALL: "end the round"}


def format_move(move: Move, hand: Hand) -> str:
    """The shortest command that means `move` for the player who holds `hand`."""
    card, place = moved_card(move), place_of(move)
    if not card:
        return _ACTIONS[move]
    target = "" if place == FOUNDATION else str(place + 1)
    if card == hand.nerts_top:
        return f"n{target}"
    if card == hand.waste_top:
        return f"w{target}"
    index = pile_holding(card, hand)
    if index is not None:
        pile = hand.piles[index]
        meant = pile[-1] if place == FOUNDATION else card if hand.piles[place] else pile[0]
        if card == meant:
            return f"{index + 1}{target}"
    return format_card(card).lower() + target


def format_plan(moves: Iterable[Move], view: View) -> list[str]:
    """Each move as typed in the position that the earlier ones leave."""
    table = Table.of(view)
    seat = table.seats[0]
    commands = []
    for move in moves:
        commands.append(format_move(move, seat.hand()))
        if seat.layout.allows(move, table.foundations):  # not so for a card that `view` hides
            table.play(0, move)
    return commands


def describe_move(move: Move, view: View) -> str:
    """What a legal move does, as in `7♥ onto 8♠ (pile 2)`."""
    card, place = moved_card(move), place_of(move)
    if not card:
        return _DEEDS[move]
    if place == FOUNDATION:
        return f"{show_card(card)} to a foundation"
    moved = show_card(card)
    index = pile_holding(card, view.me)
    if index is not None and (top := view.me.piles[index][-1]) != card:
        moved += f"-{show_card(top)}"
    under = view.me.piles[place]
    where = f"onto {show_card(under[-1])}" if under else "into the space"
    return f"{moved} {where} (pile {place + 1})"


def pile_holding(card: Card, hand: Hand) -> int | None:
    return next((index for index, pile in enumerate(hand.piles) if card in pile), None)


def source_of(card: Card, hand: Hand) -> Place | int | None:
    """Where `card` shows in `hand`, if it does."""
    tops = {hand.nerts_top: Place.NERTS, hand.waste_top: Place.WASTE}
    return tops.get(card, pile_holding(card, hand)) if card else None


def name_of(place: Place | int, view: View) -> str:
    """Names a place for a sentence: `pile 2`, `your Nerts pile` or `the waste`."""
    if isinstance(place, int):
        return f"pile {place + 1}"
    if place is Place.NERTS:
        return f"your {view.rules.pile_in_full}"
    return f"the {place.value}"
