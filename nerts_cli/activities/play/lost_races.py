"""Telling a lost race from a move that never fitted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from nerts_cli.engine.cards import each, previous_in_suit
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.match.record import Event
from nerts_cli.match.seat_view import SeatView, beaten_to
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Refused, Request, resolve


def resolve_racing(request: Request, seen: SeatView, submit: Callable[[Move], None]) -> Move:
    """Resolves a typed move. If a rival has just taken its place, records the lost race."""
    view = seen.view
    try:
        return resolve(request, view)
    except Illegal:
        if not (winner := _beaten_by(request, seen)):
            raise
    submit(winner.move)
    name = view.hands[winner.seat].name
    raise Illegal(f"Too late: {name} played {show_card(moved_card(winner.move))} first.")


def _beaten_by(request: Request, seen: SeatView) -> Event | None:
    view = seen.view
    for card in each(view.me.exposed):
        if winner := beaten_to(to_foundation(card), VIEWER, seen.events, seen.clock_ms):
            earlier = replace(view, foundations=(*view.foundations, previous_in_suit(card)))
            with suppress(Refused):
                if resolve(request, earlier) == winner.move:
                    return winner
    return None
