"""Splits a position's text into entries, also from tables and lists that span several lines."""

import json
import re
from collections.abc import Iterator, Sequence

from nerts_cli.errors import InputError
from nerts_cli.notation.positions import grammar
from nerts_cli.notation.positions.grammar import (
    HEADING,
    NAME,
    NAMED_RIVAL,
    REMARK,
    UNREAD,
    KeyValue,
)
from nerts_cli.notation.positions.keys import KEYS, find_key, unnumbered
from nerts_cli.notation.positions.pastes import unwrap
from nerts_cli.notation.positions.values import NOTHING, mentions_cards

# What the program writes needs no grammar, and a stream of it is read several times as fast.
_TIDY = re.compile(
    r"(?!piles?:)([a-z-]+|pile \d): ((?:\w[SCHD] |\? ){0,52}[a-zA-Z\d?+.-]{1,20})", re.ASCII
)
_QUOTED_NAME = re.compile(r'\[rival ("(?:[^"\\\x00-\x1f]|\\["\\])*")\]')
_LISTS = {"piles": "pile", "foundations": "foundations"}  # may have one item to a line


class LineError(InputError):
    """A problem in one line. Its cause may name an `other` line as `{line}`, or as an `{aside}`."""

    cause: str
    other: int

    def __init__(self, number: int, cause: object, other: int = 0) -> None:
        self.number = number
        known = isinstance(cause, LineError) and (cause.cause, cause.other)
        self.cause, self.other = known or (str(cause), other)
        super().__init__(self.worded(()))

    def named(self, names: Sequence[str]) -> "LineError":
        """Rewords the error to call the lines by `names`, and returns it."""
        self.args = (self.worded(names),)
        return self

    def worded(self, names: Sequence[str]) -> str:
        """The message, led by the line's name unless that is empty."""
        name, cause = name_line(self.number, names), self.cause
        if self.other:
            other = name_line(self.other, names)
            cause = cause.format(line=other or "another line", aside=other and f" ({other})")
        return f"{name}: {cause}" if name else cause


def name_line(number: int, names: Sequence[str]) -> str:
    return names[number - 1] if number <= len(names) else f"line {number}"


def read_lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yields each entry of the text: its line number, its key and its value."""
    entries: list[KeyValue]
    columns: list[str] = []  # the keys along the top of a table
    above, items = "", 0  # a key that still lacks its value, and the lines of it so far
    for number, typed in enumerate(re.split("\r{0,2}\n|[\r\x85\u2028\u2029]", text), 1):
        if (tidy := _TIDY.fullmatch(typed)) and unnumbered(tidy[1]) in KEYS:
            columns, above = [], ""
            yield number, tidy[1], tidy[2]
            continue
        if quoted := _QUOTED_NAME.fullmatch(typed.strip()):
            columns, above = [], ""
            yield number, NAMED_RIVAL, json.loads(quoted[1])
            continue
        try:
            line, comment = unwrap(typed)
            cells = [cell.strip() for cell in re.split(r"[|│\t]", line.strip("|│"))]
            if not line.strip("|:=~+,;.- \t") and not (line == "-" and above):
                entries = []
            elif len(cells) > 2 and all(find_key(cell) and not cell.isdigit() for cell in cells):
                entries, columns = [], [find_key(cell) or "" for cell in cells]
            elif len(cells) == len(columns):
                entries, columns, above = list(zip(columns, cells, strict=True)), [], ""
            else:
                *entries, (key, value) = grammar.read_line(line)
                if key != UNREAD:
                    entries.append((key, value))
                    above = value if key == HEADING else "" if value or key[0] == "[" else key
                    columns, items = [], 0
                elif not (above and _continues(above, value)):
                    entries += grammar.read_remark(value)
                elif above in _LISTS and not re.search("[/|]", value):
                    items += 1
                    entries.append((f"{_LISTS[above]} {items}", value))
                else:
                    entries, above = [*entries, (above, value)], ""
        except InputError as error:
            raise LineError(number, error) from None
        yield from ((number, *entry) for entry in entries + _in_comment(line, comment))


def _continues(key: str, line: str) -> bool:
    if KEYS[unnumbered(key)].read:
        return grammar.fits(key, line)
    return mentions_cards(line) or bool(re.fullmatch(rf"(?i)\d+( cards| left)?|{NOTHING}", line))


def _in_comment(line: str, comment: str) -> list[KeyValue]:
    if comment.startswith("//") and mentions_cards(comment):  # it may be a doubled separator
        return [(REMARK, comment)]
    player = comment and not line and "[" not in comment and grammar.read_player(comment.strip("#"))
    return [(NAME, player[1])] if player else []  # a heading in Markdown
