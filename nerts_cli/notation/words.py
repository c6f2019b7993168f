"""Helpers for text: tidying and quoting what was typed, and wording lists, counts and names."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

_LOOKALIKES = {
    "♠": "♤",
    "♣": "♧☘🍀",
    "♥": "♡❤❣🤍💓💕💖💗",
    "♦": "♢◆◇🔶🔷🔸🔹💎",
    "10": "🔟",
    "-": "‐‑‒–—―−─━═",
    "'": "‘’",
    '"': "“”„«»",
    ",": "、",
    ".": "。",
    "": "\ufe0e\ufe0f\u20e3",  # these only say how to draw the character before
}
_PLAIN = {ord(odd): usual for usual, odds in _LOOKALIKES.items() for odd in odds}
# Unicode's pictures of playing cards have a knight between the Jack and the Queen.
_PLAIN |= {
    0x1F0A1 + 16 * row + column: f"{rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJCQK")
}
_LONGEST_QUOTE = 40
# The two joiners, the tags that spell a flag, and emoji that may be newer than this Python.
_IN_NAMES = r"[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]"


def plain(text: str) -> str:
    """`text` without invisible marks, and with one spelling for each suit, dash and digit."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def is_showable(char: str) -> bool:
    """Whether a character is part of a text, and cannot steer the terminal or turn a line round."""
    return char.isprintable() or bool(re.match(_IN_NAMES, char))


def quote(text: str) -> str:
    """Typed text for a message: short, and with its control codes spelled out."""
    text = text.strip()
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is probably a slip for, if there is one."""
    from difflib import get_close_matches  # only errors need it

    word = word.strip().lower()
    by_lower = {choice.lower(): choice for choice in choices}
    close = (
        [choice for choice in by_lower if sorted(choice) == sorted(word)]
        or get_close_matches(word, by_lower, n=1, cutoff=0.7)
        or [choice for choice in by_lower if word and choice.startswith(word)]
    )
    return by_lower[close[0]] if close else None


def hyphenated(name: str) -> str:
    """Spells a typed name as flags do: "Nerts up" and "nerts_up" both give "nerts-up"."""
    return "-".join(name.lower().replace("_", " ").split())


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to add to an error, with a space before it, or nothing."""
    choice = nearest(word, choices)
    return f" Did you mean {choice!r}?" if choice else ""


def listed(words: Sequence[str], last: str = "and") -> str:
    """Joins words as in a sentence: `a, b and c`."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """Writes a number with its noun: `1 card`, `2 cards`."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def capitalised(words: str) -> str:
    """Capitalises the first letter only, where `str.capitalize` would lower `K♠` and `Nerts`."""
    return words[:1].upper() + words[1:]


def signed(points: int) -> str:
    """Writes points with their sign: `+3`, `-3`, or nothing for 0."""
    return f"{points:+}" if points else ""


def spelled(points: int) -> str:
    """Writes -3 as `minus 3`, since a screen reader may pass over a dash."""
    return str(points).replace("-", "minus ")


def shortened(name: str, width: int) -> str:
    """Cuts a name to `width` columns of a terminal, with `…` at the cut."""
    ends = list(accumulate(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in name))
    return name if max(ends, default=0) <= width else name[: bisect_left(ends, width)] + "…"


def told_apart(names: Sequence[str], width: int) -> list[str]:
    """Shortens each name, but cuts in the middle where two would otherwise look alike."""
    short = [shortened(name, width) for name in names]
    if len(set(short)) == len(short):
        return short
    apart = []
    for name, cut in zip(names, short, strict=True):
        alike = [other for other, its in zip(names, short, strict=True) if its == cut]
        parts_at = (at for at in range(len(name)) if any(o[at:][:1] != name[at] for o in alike))
        at = next(parts_at, len(name))
        word_at = name.rfind(" ", 0, at) + 1
        differs = name[word_at if at - word_at < width // 2 else at :][: width // 2]
        apart.append(shortened(name, width - len(differs)) + differs)
    return apart


def seconds(time_ms: float | None) -> str:
    """Writes a time to a tenth of a second, `1.5 s`, or nothing for None."""
    return "" if time_ms is None else f"{time_ms / 1000:.1f} s"
