"""Reads the cards in a value, such as `7H +8`. A reader notes what it had to guess in `guesses`."""

import re
from itertools import pairwise

from nerts_cli.engine.cards import ACES, DECK_SIZE, Card, previous_in_suit
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import (
    RANK,
    RANK_NAMES,
    SUIT,
    SUIT_SYMBOLS,
    not_a_card,
    parse_card,
    show_card,
)
from nerts_cli.notation.words import counted, quote

EXAMPLE = """Give each pile a line of its own, like this:
  nerts: 7H +8
  piles: KS QH / 8S / - / 5D 4C
  waste: 9D
  foundations: 2S AD"""
NOTHING = r"-+|(?:none|nothing|empty|no cards|space|blank|gone)(?: yet)?"
CARD = (
    rf"{RANK}[\s-]*(?:of[\s-]*)?{SUIT}(?![a-z](?<![atjqk]))|[{SUIT_SYMBOLS}]\s*{RANK}"
    rf"|\b(?=[a-z]{{4}}){SUIT}(?::|\ up\ to|\ to|\ at)?\s*{RANK}\b"
)

_CARDS = r"(?:\s*cards?)?"
_HIDDEN = r"(?:more|others?|hidden|unknown|under(?:neath)?|beneath|below|face.?down)"
_COUNT_WORD = rf"\b(?:{'|'.join(RANK_NAMES[1:10])})(?= (?:left|cards|{_HIDDEN}))"
_UP_TO = r"\s*(?:-+>?|>|→|\.\.+|(?:up )?to|through|thru)\s*"
_UPWARD = r"bottom\ (?:card\ )?first|bottom\ (?:to\ top|up)|top\ (?:card\ )?last"
_PART = re.compile(
    rf"""(?:\+|plus)\s*(?P<plus>\d+){_CARDS}(?:\s*{_HIDDEN}(?:\ it)?)?(?![a-z0-9?])
    |(?P<more>\d+){_CARDS}(?:\s*{_HIDDEN})+{_CARDS}(?:\ it)?\b
    |(?P<total>\d+)(?:{_CARDS}\s*(?:left|remaining|to\ go|(?:in\ )?total|in\ (?:all|pile))
        |\s*cards?)\b
    |\b(?:(?P<upward>{_UPWARD})|(?:top|next)\ (?:card\ )?first|top\ to\ bottom
        |(?P<top>top)(?:\ card|\ of)?|and|on|then|with|the|is|showing|face\ up)\b:?
    |(?P<card>\?|{CARD}|\b[shdc](?:10|[2-9atjqk])\b)
    |(?P<bare>\d+)(?![a-z0-9?])
    |[\s,;/|.<>→←•()\[\]{{}}&-]+""",
    re.VERBOSE | re.ASCII,
)
# A player has each card once, so outside the foundations `9H x8` cannot mean copies.
_TIMES = rf"(?:{CARD}) ?\(?[x×] ?\d+\b\)?|\b\d+ ?[x×] ?(?:{CARD})"
_COUNTS = "'+8' is eight more cards, and '(9 left)' is nine in all."
_TIDY = re.compile(r"((?:[2-9TJQKA][SCHD] ){0,13})(?:\+([1-3]?[0-9]) )?")
Parts = list[re.Match[str]]


def mentions_cards(text: str) -> bool:
    """Whether `text` holds a card or a count of cards. In a sentence, `as` and `ah` are words."""
    if re.search(r"\b[^\W\d]{3,}\b", text):
        text = re.sub(r"\b[Aa][shd]\b(?=,? [^\W\d])", "", text)
    cards = rf"(?<![\w'])(?:(?:{CARD})+(?![\w'])|\+\d{{1,2}}\b(?! ?\d))"
    return bool(re.search(cards, text.lower()))


