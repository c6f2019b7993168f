"""Takes off what chats, Markdown, spreadsheets and terminals put around a line."""

import re

from nerts_cli.notation.cards import SUIT, SUIT_NAMES, SUIT_SYMBOLS
from nerts_cli.notation.words import plain

# These stay as text until they are needed: a tidy position never compiles them.
_COLOUR = r"\x1b\[[0-9;]*m"
_TAG = r"(?i)</?(?:br|p|b|i|li|ul|ol|div|pre|code|strong|em) ?/?>|<!--.*?-->"
_FENCE = r"^\s*(?:```|~~~)[a-z]*\s*$"
_BULLETS = r"^(?:[\s>*•◦▪●○·‣⁃,;]|[-+](?=\s)|-(?=[A-Za-z\[])|\[[ xX]\]\s)+"
_COMMENT = r"(?<![^\s])(?:#(?!\d\s*[:=])|//)|#(?!\d)"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_TIME = rf"\d{{1,2}}:(?!10\s*{SUIT}\b|10\s*[{SUIT_SYMBOLS}]|10 of)\d\d(?::\d\d)?(?:\s*[ap]\.?m\.?)?"
_STAMP = rf"(?i)^[\[(]?(?:{_DATE}[,\sT]*)?{_TIME}(?!\w)(?:[,\s]*{_DATE})?[\])]?[\s-]*"


def unwrap(line: str) -> str:
    """A line without markup, bullets or quotes. A comment stays."""
    line = plain(re.sub(_COLOUR, "", line))
    if "&" in line:
        from html import unescape

        line = plain(unescape(line))
    for name, symbol in zip(SUIT_NAMES, SUIT_SYMBOLS, strict=True):
        line = line.replace(f":{name}:", symbol)
    line = re.sub(_FENCE, "", re.sub(_TAG, " ", line))
    line = re.sub(r"""[*`"\\\x1a]|(?<![^\W_])[_']+|[_']+(?![^\W_])""", "", line)
    return re.sub(r"[^\S\t]+", " ", re.sub(_BULLETS, "", line)).strip(" \t,;")


def split_comment(line: str) -> tuple[str, str]:
    """What comes before a `#` or `//`, and the comment from there on. `pile #1` has none."""
    mark = re.search(_COMMENT, re.sub(r"(?i)(pile|work|rival|opponent) #(?=\d)", r"\1  ", line))
    return (line[: mark.start()].strip(), line[mark.start() :]) if mark else (line, "")


def is_ruling(line: str) -> bool:
    """Whether a line is blank, or only draws a rule."""
    return not re.search(r"[^\s|:=~+,;.-]", line)


def without_stamp(line: str) -> str:
    """A chat line without the time at its start."""
    return re.sub(_STAMP, "", line)


def split_speaker(line: str) -> tuple[str, str]:
    """What may be the name in `Ada: ...`, `<Ada> ...` or `Ada (10:32): ...`, and the rest."""
    match = re.match(rf"(?i)(<[^>]{{1,30}}>|[^:=]{{1,40}}?(?:[\[(]{_TIME}[\])]:?|:))\s*(.*)", line)
    return (match[1], re.sub(_BULLETS, "", match[2])) if match else ("", line)


def without_number(line: str) -> str:
    """An item of a numbered list without its number."""
    return re.sub(r"^\(?\d{1,3}[.)]\s*", "", line)


def cells(line: str) -> list[str]:
    """The cells of a table's row. Other lines are one cell."""
    return [cell.strip() for cell in re.split(r"[|│\t]", line.strip("|│"))]
