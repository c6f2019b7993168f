"""Measures the luck of the deal.

Only this file looks at hidden cards, and no grade depends on it.
"""

from statistics import mean

from nerts_cli.coach.weighing import SLICE_PLAYOUTS, Thinking
from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.series import play_series
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import DEFAULT_PACE_MS, View

_SEED = 4
_STYLE = "steady"


def measure_luck(deal: View, seat: int, playouts: int) -> Thinking[float]:
    """The margin that a seat gets from this deal among equals, less what it gets from any deal."""
    seats = len(deal.hands)
    styles, paces_ms = [STYLES[_STYLE]] * seats, [DEFAULT_PACE_MS] * seats
    dealt = Table.of(deal)
    playout = Playout(dealt.copy(), styles, paces_ms)
    rounds, at_once = range(max(playouts // 2, 1)), SLICE_PLAYOUTS // 4
    # A handicap is no luck. A round that began at a position is set against a usual deal.
    is_fresh = all(len(hand.cards) == DECK_SIZE and not hand.waste for hand in deal.hands)
    sizes = [len(hand.nerts) for hand in deal.hands] if is_fresh else None
    total = 0.0
    for start in rounds[::at_once]:
        some = rounds[start : start + at_once]
        for number in some:
            playout.table.copy_from(dealt)
            playout.start(number)
            playout.run()
            total += playout.table.margin(seat)
        usual = play_series(deal.rules, styles, paces_ms, _SEED, some, sizes)
        is_even = not sizes or len(set(sizes)) == 1
        total -= mean(tally.margins for tally in usual) if is_even else usual[seat].margins
        yield
    return total / len(rounds)
