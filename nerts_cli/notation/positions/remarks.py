"""Tells titles and small talk from data that was not understood."""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.cards import RANK
from nerts_cli.notation.positions.entries import mentions_cards
from nerts_cli.notation.positions.keys import PILE, USUAL_KEYS
from nerts_cli.notation.words import did_you_mean, quote

# Headings of a note or a message. They say nothing about the cards.
_LABELS = (
    *("title", "name", "note", "notes", "comment", "question", "date", "time", "from", "to"),
    *("subject", "re", "round", "game", "score", "scores", "position", "puzzle", "source"),
)
_TOPICS = r"(?i)\b(?:pile|stock|waste|foundation|rival|opponent|player|pace|rule|left|empty)s?\b"
_ADVICE = "Put # before a remark."


def is_subtitle(value: str) -> bool:
    """Whether the words after a leading `Nerts:` make it a title, as in `Nerts: Friday night`."""
    words = re.match(r"[^\W\d]{2,} \w", value)
    return (
        bool(words) and not mentions_cards(value) and not re.search(rf"(?i){RANK} of|card", value)
    )


def check_remark(line: str) -> bool:
    """Refuses a line that looks like data. Otherwise, whether the answer should mention it."""
    head, _, value = (part.strip() for part in line.replace("=", ":").partition(":"))
    if value and head.lower().rstrip("0123456789# ") in _LABELS:
        # A score looks like data, though no advice depends on it.
        return mentions_cards(value) or head.lower().startswith("score")
    cards = mentions_cards(line)
    if not cards and re.fullmatch(r"(?i)\W*\w+\W+(?:cards?|values?|contents?)\W*", line):
        return False  # the head of a table
    keyed = bool(head and value) and not (head[-1].isdigit() and value[:2].isdigit())
    counts = re.fullmatch(r"[^\W\d]+ \d{1,2}", line)
    guess = did_you_mean(re.sub(r"[\d\s]+$", "", head), USUAL_KEYS) if keyed or counts else ""
    if keyed and head.lower().startswith("pile"):
        guess = " Number the work piles, as in 'pile 1'."
    if guess or (keyed and (cards or " " not in value)):
        known = " The usual keys are nerts, waste, stock, pile 1 to 4 and foundations."
        raise InputError(f"{quote(head)} is not a part of a position.{guess or known} {_ADVICE}")
    if cards or re.match(rf"(?i)(?:{PILE}) ?#?\d\b", line):
        raise InputError(
            f"cannot tell what {quote(line)} says. Write it like 'pile 1: KS QH'. {_ADVICE}"
        )
    return keyed or bool(re.search(_TOPICS, line)) or not re.search(r"[^\W\d]{2}", line)
