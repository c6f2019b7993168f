"""One card as text."""

import re

from nerts_cli.engine.cards import Card, card_of, rank_of, suit_of
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.words import plain, quote

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "SCHD"  # in the engine's order
SUIT_SYMBOLS = "♠♣♥♦"
SUIT_NAMES = ("spades", "clubs", "hearts", "diamonds")
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)

_RANKS = {"10": 10, "deuce": 2, "knave": 11} | {
    word: rank for words in (RANK_LETTERS.lower(), RANK_NAMES) for rank, word in enumerate(words, 1)
}
_SUITS = {
    word: suit
    for words in (SUIT_LETTERS.lower(), SUIT_SYMBOLS, SUIT_NAMES, [n[:-1] for n in SUIT_NAMES])
    for suit, word in enumerate(words)
}
# Patterns for plain, lower-case text. Longer words come first, so that they are read whole.
RANK = f"(?:{'|'.join(sorted(_RANKS, key=len, reverse=True))})"
SUIT = f"(?:{'|'.join(sorted(_SUITS, key=len, reverse=True))})"

_CARDS = {
    spelling: card_of(rank, suit)
    for rank_word, rank in _RANKS.items()
    for suit_word, suit in _SUITS.items()
    for spelling in (rank_word + suit_word, suit_word + rank_word)
} | {"?": UNKNOWN}


def parse_card(text: str) -> Card:
    """Reads `7H`, `10♥`, `hearts: 3` or `six of hearts` in any case, and `?` as `UNKNOWN`."""
    card = _CARDS.get(text.lower())
    if card is None:
        card = _CARDS.get(
            re.sub(r"\s|of|(?<=\w)[-:](?=[\w\s])|\b(?:up to|to|at)\b", "", plain(text).lower())
        )
    if card is None:
        raise InputError(not_a_card(text))
    return card


def not_a_card(text: str) -> str:
    """The error message for text that is not a card."""
    return (
        f"{quote(text)} is not a card: give a rank (A, 2-10, J, Q, K) and a suit (S, H, D, C), "
        "as in 7H."
    )


def format_card(card: Card) -> str:
    """Writes a card for files and commands: `7H`, `TH` or `?`."""
    return RANK_LETTERS[rank_of(card) - 1] + SUIT_LETTERS[suit_of(card)] if card else "?"


def show_card(card: Card) -> str:
    """Writes a card for sentences: `7♥`, `10♥` or `?`."""
    return show_rank(rank_of(card)) + SUIT_SYMBOLS[suit_of(card)] if card else "?"


def show_rank(rank: int) -> str:
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]
