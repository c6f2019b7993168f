"""A position as far as its text states it, sorted by player, with the line of each entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from nerts_cli.engine.cards import Card
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.view import LONGEST_NAME, UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import grammar, values
from nerts_cli.notation.positions.grammar import (
    HEADING,
    ME,
    NAME,
    NAMED_RIVAL,
    NEW_RIVAL,
    SAME_RIVAL,
)
from nerts_cli.notation.positions.keys import FEWEST_PILES, KEYS, MOST_PILES, unnumbered
from nerts_cli.notation.positions.lines import LineError, name_line, read_lines
from nerts_cli.notation.rules import SWITCHES, with_switches
from nerts_cli.notation.words import is_showable, quote

_TITLES = ("piles", "foundations", "rules", "rivals")  # with no value, these head other lines


@dataclass
class Part:
    """What is stated of one player, or of the table, by key."""

    name: str = ""
    numbered: bool = False  # `rival 2` tells the hands apart, but is no name
    lines: dict[str, int] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    rows: dict[str, tuple[Card, ...]] = field(default_factory=dict)  # read from `texts`
    values: dict[str, Any] = field(default_factory=dict)  # and so is whatever is not cards

    def state(self, line: int, key: str, text: str) -> None:
        """Notes the text that a line gives for `key`. Raises `LineError` if it is given twice."""
        awaited = self.texts.get(key) == "" and key == [*self.texts][-1] and self.lines[key] < line
        if key in self.texts and not awaited:
            advice = " A rival's cards go under a line '[rival]'." * KEYS[unnumbered(key)].of_player
            raise LineError(
                line, f"{key} is given twice, here and on {{line}}.{advice}", self.lines[key]
            )
        self.lines[key], self.texts[key] = line, text


class DraftPosition:
    """What a text states about the table and each hand, before any checks or assumptions."""

    def __init__(self, text: str, rules: Rules, names: Sequence[str]) -> None:
        self._names = names
        self.table, self.hands = Part(), [Part()]
        self.guesses: list[str] = []
        self.skipped: dict[str, str] = {}  # a sentence for each text that was passed over
        self._sort(list(read_lines(text)))
        if not any(part.texts for part in (self.table, *self.hands)):
            found = "No position found" if text.strip() else "The position is empty"
            raise InputError(f"{found}. {values.EXAMPLE}")
        self._read(self.table)
        stated = self.table.values
        switches = {switch: stated[switch] for switch in SWITCHES if switch in stated}
        self.rules = with_switches(stated.get("rules", rules), switches)
        self.rivals: int | None = stated.get("rivals")
        for hand in self.hands:
            self._read(hand)

    @property
    def rivals_stated(self) -> bool:
        return self.rivals is not None or len(self.hands) > 1

    def guess(self, line: int, reading: str) -> None:
        """Notes, for the player, how an unclear line was read."""
        self.guesses.append(f"On {name_line(line, self._names) or 'one line'}, {reading}.")

    def _sort(self, entries: list[tuple[int, str, str]]) -> None:
        """Gives each entry to the table, or to the hand that it is about."""
        hand = self.hands[0]
        titled = False  # `Rivals:` stands above, and no hand has begun under it
        shared = 0  # a line with both a rival and their cards, which leaves later lines in doubt
        for at, (line, key, text) in enumerate(entries):
            later = (entries[n][1:] for n in range(at + 1, len(entries)))
            if key == NAME:  # it begins a hand under `Rivals:`, or between two Nerts piles
                marks = (k for k, v in later if k == "nerts" or k[0] == "[" or k + v == "rivals")
                if titled or ("nerts" in hand.texts and next(marks, "") == "nerts"):
                    key = NEW_RIVAL
                    self.skipped = {t: s for t, s in self.skipped.items() if t.strip("[]:") != text}
            elif key == HEADING and text not in (*_TITLES, "nerts", *next(later, ())[:1]):
                self.skipped[text] = f"Line {line} names {text}, but gives no value."
            try:
                if key in grammar.SKIPPED:
                    self.skipped.setdefault(text, grammar.SKIPPED[key].format(line, quote(text)))
                elif key == grammar.GUESS:
                    self.guess(line, text)
                    shared = line
                elif key in (ME, NEW_RIVAL, NAMED_RIVAL, SAME_RIVAL):
                    hand = self.hands[0] if key == ME else self._rival(text, key)
                    shared, titled = line if key == SAME_RIVAL else 0, False
                elif key in (NAME, HEADING) or (key in _TITLES and not text):
                    titled = titled or key == "rivals"
                elif KEYS[unnumbered(key)].of_player:
                    hand, titled = self._rival("") if titled else hand, False
                    hand.state(line, key, text)
                    if 0 < shared < line:
                        self.guess(line, f"{key} is taken as a rival's too")
                else:
                    self.table.state(line, key, text)
                    titled = False
            except InputError as error:
                raise LineError(line, error) from None

    def _rival(self, typed: str, key: str = NEW_RIVAL) -> Part:
        quoted = key == NAMED_RIVAL and all(map(is_showable, typed))
        name = typed if quoted else " ".join(re.findall(r"[\w.'-]+", typed))
        if len(name) > LONGEST_NAME:
            self.guesses.append(f"{name!r} is taken as a name, and cut short.")
        name = name[:LONGEST_NAME].strip(" " if quoted else " .'-_")
        for hand in self.hands[:0:-1] if key == SAME_RIVAL else ():
            if name.lower() in ("", hand.name.lower()):
                return hand
        if len(self.hands) == MAX_PLAYERS:
            raise InputError(f"too many rivals: a table has at most {MAX_PLAYERS} players.")
        self.hands.append(Part(name, name.isdigit() and not quoted))
        return self.hands[-1]

    def _read(self, part: Part) -> None:
        for key in list(part.texts):
            guesses: list[str] = []
            try:
                self._read_key(part, key, guesses)
            except InputError as error:
                raise LineError(part.lines[key], error) from None
            for guess in guesses:
                self.guess(part.lines[key], guess)
        if (left := part.values.get("nerts left")) is not None:
            cards = part.rows.get("nerts", ())
            if len(cards) > left or (UNKNOWN in cards and len(cards) != left):
                cause = f"nerts left is {left}, but the nerts line gives {len(cards)}."
                raise LineError(part.lines["nerts left"], cause)
            part.rows["nerts"] = cards + (UNKNOWN,) * (left - len(cards))
            part.lines.setdefault("nerts", part.lines["nerts left"])

    def _read_key(self, part: Part, key: str, guesses: list[str]) -> None:
        text, mine = part.texts[key], part is self.hands[0]
        meant: dict[str, str] = {}  # the keys that this one stands for
        if key == "style" and mine:
            raise InputError("style is a rival's: put it under a line '[rival]'.")
        if read := KEYS[unnumbered(key)].read:
            part.values[key] = read(key, text)
            meant = {"rivals": str(part.values[key] - 1)} if key == "players" else {}
        elif key.startswith("foundation "):
            part.rows[key] = values.read_foundation(text)
        elif part is self.table:
            part.rows[key] = values.read_foundations(text, guesses, "rivals" in part.texts)
        elif key == "piles":
            piles = values.split_piles(text, self.rules.work_piles, guesses)
            if not FEWEST_PILES <= len(piles) <= MOST_PILES:
                raise InputError(
                    f"give {FEWEST_PILES} to {MOST_PILES} work piles with / between them, "
                    "as in 'KS QH / 8S / - / 5D 4C'."
                )
            meant = {f"pile {number}": pile or "-" for number, pile in enumerate(piles, 1)}
        elif key == "nerts" and (not text or (mine and text.isdigit() and text.strip("0"))):
            raise InputError("give the Nerts card and how many lie under it, as in '7H +8'.")
        elif text.lower() in ("unknown", "not known"):
            return
        elif key == "stream":  # stock and waste together: a bare count is one, a card the other
            cards = values.read_row(text, [])
            pile = "stock" if cards and not any(cards) and "stock" not in part.texts else "waste"
            meant = {pile: text}
            guesses += [f"the stream is taken as the {pile}"] * (UNKNOWN in cards)
        elif key.startswith("pile"):
            if not 1 <= int(key.split()[1]) <= MOST_PILES:
                raise InputError(f"there is no {key}: work piles go from 1 to {MOST_PILES}.")
            part.rows[key] = cards = values.read_pile(text, guesses)
            if UNKNOWN in cards and (mine or len(cards) > 1 or text.isdigit()):
                raise InputError(f"{key} lies face up: give each card, as in 'KS QH', or '-'.")
        else:
            part.rows[key] = values.read_row(text, guesses, face_up=key != "stock")
        for other, text in meant.items():
            part.state(part.lines[key], other, text)
            self._read_key(part, other, guesses)