def read_row(text: str, guesses: list[str], face_up: bool = False) -> tuple[Card, ...]:
    """Reads cards top first from `7H +8`, `9D ? ? 3S`, `9 cards, top 7H`, `9C 2D (top)` or `-`."""
    if tidy := _TIDY.fullmatch(text + " "):  # as the program writes it, which must be quick
        return (*map(parse_card, tidy[1].split()), *[UNKNOWN] * int(tidy[2] or 0))
    if re.search("[xX×]", text) and (times := re.search(_TIMES, text.lower())):
        raise InputError(f"{quote(times[0].upper())} is no clear count: {_COUNTS}")
    parts = _scan(text)
    shown = [part for part in parts if part["card"]]
    laid = [part for part in parts if part.lastgroup in ("card", "plus", "more")]
    under = [laid.pop()] if laid and not laid[-1]["card"] else []
    tops = {_marked(mark, shown) for mark in parts if mark["top"] and shown}
    # A pile that lies face up shows its top card, so a count before the cards is its bottom.
    rising = face_up and bool(shown) and not under and not laid[0]["card"]
    if rising and tops:
        under = [laid.pop(0)]
    if tops and tops not in ({laid[0]}, {laid[-1]}):
        raise InputError("the top card must come first or last, as in '2D 5S 9C'.")
    if laid[-1] in tops if tops else rising or any(part["upward"] for part in parts):
        laid.reverse()
    cards = [card for part in laid + under for card in _cards_of(part)]
    if face_up and len(shown) > 1 and not tops and (rising or re.search("(?i)show|face up", text)):
        guesses.append(f"{show_card(cards[0])} is taken as the top card")
    return _with_total(cards, parts, guesses)


def read_pile(text: str, guesses: list[str]) -> tuple[Card, ...]:
    """Reads a work pile, base first. Only one order is legal, so words for its ends are ignored."""
    ends = r"(?i)\b(?:base|bottom|top)(?: of| card)?(?: first| last| up)?\b|\bto\b"
    cards = read_row(re.sub(ends, " ", text), guesses)
    return cards[::-1] if cards and cards[0] < cards[-1] else cards


def read_foundations(text: str, guesses: list[str], rivals_stated: bool) -> tuple[Card, ...]:
    """Reads the foundations' top cards, from `2S 5H`, `AD x2` or `AD-3D`."""
    # The program's own text states the rivals, and lists a suit downward: that needs no remark.
    downward = rivals_stated and text.isupper()
    text = re.sub(rf"\b(?:a|ace){_UP_TO}(?={RANK}(?![a-z]{{2}}))", "", text.lower())
    ranges = rf"\b(?:a|ace) ?(?:of )?({SUIT})(?:{_UP_TO}(?!a)({RANK}) ?(?:of )?\1)+(?![a-z])"

    def built(found: re.Match[str]) -> str:
        top = show_card(parse_card(found[2] + found[1]))
        guesses.append(f"{quote(found[0].upper())} is taken as one foundation, built up to {top}")
        return top

    parts = _scan(text := re.sub(ranges, built, text))
    tops = _with_total([card for part in parts for card in _cards_of(part)], parts, guesses)
    if UNKNOWN in tops:
        raise InputError("give the top card of each foundation, as in '2S 5H AD'.")
    pairs = [*pairwise(tops), *pairwise(() if downward else tops[::-1])]
    run = any(ace & ACES and ace == previous_in_suit(two) for ace, two in pairs)
    if run or re.search(rf"({SUIT}){_UP_TO}{RANK} ?\1", text):
        guesses.append(f"each card is taken as the top of its own foundation: {len(tops)} in all")
    return tops


def read_foundation(text: str) -> tuple[Card, ...]:
    """Reads the top of one foundation, if any: from `3H`, or `AH 2H 3H` either way round."""
    cards = sorted(read_foundations(text, [], rivals_stated=False))
    if any(under != previous_in_suit(card) for under, card in pairwise(cards)):
        raise InputError(
            "a numbered foundation is one pile, which goes up in suit. Give its top card, "
            "or the top card of each on one line, as in 'foundations: 2S 5H'."
        )
    return tuple(cards[-1:])


