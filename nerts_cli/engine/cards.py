"""Cards and sets of cards.

A card is an integer with one bit set, and a set of cards is the union of those bits, so one
`&` asks a question of many cards at once. Each rank takes four bits, Aces lowest, in the order
spades, clubs, hearts, diamonds. The four bits below the Aces are left free for `moves`.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

Card: TypeAlias = i64
Cards: TypeAlias = i64

NO_CARD: Final = 0  # also a card that has not been seen: neither can be played
SPADES: Final = 0
CLUBS: Final = 1
HEARTS: Final = 2
DIAMONDS: Final = 3
ACE: Final = 1
KING: Final = 13
DECK_SIZE: Final = 52

DECK: Final = 0xFF_FFFF_FFFF_FFF0
ACES: Final = 0xF0
KINGS: Final = 0xF0_0000_0000_0000
RED: Final = 0xCC_CCCC_CCCC_CCC0
_ALL_SPADES: Final = 0x11_1111_1111_1110
_ALL_HEARTS: Final = 0x44_4444_4444_4440
# Odd black cards and even red ones: a work pile holds only these, or only the others.
_ONE_FAMILY: Final = 0x3C_3C3C_3C3C_3C30


def card_of(rank: i64, suit: i64) -> Card:
    one: i64 = 1
    return one << (4 * rank + suit)


def rank_of(card: Card) -> i64:
    return (int(card).bit_length() - 1) >> 2


def suit_of(card: Card) -> i64:
    return (int(card).bit_length() - 1) & 3


def is_red(card: Card) -> bool:
    return card & RED != 0


def lowest(cards: Cards) -> Card:
    return cards & -cards


def count(cards: Cards) -> i64:
    # Adds up neighbouring bits in ever wider groups. A loop would cost a missed branch.
    cards -= cards >> 1 & 0x55_5555_5555_5555
    cards = (cards & 0x33_3333_3333_3333) + (cards >> 2 & 0x33_3333_3333_3333)
    cards = cards + (cards >> 4) & 0x0F_0F0F_0F0F_0F0F
    cards += cards >> 8
    cards += cards >> 16
    return cards + (cards >> 32) & 0xFF


def each(cards: Cards) -> list[Card]:
    """The cards of a set, lowest first."""
    listed: list[Card] = []
    while cards:
        listed.append(lowest(cards))
        cards &= cards - 1
    return listed


def next_in_suit(cards: Cards) -> Cards:
    return cards << 4 & DECK


def previous_in_suit(cards: Cards) -> Cards:
    return cards >> 4 & DECK


def with_twins(cards: Cards) -> Cards:
    """`cards`, and the other card of each one's rank and colour."""
    return ((cards | cards >> 1) & (_ALL_SPADES | _ALL_HEARTS)) * 3


def builds_on(cards: Cards) -> Cards:
    """The cards that fit on any of `cards` in a work pile: one lower, the other colour."""
    either = cards | cards >> 1
    return ((either & _ALL_SPADES) >> 2 | (either & _ALL_HEARTS) >> 6) * 3 & DECK


def holders_of(cards: Cards) -> Cards:
    """The cards that any of `cards` fits on in a work pile."""
    either = cards | cards >> 1
    return ((either & _ALL_SPADES) << 6 | (either & _ALL_HEARTS) << 2) * 3 & DECK


def leads_to(card: Card) -> Cards:
    """The lower cards that could come to lie somewhere on `card` in one work pile."""
    family: Cards = _ONE_FAMILY if card & _ONE_FAMILY else DECK & ~_ONE_FAMILY
    return family & (card - 1) & ~with_twins(card) if card else 0
