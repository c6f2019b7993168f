"""The words that people use for the parts of a position."""

import re

from nerts_cli.engine.rules import OTHER_NAMES
from nerts_cli.notation.rules import SWITCHES

RIVAL = "rival|opponent|opp|enemy|other player"
PILE = "work pile|working pile|work|pile|tableau|column|col|stack|river|row|wp|p|w|t"
_NUMBERS = ("one", "two", "three", "four", "five", "six")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

# Each key with its other names. Those of a row of cards may also end in `pile`, `card` or `top`.
_ROWS = {
    "nerts": "|".join(OTHER_NAMES) + "|peanuts|peanut|nert|demon|off|reserve|n",
    "waste": "discard|discards|talon|turned|stream|w",
    "stock": "deck|draw|in hand|stock left|stock count|stock size",
    "foundations": "foundation|centre|center|middle|in the middle|lake|aces|common|shared|f",
    "piles": "working piles|work|tableau|columns|river",
}
_SETTINGS = {
    "nerts left": "nerts count|nerts remaining|nerts cards left|cards left",
    "pace": "speed",
    "idle": "idle turns",
    "rules": "rule|ruleset|preset|variant",
    "rivals": "opponents",
    "players": "decks",
    "turn-by": "",
} | dict.fromkeys(SWITCHES, "")

# Every `pile N` belongs to a hand too.
HAND_KEYS = ("nerts", "nerts left", "waste", "stock", "piles", "pace", "idle")
USUAL_KEYS = (*_ROWS, *_SETTINGS, "pile")


def _squeeze(text: str) -> str:
    return re.sub(r"[\s_#.-]", "", text.lower())


_KEYS = {
    (name + ending).replace(" ", "").replace("-", ""): key
    for table, endings in (
        (
            _ROWS,
            (
                "",
                "pile",
                "piles",
                "card",
                "cards",
                "top",
                "tops",
                "topcard",
                "piletop",
                "piletopcard",
            ),
        ),
        (_SETTINGS, ("",)),
    )
    for key, names in table.items()
    for name in filter(None, (key, *names.split("|")))
    for ending in endings
}
_NUMBERED = (
    rf"(?:{PILE.replace(' ', '')})?(?:no)?(?P<after>[0-9]{{1,2}}|{'|'.join(_NUMBERS)})"
    rf"|(?P<before>[1-9](?=st|nd|rd|th)|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?(?:work)?pile"
    r"|foundation(?P<foundation>[0-9]{1,2})"
)


def find_key(text: str) -> str | None:
    """The tidy key for what somebody wrote: `Pounce` is `nerts`, and `Work #3` is `pile 3`."""
    squeezed = _squeeze(text)
    if key := _KEYS.get(squeezed):
        return key
    if not (match := re.fullmatch(_NUMBERED, squeezed)):
        return None
    if match["foundation"]:
        return f"foundation {int(match['foundation'])}"
    word = match["after"] or match["before"]
    return f"pile {int(word) if word.isdigit() else (_NUMBERS + _ORDINALS).index(word) % 6 + 1}"


def is_hand_key(key: str) -> bool:
    return key in HAND_KEYS or key.startswith("pile ")


def holds_cards(key: str) -> bool:
    return key not in _SETTINGS
