"""Telling a lost race from a move that never fitted."""

from contextlib import suppress
from dataclasses import replace

from nerts_cli.engine.cards import each, previous_in_suit
from nerts_cli.engine.moves import Move, to_foundation
from nerts_cli.match.record import PLAYER
from nerts_cli.match.round import Round
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal, Refused, Request, resolve


def resolve_racing(request: Request, round: Round) -> Move:
    """As `resolve`, but a place that a rival took while the move was typed goes on the record."""
    view = round.view()
    try:
        return resolve(request, view)
    except Illegal as refusal:
        cause = str(refusal)
    for card in each(view.me.exposed):
        if winner := round.beaten_to(to_foundation(card)):
            earlier = replace(view, foundations=(*view.foundations, previous_in_suit(card)))
            with suppress(Refused):
                if resolve(request, earlier) == winner.move:
                    round.submit(PLAYER, winner.move)
                    name = round.controllers[winner.seat].name
                    cause = f"Too late: {name} played {show_card(card)} first."
                    break
    raise Illegal(cause)
