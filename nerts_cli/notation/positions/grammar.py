"""Reads one line of a position into keys and values.

    line   = [time] [speaker] [list number] ([player] entry... | player [cards] | table size) | key
    entry  = key [(aside)] ":" value | key gap value that fits the key
    player = "me" | "rival" [name] | name "'s"

A line that is none of these is a remark, unless it looks like data.
"""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.positions.keys import KEYS, NUMBER, PILE, find_key, unnumbered
from nerts_cli.notation.positions.pastes import DATE, STAMP, TIME, split_speaker
from nerts_cli.notation.positions.values import CARD, EXAMPLE, NOTHING, mentions_cards
from nerts_cli.notation.words import did_you_mean, quote

KeyValue = tuple[str, str]  # a key of `KEYS` or one of those below, and its value
ME, NEW_RIVAL = "[me]", "[rival]"  # the value is the rival's name
NAMED_RIVAL = "[rival, quoted]"  # the value is the name, whatever it looks like
SAME_RIVAL = "[rival, again]"  # the rival of that name, who may have been met already
NAME = "[name]"  # `Ada:` or `# Rival`, which may begin a hand
HEADING, UNREAD = "(heading)", "(unread)"  # a key alone, and text outside the grammar
GUESS, SPEAKER, REMARK = "(guess)", "(speaker)", "(remark)"
SKIPPED = {REMARK: "Line {} is taken as a remark: {}.", SPEAKER: "Line {} is taken as sent by {}."}
_DECORATION = "[](){}<>=-~:;,.|│ \t"

_ME = "(?:my|your)(?: hand| cards)?|me|mine|you|self|player(?: ?1)?"
_RIVAL = "rival|opponent|opp|enemy|other player"
_GAP = r"(?i) (?:is|are|has) |[\s,;|.)]*(?:->|→|-(?= ?\S))\s*|[\s,;|.)]+"
_STARTS_CARDS = rf"[(\[]?(?:(?:{CARD})(?![a-z])|[+?\d]|(?:{NOTHING})\W*$)"
_COUNTED = rf"(?i)(?:{NUMBER}) (?:{CARD})"
_ORDER = r"(?i)\((?:(?:tops?|next|base|bottom|cards?|first|last|to|up) ?)+\)"
_LABELS = (
    "title|name|notes?|comment|question|date|time|from|to|subject|re|round|game|scores?|position"
    "|puzzle|source"
)
_SUBTITLE = (
    r"(?i)nert[sz]: ?(?!.*(?: of |card|known|yet|plus))[^\W\d]{2,} \w"  # Nerts: Friday night
)
# A line of these alone can say nothing about the cards.
_TITLE = (
    r"(?i)(?:\W|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|night|evening|at|my|nert[sz]"
    rf"|(?:round|game)\W*\d*|position|title|date|text|part|cards?|{DATE}|{TIME})\b)++"
)


def read_line(line: str) -> list[KeyValue]:
    """Everything that a line states. The last entry is `UNREAD` if it is outside the grammar."""
    if line == NEW_RIVAL:
        return [(NEW_RIVAL, "")]
    message = re.sub(STAMP, "", line)
    entries = _read(message)
    speaker, speech = split_speaker(message)
    if entries[0][0] == UNREAD and speaker and not mentions_cards(speaker):
        spoken = _read(speech)
        # With no time before it, `Round: 5.` is no chat, and so does not name a pile.
        number = re.fullmatch(rf"(?i)\W*(?:{NUMBER})[.,;)]*", speech)
        if message != line or not (number or spoken[0][0] in (UNREAD, HEADING)):
            return [(SPEAKER, speaker), *spoken]
    return entries


def read_player(text: str) -> KeyValue | None:
    """Reads a heading that names a player: `[rival Ada]`, `Opponent 2:` or `== me ==`."""
    bare = text.strip(_DECORATION)
    if re.fullmatch(_ME, bare.lower()):
        return ME, ""
    rival = rf"(?i)(?:(?:{_RIVAL})(?![a-z])(?:'s)?|player(?= ?[2-8]))[ :=(#,-]*(.*)"
    if not (match := re.fullmatch(rival, bare)):
        return None
    name = match[1]
    if re.fullmatch(r"\[[^\]]*\]", text.strip(": ")):
        return None if " " in name and mentions_cards(name) else (NEW_RIVAL, name)
    short = re.fullmatch(r"(?:[\w.'-]+(?: \(?[A-Z][\w.'-]*)?)?", name)  # or it may be a sentence
    named = short and name.lower() not in KEYS and not mentions_cards(name)
    return (NEW_RIVAL, name) if named else None


def fits(key: str, value: str) -> bool:
    """Whether `value` is meant for `key`: `Nerts 7h` is an entry, but `Nerts night` is a title."""
    if not (read := KEYS[unnumbered(key)].read):
        return bool(re.match(_STARTS_CARDS, value.lower()))
    try:
        read(key, value)
    except InputError:
        return value[:1].isdigit()
    return True


