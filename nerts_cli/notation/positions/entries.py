"""What one unwrapped line says: the values that it gives, or the player that it turns to."""

import re
from typing import NamedTuple

from nerts_cli.engine.rules import OTHER_NAMES, PRESETS, WORDS
from nerts_cli.notation.cards import RANK, SUIT, SUIT_SYMBOLS
from nerts_cli.notation.positions.keys import RIVAL, find_key, holds_cards
from nerts_cli.notation.positions.values import NOTHING

# Keys that say whose cards follow. The value is the rival's name.
ME = "[me]"
NEW_RIVAL = "[rival]"
RIVALS = "[rivals]"  # a title over the rivals: it begins one only if cards follow directly
SAME_RIVAL = "[rival, again]"  # the rival of that name, who may have been met already

_ME = "me|my|mine|my hand|my cards|you|your|your hand|your cards|self|player|player ?1"
_RIVAL = rf"(?:(?:{RIVAL})(?![a-z])(?:'s)?|player(?= ?[2-8]))"
_CARD = rf"{RANK} ?(?:of )?{SUIT}|[{SUIT_SYMBOLS}] ?{RANK}"
_STARTS_CARDS = rf"[(\[]?(?:(?:{_CARD})(?![a-z])|[+?\d]|(?:{NOTHING})\W*$)"
_SETTING_WORDS = {*PRESETS, *OTHER_NAMES, *(word for words in WORDS.values() for word in words)}
_LONGEST_KEY = 30


class Entry(NamedTuple):
    key: str
    value: str


def read_entries(line: str) -> list[Entry]:
    """Everything that a line states, or nothing if it is not understood."""
    if heading := read_heading(line):
        return [heading]
    if match := re.fullmatch(rf"(?i)(no|\d+) ((?:{RIVAL}|player)s?)\.?", line):
        return [Entry("players" if match[2].lower().startswith("p") else "rivals", match[1])]
    if re.fullmatch(r"(?i)(?:playing )?(?:alone|solo)\.?", line):
        return [Entry("rivals", "0")]
    if entries := _keyed(line):
        return entries
    owners = (
        (ME, rf"\[?(?:{_ME})\b()[\]:]?"),
        (NEW_RIVAL, rf"\[{_RIVAL} ?([^\]]*)\]"),
        (SAME_RIVAL, rf"{_RIVAL} ?():?"),
        (SAME_RIVAL, rf"{_RIVAL} ?#?(\w+):?"),
        (SAME_RIVAL, r"(\w+)'s"),
    )
    for key, owner in owners:
        if (match := re.match(rf"(?i){owner} ", line)) and (rest := _keyed(line[match.end() :])):
            return [Entry(key, match[1]), *rest]
    return []


def read_heading(line: str) -> Entry | None:
    """`[rival Ada]`, `Opponent 2:` or `== me ==`."""
    bare = line.strip("[](){}<>=-~:. ")
    if re.fullmatch(rf"(?i){_ME}", bare):
        return Entry(ME, "")
    if re.fullmatch(rf"(?i)(?:{RIVAL})(?:s|'s (?:cards|hand))", bare):
        return Entry(RIVALS, "")
    match = re.fullmatch(rf"(?i){_RIVAL}[ :=(#,-]*(.*)", bare)
    if not match:
        return None
    name = match[1]
    if not re.fullmatch(r"\[[^\]]*\]", line):  # without brackets it could be a sentence
        if not re.fullmatch(r"(?:[\w.'-]+(?: \(?[A-Z][\w.'-]*)?)?", name) or mentions_cards(name):
            return None
        if re.fullmatch(r"(?i)\D+[:=] ?(?:\d+|none)", bare):
            return Entry("rivals", name)
    return Entry(NEW_RIVAL, name)


def mentions_cards(text: str) -> bool:
    """Whether `text` holds a card or a count of cards. In a sentence, `as` and `ah` are words."""
    if re.search(r"\b[^\W\d]{3,}\b", text):
        text = re.sub(r"\b[Aa][shd]\b(?=,? [^\W\d])", "", text)
    cards = rf"(?<![\w'])(?:(?:{_CARD})+(?![\w'])|\+\d{{1,2}}\b(?! ?\d))"
    return bool(re.search(cards, text.lower()))


def _keyed(line: str) -> list[Entry]:
    """`key: value`, perhaps several times; or a key and its value with a weaker mark between."""
    line = re.sub(r"(?i) ?\((?:tops?|top cards?|(?:top|next) first)\)(?= ?[:=])", "", line)
    line = re.sub(r"(?i)(?<=\d) ?\((?:base|bottom)[a-z ]*\)", "", line)  # only a pile's order shows
    line = re.sub(r"^([^:=(]+)(\(\d[^)]*\)) ?[:=](.*)", r"\1:\3 \2", line)  # Nerts (9 left): 7H
    parts = re.split(r"=>|[:=]", line)
    key = find_key(parts[0]) if len(parts) > 1 else None
    if key is None:
        return _loosely_keyed(line)
    entries: list[Entry] = []
    for part in parts[1:-1]:
        starts = [word.start() for word in re.finditer(r"(?<![\w+])\w", part)]
        start = next((at for at in starts[-4:] if find_key(part[at:])), None)
        if start is None:  # the value has a colon of its own, and will be refused for it
            return [*entries, Entry(key, ":".join(parts[len(entries) + 1 :]).strip())]
        entries.append(Entry(key, part[:start].strip(" \t,;|/.")))
        key = find_key(part[start:]) or key
    return [*entries, Entry(key, parts[-1].strip(" \t,;|"))]


def _loosely_keyed(line: str) -> list[Entry]:
    """With no colon, `Nerts 7h` is a key and its value, but `Nerts night` is a title."""
    gaps = re.finditer(r"(?i) (?:is|are|has) |[\s,;|.)]*(?:->|→|-(?= ?\S))\s*|[\s,;|.)]+", line)
    for gap in reversed([gap for gap in gaps if gap.start() < _LONGEST_KEY]):
        head, value = line[: gap.start()], line[gap.end() :].strip(" \t,;|")
        if not (key := find_key(head)):
            continue
        if not holds_cards(key):
            if value.lower() in _SETTING_WORDS or re.match(r"\d", value):
                return [Entry(key, value)]
        elif head.isdigit() and value[:1].isdigit() and not mentions_cards(value):
            continue  # only numbers, such as a date
        elif re.match(_STARTS_CARDS, value.lower()):
            return [Entry(key, value)]
    return []
