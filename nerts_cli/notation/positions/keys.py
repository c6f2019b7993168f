"""The keys of a position, and the other words that people use for them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from nerts_cli.engine.rules import MAX_PLAYERS, OTHER_NAMES, RANGES, STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.errors import InputError
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.rules import SWITCHES, find_preset, parse_number, with_switches
from nerts_cli.notation.words import listed, quote

LONGEST_NERTS = RANGES["nerts_size"][1]
FEWEST_PILES, MOST_PILES = RANGES["work_piles"]
OF_PLAYER, OF_TABLE = True, False  # whether a key is stated for each player, or once
_COUNTS = "nerts count|nerts remaining|nerts cards left|cards left|nerts pile size"


class PositionKey(NamedTuple):
    """One key of a position: whom it is about, its other names, and how its value is read."""

    of_player: bool
    names: str = ""
    read: Callable[[str, str], object] | None = None  # from the key and its text; none for cards


def _number(least: int, most: int) -> Callable[[str, str], int]:
    return partial(parse_number, least=least, most=most)


def _switch(key: str, text: str) -> str:
    with_switches(STANDARD, {key: text})  # a bad value is refused while its line is known
    return text


def _rivals(key: str, text: str) -> int:
    return 0 if text.lower() in ("no", "none", "-") else parse_number(key, text, 0, MAX_PLAYERS - 1)


def _total(key: str, text: str) -> int:
    """Reads a game's score, which may be below zero."""
    if not (match := re.fullmatch(r"(?i)([-+]?) ?([0-9]{1,6})(?: ?(?:points?|pts))?", text)):
        raise InputError(f"{key} must be a whole number of points, not {quote(text)}.")
    return int(match[1] + match[2])


def _style(key: str, text: str) -> str:
    if (name := re.sub(r"[\s_]+", "-", text.lower())) not in STYLES:
        raise InputError(f"{key} must be {listed(list(STYLES), 'or')}, not {quote(text)}.")
    return name


def _yes_or_no(key: str, text: str) -> bool:
    if text.lower() not in ("yes", "no"):
        raise InputError(f"{key} must be yes or no, not {quote(text)}.")
    return text.lower() == "yes"


def _turn_by(key: str, text: str) -> int:
    if text not in ("1", "3"):
        raise InputError(f"{key} must be 1 or 3, not {quote(text)}.")
    return int(text)


KEYS = {
    "nerts": PositionKey(
        OF_PLAYER, "|".join(OTHER_NAMES) + "|peanuts|peanut|nert|demon|off|reserve|stop|n"
    ),
    "waste": PositionKey(OF_PLAYER, "discard|discards|talon|turned|flipped|w"),
    "stock": PositionKey(OF_PLAYER, "deck|draw|hand|in hand|stock left|stock count|stock size"),
    "stream": PositionKey(OF_PLAYER),
    "pile": PositionKey(OF_PLAYER),  # always with its number
    "piles": PositionKey(OF_PLAYER, "working piles|work|tableau|columns|river"),
    "foundations": PositionKey(
        OF_TABLE, "foundation|centre|center|middle|in the middle|lake|aces|common|shared|f"
    ),
    "nerts left": PositionKey(OF_PLAYER, _COUNTS, _number(0, LONGEST_NERTS)),
    "pace": PositionKey(OF_PLAYER, "speed", lambda key, text: parse_pace(text, key)),
    "idle": PositionKey(OF_PLAYER, "idle turns", _number(0, 1_000_000)),
    "total": PositionKey(OF_PLAYER, "game total|game score|total score", _total),
    "style": PositionKey(OF_PLAYER, "", _style),
    "rules": PositionKey(
        OF_TABLE, "rule|ruleset|preset|variant", lambda _, text: find_preset(text)
    ),
    "rivals": PositionKey(OF_TABLE, "opponents|opps|other players", _rivals),
    "players": PositionKey(OF_TABLE, "decks", _number(1, MAX_PLAYERS)),
    "recall": PositionKey(OF_TABLE, "", _yes_or_no),
    "turn-by": PositionKey(OF_TABLE, "", _turn_by),
    **dict.fromkeys(SWITCHES, PositionKey(OF_TABLE, "", _switch)),
}

PILE = "work ?pile|working ?pile|work|pile|tableau|column|col|stack|river|row|wp|p|w|t"
_COUNTING = "one|two|three|four|five|six|first|second|third|fourth|fifth|sixth"
NUMBER = rf"[0-9]{{1,2}}|{_COUNTING}"
_ENDINGS = "|pile|piles|card|cards|top|tops|topcard|piletop|piletopcard"  # as in `Nerts card`
_BY_NAME = {
    re.sub("[ -]", "", name) + ending: key
    for key, (_, names, read) in KEYS.items()
    for name in filter(None, (key, *names.split("|")))
    for ending in ([""] if read else _ENDINGS.split("|"))
    if key != "pile"
}


@lru_cache
def find_key(text: str) -> str | None:
    """The tidy key for what somebody wrote: `Pounce` is `nerts`, and `Work #3` is `pile 3`."""
    name = re.sub(r"[\s_#.-]", "", text.lower())
    if name in _BY_NAME:
        return _BY_NAME[name]
    if match := re.fullmatch("foundation([0-9]{1,2})", name):
        return f"foundation {int(match[1])}"
    pile = rf"(?:{PILE})?(?:no)?({NUMBER})|({NUMBER})(?:st|nd|rd|th)?(?:work)?pile"
    if not (match := re.fullmatch(pile, name)):
        return None
    word = match[1] or match[2]
    return f"pile {int(word) if word.isdigit() else _COUNTING.split('|').index(word) % 6 + 1}"


def unnumbered(key: str) -> str:
    """The row of `KEYS` for a key such as `pile 3`."""
    return "foundations" if key.startswith("foundation ") else key.rstrip("0123456789 ")
