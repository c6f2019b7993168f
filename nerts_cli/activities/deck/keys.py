"""Keys for one hand: a rank and a suit act at once, and a key that begins nothing is dropped."""

import re

from nerts_cli.engine.cards import NO_CARD, Card
from nerts_cli.notation.cards import RANK, SUIT, parse_card

# These wait for Enter, so that no single key ends the round or quits.
_WORDS = ("nerts", "stuck", "pause", "help", "quit")
_RANK_KEYS = "10|[0-9atjqk]"
_SPELLED = {"0": "t", "1": "a"}


def card_in(line: str) -> Card:
    """Returns the card that a line names, or `NO_CARD`. A rank of 0 is a ten, and 1 an Ace."""
    line = re.sub(r"^[01](?=\D)", lambda key: _SPELLED[key[0]], line)
    return parse_card(line) if re.fullmatch(rf"{RANK}\s*{SUIT}", line) else NO_CARD


def after_key(typed: str) -> tuple[str | None, str]:
    """Returns the line that the last key completes, if any, and the typing that stays."""
    typed = typed.lower()
    while typed and not any(word.startswith(typed) for word in _WORDS):
        if typed == "u" or re.fullmatch(f"({_RANK_KEYS})[shdc]", typed):
            return typed, ""
        if re.fullmatch(_RANK_KEYS, typed):
            break
        typed = typed[1:]
    return None, typed
