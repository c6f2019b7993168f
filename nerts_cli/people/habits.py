"""Finds the style that a person's moves at a hosted table look most like."""

from collections import Counter
from math import log

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import FOUNDATION, STUCK, Move, moved_card, place_of
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.match.record import RoundRecord

# Of two that fit alike, the earlier is taken.
_STYLES = ("steady", "choosy", "guide", "casual", "careless", "no-merge", "waste-filler")
_SAMPLES = 20  # of each style at each move, since some lapse by chance
_UNEXPLAINED = 0.02  # the chance of any move at all: nobody plays exactly to a style


def style_seen(played: RoundRecord, seat: int) -> str:
    """Returns the style that was likeliest to make all of this person's moves."""
    table, person = played.opening_table(), played.people[seat]
    sight, fits = Sight(table, seat, Dice(0)), dict.fromkeys(_STYLES, 0.0)
    for place, event in enumerate(played.replay(table)):
        if event.seat != seat or not event.landed or person.was_covered(place):
            continue
        for name in _STYLES if event.move != STUCK else ():
            choices = Counter(_without_pile(STYLES[name].choose(sight)) for _ in range(_SAMPLES))
            fits[name] += log(_UNEXPLAINED + choices[_without_pile(event.move)] / _SAMPLES)
    return max(fits, key=fits.__getitem__)


def _without_pile(move: Move) -> tuple[int, bool]:
    """Returns a move without its work pile, since which pile takes a card is no habit."""
    return moved_card(move) or move, place_of(move) == FOUNDATION
