"""Objects as they are stored, and back. Cards and moves are here, and the rest is in the files.

This text is part of the file's format, so it owes nothing to the engine's integers or to what
players type, which are both free to change. Each decoder refuses what no release wrote, so the
decoders are also the checks for damage.

- `values`: checks on times, numbers and JSON objects
- `deals`, `seats`: rules and the cards on a table, and who sits there
- `records`: a game, replayed move by move
- `summaries`: a finished round, without replaying it
- `reviews`: reviews and their findings
- `training`: attempts at puzzles, workouts and sightings
- `sheets`, `sheet_columns`: score sheets, and the names on them
"""

from collections.abc import Iterable

from nerts_cli.engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, card_of
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move, to_foundation, to_pile
from nerts_cli.engine.rules import RANGES
from nerts_cli.engine.view import UNKNOWN

_CARDS = {
    f"{rank_letter}{suit_letter}": card_of(rank, suit)
    for rank, rank_letter in enumerate("A23456789TJQK", start=1)
    for suit, suit_letter in ((SPADES, "S"), (CLUBS, "C"), (HEARTS, "H"), (DIAMONDS, "D"))
}
_MOVES = {
    "turn": TURN,
    "wait": WAIT,
    "stuck": STUCK,
    "call": CALL,
    **{f"{text}>F": to_foundation(card) for text, card in _CARDS.items()},
    **{
        f"{text}>{pile + 1}": to_pile(card, pile)
        for text, card in _CARDS.items()
        for pile in range(RANGES["work_piles"][1])
    },
}
_CARDS["?"] = UNKNOWN
_CARD_TEXTS = {card: text for text, card in _CARDS.items()}
_MOVE_TEXTS = {move: text for text, move in _MOVES.items()}


def encode_move(move: Move) -> str:
    return _MOVE_TEXTS[move]


def decode_move(text: str) -> Move:
    return _MOVES[text]


def encode_cards(cards: Iterable[Card]) -> str:
    return " ".join(_CARD_TEXTS[card] for card in cards)


def decode_cards(text: str) -> tuple[Card, ...]:
    return tuple(_CARDS[card] for card in text.split())
