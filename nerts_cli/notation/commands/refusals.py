"""Why the engine refused a move, in the game's terms. Nothing here decides what is legal."""

from nerts_cli.engine.cards import (
    ACE,
    KING,
    Card,
    builds_on,
    is_red,
    previous_in_suit,
    rank_of,
)
from nerts_cli.engine.moves import FOUNDATION, Move, moved_card, place_of, to_pile
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import RANK_NAMES, show_card
from nerts_cli.notation.commands.describing import format_move, name_of, pile_holding
from nerts_cli.notation.commands.requests import Illegal, Misfit, Place
from nerts_cli.notation.words import capitalised, counted, listed


def too_early(view: View) -> str:
    """The message for a call made while Nerts cards are left."""
    left = counted(len(view.me.nerts), "card")
    return f"You cannot call yet: {name_of(Place.NERTS, view)} still has {left}."


def empty(source: Place | int, view: View) -> str:
    """The message for a move from an empty pile."""
    name = name_of(source, view)
    advice = ""
    if source is Place.NERTS:
        advice = " Type nerts to end the round."
    elif source is Place.WASTE and view.me.stock:
        advice = " Turn the stock first."
    return f"{capitalised(name)} is empty.{advice}"


def explain(moves: list[Move], cards: tuple[Card, ...], view: View, table: Table) -> Illegal:
    """Why none of `moves`, the readings of one request to move some of `cards`, is allowed."""
    rule = f"Under these rules, a space takes only your {view.rules.pile_name} card."
    barred = view.rules.spaces == "nerts" and view.me.nerts and view.me.nerts_top not in cards
    if len(moves) > 1:
        spare = f" {rule}" if barred and not all(view.me.piles) else ""
        return Misfit(f"{show_card(cards[0])} can go to no work pile.{spare}")
    card, place = moved_card(moves[0]), place_of(moves[0])
    if place == FOUNDATION:
        return Misfit(_not_to_foundation(card, view), _instead(card, view, table))
    if place == pile_holding(card, view.me):
        return Illegal(f"{show_card(card)} is on that pile already.")
    pile = view.me.piles[place]
    if barred and pile and len(cards) == 1 and rank_of(card) == KING:
        return Misfit(f"{show_card(card)} goes on no card. {rule}")
    if barred and not pile:
        return Misfit(rule, _instead(card, view, table))
    if not pile or card & builds_on(pile[-1]):
        return Misfit("Under these rules, only a whole pile can move.")
    return Misfit(_does_not_fit(cards, pile[-1]), _instead(card, view, table))


def _not_to_foundation(card: Card, view: View) -> str:
    index = pile_holding(card, view.me)
    if index is not None and (top := view.me.piles[index][-1]) != card:
        return f"{show_card(card)} is under {show_card(top)}."
    return f"{show_card(card)} needs {show_card(previous_in_suit(card))} on a foundation."


def _does_not_fit(cards: tuple[Card, ...], top: Card) -> str:
    """By the cards alone, since a phone's piles have no numbers."""
    card, under = show_card(cards[0]), show_card(top)
    if rank_of(top) == ACE:
        return f"{under} is an Ace, and nothing goes on one."
    if len(cards) > 1:
        return f"{under} takes {_opposite(top, -1)}, and the {card} pile has none."
    needed = "a space" if rank_of(cards[0]) == KING else _opposite(cards[0], 1)
    return f"{card} needs {needed}, not {under}."


def _opposite(card: Card, step: int) -> str:
    """`a black 8`: the other colour, a step away in rank."""
    rank = rank_of(card) + step
    name = str(rank) if ACE < rank <= 10 else RANK_NAMES[rank - 1].title()
    return f"a {'black' if is_red(card) else 'red'} {name}"


def _instead(card: Card, view: View, table: Table) -> str:
    """What to type to put `card` on a work pile, if one takes it."""
    piles = view.me.piles
    places = [index for index in range(len(piles)) if table.allows(0, to_pile(card, index))]
    builds = [index for index in places if piles[index]]
    if not builds and (card,) in piles:  # a lone card gains nothing by changing spaces
        return ""
    places = builds or places[:1]
    if not places:
        return ""
    typed = listed([format_move(to_pile(card, index), view.me) for index in places], "or")
    return f"For {'a work pile' if builds else 'the space'}, type {typed}."
