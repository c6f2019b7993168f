"""Checks the move that a guest asks for, and words the answer to one that lost a race."""

from collections.abc import Iterable

from nerts_cli.engine.moves import FOUNDATION, TURN, Move, moved_card, place_of
from nerts_cli.engine.view import Hand, View
from nerts_cli.match.record import Event
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Misfit, Request, resolve
from nerts_cli.notation.commands.describing import pile_holding, source_of
from nerts_cli.notation.commands.requests import Place


def legal_move(move: Move, view: View) -> Move:
    """Returns the legal move that `move` stands for, or raises `Illegal`.

    A card in a work pile stands for as much of that pile as fits. That holds only for a move onto
    another card, since no two cards of one pile can fit the same card.
    """
    card, place = moved_card(move), place_of(move)
    source, piles = pile_holding(card, view.me), view.me.piles
    if not card:
        request = Request(move)
    elif place == FOUNDATION:
        request = Request(card=card)
    elif source not in (None, place) and place < len(piles) and piles[place]:
        request = Request(source=source, target=place)
    else:
        request = Request(card=card, target=place)
    try:
        return resolve(request, view)
    except Misfit as misfit:  # its full message says where the card does fit, which is a hint
        raise Illegal(misfit.cause) from None


def clashes(move: Move, hand: Hand, since: Iterable[Event]) -> bool:
    """Whether any event in `since` moved the same card, or touched the move's source or target."""
    card = moved_card(move)
    mine = _places(move, source_of(card, hand))
    return any(
        (card and moved_card(event.move) == card) or mine & _places(event.move, event.source)
        for event in since
    )


def beaten(name: str, move: Move, by_ms: int) -> str:
    """Returns the sentence that tells a player who won the race, and by how much."""
    margin = f"{max(by_ms, 10) / 1000:.{2 if by_ms < 995 else 1}f}"
    return f"{name} beat you to {show_card(moved_card(move))} by {margin} s."


def _places(move: Move, source: Place | int | None) -> set[Place | int | None]:
    if moved_card(move):
        return {source, place_of(move)} - {None, FOUNDATION}
    return {Place.WASTE} if move == TURN else set()
