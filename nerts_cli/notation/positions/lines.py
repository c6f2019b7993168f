"""From text to numbered entries. A line that looks like data is never passed over in silence."""

import re

from nerts_cli.errors import InputError
from nerts_cli.notation.positions import pastes
from nerts_cli.notation.positions.entries import (
    NEW_RIVAL,
    RIVALS,
    Entry,
    mentions_cards,
    read_entries,
    read_heading,
)
from nerts_cli.notation.positions.keys import find_key, holds_cards, is_hand_key
from nerts_cli.notation.positions.remarks import check_remark, is_subtitle
from nerts_cli.notation.positions.values import NOTHING
from nerts_cli.notation.words import quote

LONGEST_LINE = 1000

_TIDY = re.compile(r"([a-z][a-z -]+[a-z1-6]): ([A-Za-z0-9?+. -]+)")
_LISTS = {"piles": "pile", "foundations": "foundation"}  # may have one item to a line


class LineError(InputError):
    def __init__(self, number: int, cause: object) -> None:
        super().__init__(f"line {number}: {cause}")


class Lines:
    """Reads `text` into `entries`, each with its line, and `notes` on what was set aside."""

    def __init__(self, text: str) -> None:
        self.entries: list[tuple[int, Entry]] = []
        self.notes: list[str] = []
        self._columns: list[str] = []  # the keys at the head of a table
        self._open = ""  # the key above, whose value may follow on lines of its own
        self._items = 0  # how many such lines there have been
        # `Ada:` or `# Rival` begins a hand only if it stands between two Nerts piles.
        self._maybe_rival: tuple[int, int, str] | None = None  # place in `entries`, line, name
        self._nerts_given = False
        for self._number, line in enumerate(re.split("\r{0,2}\n|[\r\x85\u2028\u2029]", text), 1):
            try:
                self._read(line)
            except InputError as error:
                raise LineError(self._number, error) from None
        if self.entries and self.entries[-1][1].key == RIVALS:
            self.entries.pop()

    def _read(self, line: str) -> None:
        if len(line) > LONGEST_LINE:  # padding and comments may be as long as they like
            line = " ".join(line.split("#")[0].split())
        if len(line) > LONGEST_LINE:
            raise InputError(f"it is longer than {LONGEST_LINE} characters.")
        if (tidy := _TIDY.fullmatch(line)) and (key := find_key(tidy[1])):
            self._add([Entry(key, tidy[2].strip())])
        elif line == "[rival]":
            self._add([Entry(NEW_RIVAL, "")])
        elif line.strip():
            self._read_untidy(*pastes.split_comment(pastes.unwrap(line)))

    def _read_untidy(self, line: str, comment: str) -> None:
        if not line and "[" not in comment and (heading := read_heading(comment.strip("# "))):
            self._maybe_rival = (len(self.entries), self._number, heading.value)
        if pastes.is_ruling(line) and not (line == "-" and self._open):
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
        keys = [key for cell in cells if not cell.isdigit() and (key := find_key(cell))]
        if len(keys) == len(cells) > 2:
            self._columns = keys
            return True
        if len(cells) == len(self._columns):
            self._add([Entry(*pair) for pair in zip(self._columns, cells, strict=True)])
            return True
        return False

    def _read_unkeyed(self, line: str) -> None:
        """The value for the key above, a key alone, a name, a remark, or else an error."""
        bare = line.strip("[]=|│ \t")
        if self.entries and self.entries[-1][1].key == RIVALS and line.isdigit():
            self._add([Entry("rivals", line)])
        elif self._open and (
            mentions_cards(line)
            or re.fullmatch(rf"(?i)\d+(?: cards| left)?|{NOTHING}", line)
            or (not holds_cards(self._open) and " " not in line)
        ):
            self._add_to_open(line)
        elif not bare.isdigit() and (key := find_key(bare)):
            if key.startswith("pile "):
                self._add([Entry(key, "")])
            self._open, self._items = "piles" if key == "work-piles" else key, 0
        else:
            name = re.fullmatch(r"\[([^\]]+)\]|(\w+):", line)
            if name:
                self._maybe_rival = (len(self.entries), self._number, name[1] or name[2])
            if check_remark(line) or name:
                self.notes.append(f"Line {self._number} is taken as a remark: {quote(line)}.")

    def _add_to_open(self, value: str) -> None:
        key, items = self._open, self._items + 1
        if self.entries and self.entries[-1][1] == (key, ""):
            self.entries.pop()
        if key in _LISTS and not re.search("[/|]", value):
            self._add([Entry(f"{_LISTS[key]} {items}", value)])
            self._open, self._items = key, items
        else:
            self._add([Entry(key, value)])

    def _add(self, entries: list[Entry]) -> None:
        for key, value in entries:
            if key == "nerts" and not self.entries and is_subtitle(value):
                continue
            if key in ("piles", "work-piles"):  # the same words name the piles and their number
                key = "work-piles" if value.isdigit() else "piles"
            if key == "nerts" and self._nerts_given and self._maybe_rival:
                self._begin_rival(*self._maybe_rival)
            if key == "nerts" or key.startswith("["):
                self._nerts_given, self._maybe_rival = key == "nerts", None
            if self.entries and self.entries[-1][1].key == RIVALS:
                number, _ = self.entries.pop()
                self.entries += [(number, Entry(NEW_RIVAL, ""))] * is_hand_key(key)
            self.entries.append((self._number, Entry(key, value)))
            self._open = "" if value or key.startswith("[") else key
        self._columns, self._items = [], 0

    def _begin_rival(self, place: int, number: int, name: str) -> None:
        self.entries.insert(place, (number, Entry(NEW_RIVAL, name)))
        self.notes = [note for note in self.notes if not note.startswith(f"Line {number} ")]