def read_remark(line: str) -> list[KeyValue]:
    """Takes a line outside the grammar as a remark. One that looks like data is refused."""
    if not line or (re.fullmatch(_TITLE, line) and re.search(r"\w", line)):
        return []
    head, _, value = (part.strip() for part in line.replace("=", ":").partition(":"))
    if re.match(_SUBTITLE, line) or (value and re.fullmatch(rf"(?i)(?:{_LABELS})[\d# ]*", head)):
        return [(REMARK, line)]
    keyed = bool(head and value) and not (head[-1].isdigit() and value[:2].isdigit())
    cards, advice = mentions_cards(line), ""
    if keyed or re.fullmatch(r"[^\W\d]+ \d{1,2}", line):
        advice = did_you_mean(head.rstrip("0123456789 "), KEYS)
    if keyed and head.lower().startswith("pile"):
        advice = " Number the work piles, as in 'pile 1'."
    if advice or (keyed and (cards or " " not in value)):
        cause = f"{quote(head)} is not a part of a position."
    elif cards or re.match(rf"(?i)(?:{PILE}) ?#?\d\b", line):
        cause = f"cannot tell what {quote(line)} says."
    else:
        name = re.fullmatch(r"\[([^\]]+)\]|(\w+):", line)
        return [(REMARK, line)] + ([(NAME, name[1] or name[2])] if name else [])
    raise InputError(f"{cause}{advice} Put # before a remark.{'' if advice else ' ' + EXAMPLE}")


def _read(text: str) -> list[KeyValue]:
    text = text.strip("|│ \t")
    item = re.sub(r"^\(?\d{1,3}[.)](?![\d.]*$)[\s|]*", "", text)
    if re.match(_SUBTITLE, item) and not mentions_cards(item):
        return [(UNREAD, item)]
    if entries := _statement(item) or _statement(text):
        return entries
    if item.strip("[]=()").isdigit() or not (key := find_key(item.strip(_DECORATION))):
        return [(UNREAD, item)]
    key, _ = _named(key, "")
    return [(key, "") if key.startswith(("pile", "rivals")) else (HEADING, key)]


def _statement(text: str) -> list[KeyValue]:
    if entries := _entries(text):
        return entries
    bare = text.strip(_DECORATION).lower()
    if size := re.fullmatch(rf"(no|\d+) (?:{_RIVAL}|(player))s?|(?:playing )?(?:alone|solo)", bare):
        return [("players" if size[2] else "rivals", size[1] or "0")]
    size = re.fullmatch(rf"(?:{_RIVAL})(?: ?[:=] ?(\d+|none)|s|'s (?:cards|hand))", bare)
    if size and not (size[1] and "[" in text):
        return [("rivals", size[1] or "")]
    if player := read_player(text):
        return [player]
    for space in list(re.finditer(r"(?<=\S)\s+", text))[:5]:
        lead, rest = text[: space.start()], text[space.end() :]
        owner = re.fullmatch(r"(\w+)'[sS]", lead)
        if not (player := read_player(lead) or (owner and (SAME_RIVAL, owner[1]))):
            continue
        if player[0] != ME and lead[-1] not in ":]" and re.match(rf"(?i)(?:{NUMBER})\b", rest):
            continue  # the number in `rival 2: ...` is the rival's, not a pile's
        if entries := _entries(rest):
            again = player[0] == NEW_RIVAL and "[" not in lead
            return [(SAME_RIVAL, player[1]) if again else player, *entries]
        if player[0] == NEW_RIVAL and fits("nerts", rest) and mentions_cards(rest):
            guess = f"{quote(rest)} is taken as a rival's Nerts pile"
            return [player, (GUESS, guess), ("nerts", rest)]
    return []


def _entries(text: str) -> list[KeyValue]:
    """Reads `key: value`, perhaps several times on one line."""
    entries, entry = [], _entry(text, weak=True)
    while entry:
        (key, value), entry = entry, None
        for word in re.finditer(r"(?<![\w+])\w", value) if re.search("[:=,;.]", value) else ():
            before, rest = value[: word.start()], value[word.start() :]
            weak = before.rstrip().endswith((",", ";", ".")) and word[0].isalpha()
            entry = _entry(rest, weak and not re.match(CARD, rest.lower()))
            if entry and re.match(_COUNTED, rest) and not key.startswith("pile"):
                entry = None  # `two aces` counts cards, unless piles are being listed
            if entry:
                value = before.rstrip(" \t,;|/.")
                break
        entries.append((key, value.strip(" \t,;|")))
    return entries


def _entry(text: str, weak: bool) -> KeyValue | None:
    """The key that `text` starts with, and all the rest. If `weak`, it may lack its colon."""
    match = re.match(r"([^:=(]{1,40})(\([^):=]*\))? ?(?:=>|[:=])(.*)", text)
    if match and (key := find_key(match[1])):
        aside, value = match[2] or "", match[3].strip()
        one_order = key.startswith(("pile", "work-piles", "foundation"))
        if aside and re.fullmatch(_ORDER if one_order else r"(?i)\(top(?:s| cards?)?\)", aside):
            aside = ""
        return _named(key, f"{value} {aside}".strip())
    for gap in reversed(list(re.finditer(_GAP, text[:60]))) if weak else ():
        head, value = text[: gap.start()], text[gap.end() :]
        if head.isdigit() and value[:1].isdigit() and not mentions_cards(value):
            continue  # only numbers, such as a date
        if (key := find_key(head)) == "total" and gap[0].endswith("-"):
            value = f"-{value}"  # a minus sign, for once, and no dash
        if key and fits(*(entry := _named(key, value))):
            return entry
    return None


def _named(key: str, value: str) -> KeyValue:
    """Tells the work piles from the rules about them, which go by the same words."""
    if key in ("piles", "work-piles") or (key == "stacks" and mentions_cards(value)):
        key = "work-piles" if value.strip(" \t,;|").isdigit() else "piles"
    return key, value
