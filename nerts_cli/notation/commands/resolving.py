"""Finds the move that a request means on this table. The engine says what is legal."""

from nerts_cli.engine.cards import Card, builds_on, next_in_suit
from nerts_cli.engine.moves import FOUNDATION, TURN, WAIT, Move, to_foundation, to_pile
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import refusals
from nerts_cli.notation.commands.describing import format_move, name_of
from nerts_cli.notation.commands.requests import Ambiguous, Illegal, Place, Request
from nerts_cli.notation.words import listed


def resolve(request: Request, view: View) -> Move:
    """The legal move that `request` asks of `view.me`. Raises `Illegal` or `Ambiguous`."""
    table = Table.of(view)
    if request.action == TURN and not view.me.stock and not view.me.waste:
        return WAIT
    if request.action:
        if not table.allows(0, request.action):
            raise Illegal(refusals.too_early(view))
        return request.action
    cards = _source_cards(request, view)
    moves = [_move(cards, place, view) for place in _places(request, cards, view)]
    legal = [move for move in moves if table.allows(0, move)]
    if not legal:
        raise refusals.explain(moves, cards, view, table)
    if len(legal) > 1:
        choices = [format_move(move, view.me) for move in legal]
        raise Ambiguous(f"That fits more than one pile: type {listed(choices, 'or')}.")
    return legal[0]


def _source_cards(request: Request, view: View) -> tuple[Card, ...]:
    """The cards that the request could mean, base first."""
    me, source = view.me, request.source
    if source is None:
        if request.card not in (me.nerts_top, me.waste_top, *sum(me.piles, ())):
            raise Illegal(f"You have no {show_card(request.card)} face up.")
        return (request.card,)
    if isinstance(source, int):
        cards = _pile(source, view)
    else:
        cards = me.nerts[:1] if source is Place.NERTS else me.waste[:1]
    if not cards:
        raise Illegal(refusals.empty(source, view))
    if not all(cards):
        raise Illegal(f"The top card of {name_of(source, view)} is not known.")
    if request.card and request.card not in cards:
        raise Illegal(f"{show_card(request.card)} is not face up on {name_of(source, view)}.")
    return (request.card,) if request.card else cards


def _places(request: Request, cards: tuple[Card, ...], view: View) -> list[int]:
    """The places that the request could mean, at least one."""
    piles, target = view.me.piles, request.target
    if request.onto:
        if next_in_suit(request.onto) == cards[-1]:
            return [FOUNDATION]
        under = [index for index, pile in enumerate(piles) if pile[-1:] == (request.onto,)]
        if not under:
            raise Illegal(f"None of your work piles has {show_card(request.onto)} on top.")
        return under
    if isinstance(target, int):
        _pile(target, view)
        return [target]
    if target is Place.NERTS or target is Place.WASTE:
        raise Illegal(f"Nothing is ever played onto {name_of(target, view)}.")
    spaces = [index for index, pile in enumerate(piles) if not pile][:1]  # all are alike
    if target is Place.SPACE and not spaces:
        raise Illegal("You have no space: every work pile holds a card.")
    if target is Place.ANY_PILE:
        return [index for index, pile in enumerate(piles) if pile] + spaces
    return spaces if target is Place.SPACE else [FOUNDATION]


def _move(cards: tuple[Card, ...], place: int, view: View) -> Move:
    """Picks what moves: the top card to a foundation, the run that fits to a pile, or else all."""
    if place == FOUNDATION:
        return to_foundation(cards[-1])
    fitting = builds_on(sum(view.me.piles[place][-1:])) & sum(cards)
    return to_pile(fitting or cards[0], place)


def _pile(index: int, view: View) -> tuple[Card, ...]:
    if index >= len(view.me.piles):
        raise Illegal(f"There is no pile {index + 1}: yours are 1 to {len(view.me.piles)}.")
    return view.me.piles[index]
