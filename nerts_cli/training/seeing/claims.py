"""What a player who typed a move that did not fit thought they saw."""

from nerts_cli.coach.patterns import Pattern
from nerts_cli.engine.view import View
from nerts_cli.notation.commands.requests import Place, Request

# To a foundation, and to a work pile.
_CLAIMS: dict[object, tuple[Pattern, Pattern]] = {
    Place.NERTS: (Pattern.NERTS_UP, Pattern.NERTS_PILE),
    Place.WASTE: (Pattern.WASTE_UP, Pattern.BRIDGE),
}


def claim_of(request: Request, view: View) -> Pattern:
    named = {view.me.nerts_top: Place.NERTS, view.me.waste_top: Place.WASTE}
    source = named.get(request.card) if request.source is None else request.source
    up, across = _CLAIMS.get(source, (Pattern.PILE_UP, Pattern.MERGE))
    return up if request.target in (None, Place.FOUNDATION) and not request.onto else across
