"""From text to numbered entries. A line that looks like data is never passed over in silence."""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.positions import pastes
from nerts_cli.notation.positions.entries import (
    NEW_RIVAL,
    Entry,
    mentions_cards,
    read_entries,
    read_heading,
)
from nerts_cli.notation.positions.keys import (
    PILE,
    REMARKS,
    USUAL_KEYS,
    find_key,
    holds_cards,
    is_hand_key,
)
from nerts_cli.notation.words import did_you_mean, quote

LONGEST_LINE = 1000

_TIDY = re.compile(r"([a-z][a-z -]+[a-z1-6]): ([A-Za-z0-9?+. -]+)")
_TOPICS = r"(?i)\b(?:piles?|stock|waste|foundations?|rivals?|opponents?|pace|rules|left|empty)\b"


class LineError(InputError):
    def __init__(self, number: int, cause: object) -> None:
        super().__init__(f"line {number}: {cause}")


class Lines:
    """Reads `text` into `entries`, each with its line, and `notes` on what was set aside."""

    def __init__(self, text: str) -> None:
        self.entries: list[tuple[int, Entry]] = []
        self.notes: list[str] = []
        self._columns: list[str] = []  # the keys at the head of a table
        self._heading: Entry | None = None  # a heading that only counts if a hand follows it
        self._label = ""  # a key alone on its line: a title, unless cards follow it
        for self._number, line in enumerate(re.split("\r*\n|[\r\x85\u2028\u2029]", text), 1):
            if (tidy := _TIDY.fullmatch(line)) and (key := find_key(tidy[1])):
                self._add([Entry(key, tidy[2].strip())])
            elif line == "[rival]":
                self._add([Entry(NEW_RIVAL, "")])
            elif line:
                self._read(line)

    def _read(self, line: str) -> None:
        if len(line) > LONGEST_LINE:  # padding and comments may be as long as they like
            line = " ".join(line.split("#")[0].split())
        if len(line) > LONGEST_LINE:
            raise LineError(self._number, f"it is longer than {LONGEST_LINE} characters.")
        line, comment = pastes.split_comment(pastes.unwrap(line))
        if not line and "[" not in comment and self._has_a_hand():
            self._heading = read_heading(comment.strip("# ")) or self._heading
        if not re.search(r"[^\s|:=~+,;.-]", line) and not (line == "-" and self._awaited()):
            return
        if self._read_row(pastes.cells(line)):
            return
        message = pastes.without_stamp(line)
        speaker, speech = pastes.split_speaker(message)
        readings = [pastes.without_number(message), message]
        if speaker and not mentions_cards(speaker):
            readings += [pastes.without_number(speech), speech]
        for reading in readings:
            if entries := read_entries(reading.strip("|│ \t")):
                self._add(entries)
                return
        self._read_unkeyed(speech if message != line else line)

    def _read_row(self, cells: list[str]) -> bool:
        """Reads a table that has its keys along the top."""
        keys = [key for cell in cells if (key := find_key(cell))]
        if len(keys) == len(cells) > 2:
            self._columns = keys
            return True
        if len(cells) == len(self._columns):
            self._add([Entry(*pair) for pair in zip(self._columns, cells, strict=True)])
            return True
        if len(cells) == 2 and not cells[1] and keys:
            self._add([Entry(keys[0], "")])
            return True
        return False

    def _read_unkeyed(self, line: str) -> None:
        """The cards for the key above, a name, a remark, or else an error."""
        if (key := self._awaited()) and (mentions_cards(line) or not holds_cards(key)):
            if not self._label:
                self.entries.pop()
            self._add([Entry(key, line)])
        elif not line.isdigit() and (label := find_key(line.strip("[]="))):
            self._label = label
        elif (name := re.fullmatch(r"\[([^\]]+)\]|(\w+):", line)) and self._has_a_hand():
            self._check_remark(line.strip("[]:"))
            self._heading = Entry(NEW_RIVAL, name[1] or name[2])
        else:
            self._check_remark(line)

    def _check_remark(self, line: str) -> None:
        """Lets a title or small talk pass, with a note if it might have been meant as data."""
        head, colon, value = (part.strip() for part in line.replace("=", ":").partition(":"))
        if colon and head.lower() in REMARKS:
            doubtful = mentions_cards(value)
        else:
            keyed = bool(head and value) and not (head[-1].isdigit() and value[:2].isdigit())
            guess = did_you_mean(re.sub(r"[\d\s]+$", "", head), USUAL_KEYS) if keyed else ""
            numbered = re.match(rf"(?i)(?:{PILE}) ?#?\d\b", line)
            if mentions_cards(line) or numbered or guess or (keyed and " " not in value):
                raise LineError(self._number, _not_understood(line, head if keyed else "", guess))
            doubtful = keyed or bool(re.search(_TOPICS, line)) or not re.search(r"[^\W\d]{2}", line)
        if doubtful:
            self.notes.append(f"Line {self._number} is taken as a remark: {quote(line)}.")

    def _add(self, entries: list[Entry]) -> None:
        if self._heading and is_hand_key(entries[0].key):
            entries = [self._heading, *entries]
        self.entries += [(self._number, entry) for entry in entries]
        self._columns, self._heading, self._label = [], None, ""

    def _awaited(self) -> str:
        """The key just above, if it still has no value."""
        if self._label or not self.entries:
            return self._label
        key, value = self.entries[-1][1]
        return "" if value or key.startswith("[") else key

    def _has_a_hand(self) -> bool:
        """Whether the player's own cards are all given, so that another hand may begin."""
        keys = {entry.key for _, entry in self.entries[:30]}
        return "nerts" in keys and bool(keys & {"piles", "pile 4"})


def _not_understood(line: str, key: str, guess: str) -> str:
    if key:
        known = " The usual keys are nerts, waste, stock, pile 1 to 4 and foundations."
        cause = f"{quote(key)} is not a part of a position.{guess or known}"
    else:
        cause = f"cannot tell what {quote(line)} says. Write it like 'pile 1: KS QH'."
    return f"{cause} Put # before a remark."
