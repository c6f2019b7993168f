"""Strips a view of the details that a hint must not depend on.

Playouts are noisy, so any change to their input can tip a close call. With only the essentials
left, a table that looks the same gets the very same playouts, and so the same hint.
"""

from dataclasses import replace
from math import log

from nerts_cli.engine.cards import DECK, Cards, each, suit_of
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.styles.ways import nearly_up
from nerts_cli.engine.view import DEFAULT_PACE_MS, UNKNOWN, Hand, View

# The player counts as like the rivals, or as this many times quicker or slower, or its square.
_PACE_STEP = 3


def forgetful(view: View) -> View:
    """The view of a player who knows the top of the waste, and no other card of waste or stock."""
    return _with_me(view, _forgetful(view.me))


def without_waste(view: View) -> View:
    """The view with the player's waste gathered into the stock, so that no waste card shows."""
    return _with_me(view, _gathered(view.me))


def essentials(view: View, at_stake: Cards = DECK) -> View:
    """The view that playouts start from: no history, and only a rough pace for the player.

    A rival's waste card is kept only if it is nearly up, and in a suit of the cards `at_stake`.
    """
    suits = {suit_of(card) for card in each(at_stake)}
    nearly = each(nearly_up(Foundations(view.foundations).wanted))
    soon = sum(card for card in nearly if suit_of(card) in suits)
    rivals = [_forgetful(h) if h.waste_top & soon else _gathered(h) for h in view.rivals]
    hands = (replace(view.me, pace_ms=_rough_pace_ms(view)), *rivals)
    return replace(view, hands=tuple(replace(h, idle=0, stuck=False, home=0) for h in hands))


def _rough_pace_ms(view: View) -> int:
    """Rounds the player's pace, which drifts with every move and while they read the hint."""
    if not view.rivals:
        return DEFAULT_PACE_MS
    paces_ms = sorted(rival.pace_ms for rival in view.rivals)
    usual_ms = paces_ms[(len(paces_ms) - 1) // 2]  # `statistics` is slow to import
    steps = round(log(view.me.pace_ms / usual_ms, _PACE_STEP))
    return max(1, round(usual_ms * float(_PACE_STEP) ** steps))


def _forgetful(hand: Hand) -> Hand:
    waste = hand.waste[:1] + (UNKNOWN,) * len(hand.waste[1:])
    return replace(hand, waste=waste, stock=(UNKNOWN,) * len(hand.stock), glimpsed=0)


def _gathered(hand: Hand) -> Hand:
    return replace(hand, waste=(), stock=(UNKNOWN,) * len(hand.waste + hand.stock), glimpsed=0)


def _with_me(view: View, me: Hand) -> View:
    return replace(view, hands=(me, *view.rivals))
