"""Takes off what chats, Markdown, spreadsheets and terminals put around a line."""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.cards import SUIT, SUIT_NAMES, SUIT_SYMBOLS
from nerts_cli.notation.words import plain

_LONGEST_LINE = 1000
# These stay as text until they are needed: a tidy position never compiles them.
_TAG = r"(?i)</?(?:br|p|b|i|li|ul|ol|div|pre|code|strong|em) ?/?>|<!--.*?-->|^\s*~~~"
_EMPHASIS = r"""[*`"\\\x1a]|(?<![^\W_])[_']+|[_']+(?![^\W_])"""
_BULLETS = r"^(?:[\s>*•◦▪●○·‣⁃,;]|[-+](?=\s)|-(?=[A-Za-z\[])|\[[ xX]\]\s)+"
_COMMENT = r"(?<![^\s])(?:#(?!\d\s*[:=])|//)|#(?!\d)"
DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
TIME = rf"\d{{1,2}}:(?!10\s*{SUIT}\b|10\s*[{SUIT_SYMBOLS}]|10 of)\d\d(?::\d\d)?(?:\s*[ap]\.?m\.?)?"
STAMP = rf"(?i)^[\[(]?(?:{DATE}[,\sT]*)?{TIME}(?!\w)(?:[,\s]*{DATE})?[\])]?[\s-]*"


def unwrap(line: str) -> tuple[str, str]:
    """A line without markup, bullets or quotes; and its comment, if it has one."""
    if len(line) > _LONGEST_LINE:  # padding and comments may be as long as they like
        line = " ".join(line.split("#")[0].split())
    if len(line) > _LONGEST_LINE:
        raise InputError(f"it is longer than {_LONGEST_LINE} characters.")
    line = plain(re.sub(r"\x1b\[[0-9;]*m", "", line))
    if "&" in line:
        from html import unescape

        line = plain(unescape(line))
    for name, symbol in zip(SUIT_NAMES, SUIT_SYMBOLS, strict=True):
        line = re.sub(f"(?<![a-z]):{name}?:", symbol, line.replace(f":{name}:", symbol))
    line = re.sub(_BULLETS, "", re.sub(_EMPHASIS, "", re.sub(_TAG, " ", line)))
    line = re.sub(r"(?i)(pile|work|rival|opponent) #(?=\d)", r"\1 ", re.sub(r"[^\S\t]+", " ", line))
    end = mark.start() if (mark := re.search(_COMMENT, line)) else len(line)
    return line[:end].strip(" \t,;"), line[end:]


def split_speaker(line: str) -> tuple[str, str]:
    """Splits off what may be a name in `Ada: ...`, `<Ada> ...` or `Ada (10:32): ...`."""
    match = re.match(
        rf"(?i)(?:<([^>]{{1,30}})>|([^:=]{{1,40}}?)(?:[\[(]{TIME}[\])]:?|:))(.*)", line
    )
    return (match[1] or match[2], re.sub(_BULLETS, "", match[3])) if match else ("", line)
