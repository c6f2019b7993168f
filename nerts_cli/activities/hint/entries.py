"""Reads the cards that are typed at one place of the form.

`notation/positions/` does most of the reading. Here are the short cuts that only a known place
allows: a bare count, a pile by its ends, and a change to the cards that are there.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TypeAlias

from nerts_cli.activities.hint.places import NERTS, TOPS
from nerts_cli.engine.cards import Card, builds_on, card_of, rank_of, suit_of
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import SUIT_LETTERS, format_card, parse_card, show_card, show_rank
from nerts_cli.notation.commands import Ambiguous, Illegal, Malformed
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.positions import read_foundations, read_pile, read_row
from nerts_cli.notation.words import capitalised, listed, plain
from nerts_cli.ui.scene import Area

CardRow: TypeAlias = tuple[Card, ...]


def read_entry(typed: str, area: Area, there: CardRow | None) -> CardRow:
    """Returns the cards typed for `area`, in a position's order.

    `there` are the cards that it already has, if known. Raises `Refused`, which is `Ambiguous`
    where more typing would settle it.
    """
    text = " ".join(plain(typed).lower().split())
    if area.place in (Place.NERTS, Place.WASTE):
        return _stack(text, area, there)
    if re.fullmatch(r"(?:[+-] ?[^-+ ][^-+]*)+", text):
        cards = _changed(text, there or ())
        return tuple(sorted(cards, reverse=True)) if isinstance(area.place, int) else cards
    if area.place is Place.FOUNDATION:
        return _read(lambda text, guesses: read_foundations(text, guesses, False), text)
    return _known(_read(read_row, text)) if area.place is TOPS else _work_pile(text)


def _stack(text: str, area: Area, there: CardRow | None) -> CardRow:
    """Reads a top card, a count, or both. Whichever is left out stays as it was."""
    if text.startswith("+") and there:  # so many under the card that is there
        text = format_card(there[0]) + text
    cards = _read(read_row, text, re.sub(r"(?<!\d)(\d+)$", r" (\1 left)", text))
    if any(cards[1:]):
        raise Illegal("Give only the top card, and how many cards there are, as in 7h 9.")
    if not cards:
        return ()
    top = cards[0] or (there[0] if there and "?" not in text else UNKNOWN)
    if not top and not (area.seat and area.place is Place.NERTS):
        raise Malformed("Give the top card, with its suit, as in 7h.")
    if len(cards) > 1 or re.search(r"(?<!\d)[01](?!\d)|\bone\b", text):
        return (top, *cards[1:])
    if area == NERTS and not there:
        raise Ambiguous(f"Add how many are left, counting {show_card(top)}.")
    return (top, *(there or ())[1:])


def _work_pile(text: str) -> CardRow:
    """Reads `ks qh jc 10d`, or `ks 10d hc`: the two ends, and the suits of the cards between."""
    letters = ""
    try:
        cards = _read(read_pile, text)
    except Malformed as error:
        if not (match := re.fullmatch(r"(.*?[shdc♠♥♦♣]) ([shdc ]+)", text)):
            raise error from None
        cards, letters = _read(read_pile, match[1]), match[2].replace(" ", "")
    between = [card for pair in pairwise(_known(cards)) for card in _between(*pair)]
    if len(letters) < len(between):
        ranks = listed([show_rank(rank_of(card)) for card in between])
        example = "".join(SUIT_LETTERS[suit_of(card)] for card in between).lower()
        suits = "suits" if between[1:] else "suit"
        raise Ambiguous(f"Add the {suits} of the {ranks} between them, as in {example}.")
    if len(letters) > len(between):
        raise Illegal("That is more suits than there are cards between these.")
    filled = [
        parse_card(format_card(card)[0] + suit) for card, suit in zip(between, letters, strict=True)
    ]
    return tuple(sorted((*cards, *filled), reverse=True))


def _between(base: Card, top: Card) -> list[Card]:
    """Returns cards that would join `base` to `top` in one pile, if any would."""
    cards = []
    for rank in range(rank_of(base) - 1, rank_of(top), -1):
        base = next(card for suit in range(4) if (card := card_of(rank, suit)) & builds_on(base))
        cards.append(base)
    return cards if top & builds_on(base) else []


def _changed(text: str, there: CardRow) -> CardRow:
    """Applies changes to the cards `there`: `+5h` adds a card, and `-4h` takes one away."""
    cards = list(there)
    for sign, named in re.findall(r"([+-])([^+-]+)", text):
        for card in _known(_read(read_row, named)):
            if sign == "+":
                cards.append(card)
            elif card in cards:
                cards.remove(card)
            else:
                raise Illegal(f"There is no {show_card(card)} here to take away.")
    return tuple(cards)


def _known(cards: CardRow) -> CardRow:
    if UNKNOWN in cards:
        raise Malformed("These cards lie face up: give each with its suit, as in 7h.")
    return cards


def _read(reader: Callable[[str, list[str]], CardRow], text: str, *otherwise: str) -> CardRow:
    """Reads the first text that `reader` accepts. Its guesses go unsaid, as the cards are drawn."""
    try:
        return reader(text, [])
    except InputError as error:
        if otherwise:
            return _read(reader, *otherwise)
        raise Malformed(sentence(error)) from None


def sentence(error: InputError) -> str:
    """Capitalises a position's error, which is written to follow a line's name."""
    return capitalised(str(error))
