"""The values of a position's lines: rows of cards."""

import re
from typing import NamedTuple

from nerts_cli.engine.cards import DECK_SIZE, Card
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import RANK, SUIT, SUIT_SYMBOLS, not_a_card, parse_card
from nerts_cli.notation.words import counted, quote

NOTHING = "-+|none|nothing|empty|no cards|space|blank|gone"

_CARDS = r"(?:\s*cards?)?"
_END = r"(?![a-z0-9?])"
_PART = re.compile(
    rf"""[\s,;/|.>→()\[\]{{}}&-]+|\b(?:and|on\ top|on|top|then|with|the|showing|face\ up)\b
    |(?:\+|plus)\s*(?P<plus>\d+){_CARDS}
        (?:\s*(?:more|others?|hidden|unknown|under\w*|below|face.down))?{_END}
    |(?P<more>\d+){_CARDS}\s*(?:more|others?|hidden|unknown|under\w*|beneath|below|face.?down)
        {_CARDS}(?:\ it)?\b
    |(?P<total>\d+)(?:{_CARDS}\s*(?:left|remaining|to\ go|(?:in\ )?total|in\ (?:all|pile))
        |\s*cards?)\b
    |(?P<card>\?|{RANK}[\s-]*(?:of[\s-]*)?{SUIT}(?![a-z](?<![atjqk]))
        |[{SUIT_SYMBOLS}]\s*{RANK}|\b[shdc](?:10|[2-9atjqk])\b)
    |(?P<bare>\d+){_END}""",
    re.VERBOSE | re.ASCII,
)


class Row(NamedTuple):
    cards: tuple[Card, ...]
    doubt: str = ""  # how a count that could be read in two ways was read


def parse_row(text: str) -> Row:
    """Reads `7H +8`, `9D ? ? 3S`, `ten of hearts (9 left)`, `24 cards` or `-`."""
    text = text.lower()
    if re.fullmatch(rf"[(\[]?(?:{NOTHING})?[)\].]*", text):
        return Row(())
    cards: list[Card] = []
    totals: list[re.Match[str]] = []
    at = 0
    while at < len(text):
        if not (part := _PART.match(text, at)):
            raise InputError(not_a_card(_word_at(text, at)))
        if part.lastgroup == "card":
            cards.append(parse_card(part[0]))
        elif part.lastgroup in ("plus", "more"):
            cards += [UNKNOWN] * _count(part)
        elif part.lastgroup:
            totals.append(part)
        at = part.end()
    if len(cards) > DECK_SIZE:
        raise InputError(f"that is {len(cards)} cards, and a deck has {DECK_SIZE}.")
    return _with_total(cards, totals) if totals else Row(tuple(cards))


def _with_total(cards: list[Card], totals: list[re.Match[str]]) -> Row:
    part, doubt = totals[0], ""
    if len(totals) > 1 or (part["bare"] and cards):
        if len(totals) > 1 or not part.string[: part.start()].endswith(("(", "[")):
            raise InputError(
                f"{quote(part[0])} is neither a card nor a clear count. A card needs its suit, "
                "as in 7H; '+8' is eight more cards, and '(9 left)' is nine in all."
            )
        doubt = f"({part[0]}) is taken as {counted(_count(part), 'card')} in all"
    total = _count(part)
    if total < len(cards) or (UNKNOWN in cards and total > len(cards) and "+" in part.string):
        raise InputError(f"it gives {counted(len(cards), 'card')}, but says there are {total}.")
    return Row((*cards, *[UNKNOWN] * (total - len(cards))), doubt)


def _count(part: re.Match[str]) -> int:
    digits = part[part.lastgroup or 0]
    if part["bare"] and part.string[: part.start()] == "-":
        raise InputError(f"a pile cannot have -{digits[:9]} cards.")
    if len(digits) > 4 or int(digits) > DECK_SIZE:
        raise InputError(f"{quote(digits)} is more cards than the {DECK_SIZE} of a deck.")
    return int(digits)


def _word_at(text: str, at: int) -> str:
    return (re.split(r"[\s,;(]", text[:at])[-1] + re.split(r"[\s,;)]", text[at:])[0]).upper()


def split_piles(text: str) -> list[str]:
    """The piles of a line that gives them all, split at the strongest mark in it."""
    if bracketed := re.fullmatch(r"(?:[\s,]*\[[^\[\]]*\])+", text):
        return re.findall(r"\[([^\]]*)\]", bracketed[0])
    mark = next((mark for mark in "|/;,\t" if mark in text), None)
    return [pile.strip() for pile in text.split(mark)]
