"""How things look on this terminal: its colours, and the characters that it can show.

Drawing code uses Unicode and the style names below. `Look.console` gives the names their colours,
and `Look.spell` swaps characters where there is no colour or no Unicode.
"""

import io
import os
import re
import sys
from dataclasses import dataclass
from typing import IO

from rich.console import Console
from rich.text import Text
from rich.theme import Theme

# Each style with colour, and without. Text is in middle tones, which show on dark and on light;
# cards and felt bring their own background. Every colour is one of the standard 256.
_STYLES = {
    "plain": ("none", "none"),
    "strong": ("bold", "bold"),
    "muted": ("#808080", "none"),
    "brand": ("bold #ffffff on #005f00", "bold reverse"),
    "key": ("bold #0087d7", "bold"),
    "good": ("#00af5f", "none"),
    "warning": ("bold #d75f00", "bold"),
    "coach": ("bold #af5fd7", "bold"),
    "bar": ("#5f87af", "none"),
    "felt": ("#d7ffd7 on #005f00", "none"),
    "felt.muted": ("#87af87 on #005f00", "none"),
    "felt.strong": ("bold #ffff87 on #005f00", "bold"),
    "back": ("#87afd7 on #005f87", "none"),
    "face": ("bold on #eeeeee", "bold"),
    "edge": ("not bold #9e9e9e", "not bold not underline not reverse"),
    "shaded": ("on #e4e4e4", "none"),
    "covered": ("not bold on #c6c6c6", "not bold"),
    "playable": ("on #afffaf", "underline"),
    "hinted": ("on #ffd75f", "underline"),
}
# A suit as printed on a card, and as text. Four colours keep red suits warm and black ones cool.
_INKS = {"♠": ("#080808", "default"), "♥": ("#d70000", "#d75f5f")}
_TWO_COLOURS = _INKS | {"♣": _INKS["♠"], "♦": _INKS["♥"]}
_FOUR_COLOURS = _INKS | {"♣": ("#005fd7", "#0087ff"), "♦": ("#d75f00", "#d78700")}

_HOLLOW = str.maketrans("♥♦", "♡♢")
_ASCII = str.maketrans("♠♣♥♦─│╭╮╰╯■░·↑→»…–—×‘’“”", "SChd-|..''#/.^>*.--x''\"\"")
_CARD = re.compile(r"((?:10|[2-9AJQK])[♠♣♥♦])")


@dataclass(frozen=True)
class Look:
    colour: bool = True
    ascii: bool = False
    four_colour: bool = False

    @staticmethod
    def detect(ascii: bool = False, four_colour: bool = False) -> "Look":
        """What was asked for, as far as standard output and `NO_COLOR` allow."""
        try:
            "♠♡╭░".encode(sys.stdout.encoding or "ascii")
        except (UnicodeError, LookupError):
            ascii = True
        colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        return Look(colour and not os.environ.get("NO_COLOR"), ascii, four_colour)

    def console(self, file: IO[str] | None = None, width: int | None = None) -> Console:
        """A console that knows the style names, and takes no text for markup."""
        if isinstance(stream := file or sys.stdout, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        return Console(
            file=file, width=width, theme=self._theme(), markup=False, emoji=False, highlight=False
        )

    def paint(self, words: str, style: str = "plain") -> Text:
        """Any text, made safe to show, with each card that it names in its suit's colour."""
        painted = Text(style=style)
        for index, part in enumerate(_CARD.split(self.safe(words))):
            painted.append(part, f"ink.{part[-1]}" if index % 2 else None)
        return self.spell(painted)

    def safe(self, words: str) -> str:
        """`words` without control codes, and with no letter that the terminal lacks."""
        if self.ascii:
            words = words.replace("±", "+/-")
        return "".join(char if self._can_show(char) else "?" for char in words)

    def spell(self, text: Text) -> Text:
        """Without colour, red suits are hollow; in ASCII they are the small letters."""
        if self.ascii or not self.colour:
            text = text.copy()
            text.plain = text.plain.translate(_ASCII if self.ascii else _HOLLOW)
        return text

    def _can_show(self, char: str) -> bool:
        if self.ascii and not char.isascii():
            return ord(char) in _ASCII
        return char.isprintable() or char == "\n"

    def _theme(self) -> Theme:
        styles = {name: both[not self.colour] for name, both in _STYLES.items()}
        for suit, inks in (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS).items():
            without_colour = "reverse" if suit in "♥♦" else "none"
            for kind, ink in zip(("print", "ink"), inks, strict=True):
                styles[f"{kind}.{suit}"] = ink if self.colour else without_colour
        return Theme(styles)