def split_piles(text: str, expected: int, guesses: list[str]) -> list[str]:
    """Splits a line that gives all the work piles, at the strongest separator in it."""
    if re.fullmatch(r"(?:[\s,]*\[[^\[\]]*\])+", text):
        return re.findall(r"\[([^\]]*)\]", text)
    mark = next((mark for mark in "|/•;,\t" if mark in text), None)
    piles = [pile.strip() for pile in text.split(mark)]
    for end in (-1, 0):
        while len(piles) > expected and not piles[end].strip("."):
            piles.pop(end)
    if not (piles[0] and piles[-1]):
        guesses.append(f"the {mark} at the end is taken as a space")
    return piles


def _scan(text: str) -> Parts:
    """The parts that mean something. A word that is no part is refused."""
    text = text.lower().strip()
    if re.fullmatch(rf"[(\[]?(?:{NOTHING})?[)\].]*", text):
        return []
    if plural := re.search(rf"\b(?:{'|'.join(RANK_NAMES)})s\b", text):  # its s is no spade
        raise InputError(f"{quote(plural[0])} does not say which cards: give each, as in 'AC AC'.")
    text = re.sub(_COUNT_WORD, lambda word: str(RANK_NAMES.index(word[0]) + 1), text)
    if "x" in text or "×" in text:
        card = rf"(?P<card>\?|{CARD})"
        for copies in (rf"\b(?P<n>[1-9]) ?[x×] ?{card}", rf"{card} ?\(?[x×] ?(?P<n>[1-9])\b"):
            text = re.sub(copies, lambda found: f"{found['card']} " * int(found["n"]), text)
    parts, at = [], 0
    while at < len(text):
        if not (part := _PART.match(text, at)):
            word = re.split(r"[\s,;(]", text[:at])[-1] + re.split(r"[\s,;)]", text[at:])[0]
            prose = len(re.findall(r"\b[a-z]{3,}", text)) > 2
            raise InputError(not_a_card(word.upper()) + f" {EXAMPLE}" * prose)
        parts.append(part)
        at = part.end()
    return [part for part in parts if part.lastgroup]


def _marked(mark: re.Match[str], shown: Parts) -> re.Match[str]:
    """The card that the word `top` belongs to: `9C (top) 2D`, but `9C, top 2D`."""
    before = [part for part in shown if part.end() <= mark.start()]
    after = shown[len(before) :]
    opens = re.search(r"(?:[,;(]|with|and|then)(?: ?(?:on|the))* ?$", mark.string[: mark.start()])
    leads = after and opens and mark.string[mark.end() : after[0].start()].strip() in ("", "is")
    return after[0] if leads or not before else before[-1]


def _cards_of(part: re.Match[str]) -> list[Card]:
    if part["card"]:
        return [parse_card(part[0])]
    return [UNKNOWN] * _count(part) if part["plus"] or part["more"] else []


def _with_total(cards: list[Card], parts: Parts, guesses: list[str]) -> tuple[Card, ...]:
    if len(cards) > DECK_SIZE:
        raise InputError(f"that is {len(cards)} cards, and a deck has {DECK_SIZE}.")
    if not (totals := [part for part in parts if part.lastgroup in ("total", "bare")]):
        return tuple(cards)
    part = totals[0]
    if len(totals) > 1 or (part["bare"] and cards):
        if len(totals) > 1 or not part.string[: part.start()].endswith(("(", "[")):
            raise InputError(
                f"{quote(part[0])} is neither a card nor a clear count. A card needs its suit, "
                f"as in 7H; {_COUNTS}"
            )
        guesses.append(f"({part[0]}) is taken as {counted(_count(part), 'card')} in all")
    total = _count(part)
    if total < len(cards) or (total > len(cards) and any(p["plus"] for p in parts)):
        raise InputError(f"it gives {counted(len(cards), 'card')}, but says there are {total}.")
    return (*cards, *[UNKNOWN] * (total - len(cards)))


def _count(part: re.Match[str]) -> int:
    digits = part[part.lastgroup or 0]
    if part["bare"] and part.string[: part.start()] == "-":
        raise InputError(f"a pile cannot have -{digits[:9]} cards.")
    if len(digits) > 4 or int(digits) > DECK_SIZE:
        raise InputError(f"{quote(digits)} is more cards than the {DECK_SIZE} of a deck.")
    return int(digits)
