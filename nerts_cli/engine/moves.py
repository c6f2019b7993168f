"""A move is one integer: a card and the place it goes to, or an action that moves no card.

A player has each card once, so the card also says where the move starts.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

from nerts_cli.engine.cards import DECK, Card

Move: TypeAlias = i64

FOUNDATION: Final = 7  # work piles are places 0 to 5

NO_MOVE: Final = 0
TURN: Final = 8
WAIT: Final = 9
STUCK: Final = 10
CALL: Final = 11

_PAUSE_PERCENT: Final = 60
_CHAIN_PERCENT: Final = 50


def to_pile(card: Card, pile: i64) -> Move:
    """The move of `card`, with any cards on it, to a work pile. Piles count from 0."""
    return card | pile


def to_foundation(card: Card) -> Move:
    return card | FOUNDATION


def moved_card(move: Move) -> Card:
    """The card that moves, or `NO_CARD` for an action such as `TURN`."""
    return move & DECK


def place_of(move: Move) -> i64:
    """Where a card move goes: the index of a work pile, or `FOUNDATION`."""
    return move & 15


def duration_ms(move: Move, pace_ms: i64, chained: bool = False) -> i64:
    """How long `move` takes a player whose card moves take `pace_ms`."""
    percent: i64 = 100 if moved_card(move) else _PAUSE_PERCENT
    if chained:
        percent = _CHAIN_PERCENT
    return pace_ms * percent // 100
