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

# Each style in 256 colours, in 16, and in none. Text is in middle tones, which show on dark and on
# light; cards and felt bring their own background. With 16, a background has only the eight plain
# colours, and bold ink would turn pale.
_STYLES = {
    "plain": ("none", "none", "none"),
    "strong": ("bold", "bold", "bold"),
    "muted": ("#808080", "none", "none"),
    "brand": ("bold #ffffff on #005f00", "black on green", "bold reverse"),
    "key": ("bold #0087d7", "bold cyan", "bold"),
    "good": ("#00af5f", "green", "none"),
    "warning": ("bold #d75f00", "bold red", "bold"),
    "coach": ("bold #af5fd7", "bold magenta", "bold"),
    "bar": ("#5f87af", "cyan", "none"),
    "felt": ("#d7ffd7 on #005f00", "black on green", "none"),
    "felt.muted": ("#87af87 on #005f00", "black on green", "none"),
    "felt.strong": ("bold #ffff87 on #005f00", "bright_white on green", "bold"),
    "back": ("#87afd7 on #005f87", "cyan on blue", "none"),
    "face": ("bold on #eeeeee", "not bold on white", "bold"),
    "edge": ("not bold #9e9e9e", "black", "not bold not underline not reverse"),
    "shaded": ("on #e4e4e4", "none", "none"),
    "covered": ("not bold on #c6c6c6", "none", "not bold"),
    "playable": ("on #afffaf", "on cyan", "underline"),
    "hinted": ("on #ffd75f", "on yellow", "underline"),
}
# A suit as printed on a card, and as text. Four colours keep red suits warm and black ones cool.
_BLACK = ("#080808", "black", "none"), ("default", "default", "none")
_RED = ("#d70000", "red", "reverse"), ("#d75f5f", "red", "reverse")
_BLUE = ("#005fd7", "blue", "none"), ("#0087ff", "bright_blue", "none")
_ORANGE = ("#d75f00", "magenta", "reverse"), ("#d78700", "magenta", "reverse")
_TWO_COLOURS = {"♠": _BLACK, "♣": _BLACK, "♥": _RED, "♦": _RED}
_FOUR_COLOURS = _TWO_COLOURS | {"♣": _BLUE, "♦": _ORANGE}
_FEW_COLOURS = re.compile(r"linux.*|eterm-color|ansi|vt\d+|.*-16color")  # values of TERM

_HOLLOW = str.maketrans("♥♦", "♡♢")
_ASCII = str.maketrans("♠♣♥♦─│╭╮╰╯■░·↑→»…–—×‘’“”•", "SChd-|..''#/.^>*.--x''\"\"-")
_CARD = re.compile(r"((?:10|[2-9AJQK])[♠♣♥♦])")


@dataclass(frozen=True)
class Look:
    colour: bool = True
    ascii: bool = False
    four_colour: bool = False
    few_colours: bool = False  # 16, and not 256

    @staticmethod
    def detect(ascii: bool = False, four_colour: bool = False) -> "Look":
        """What was asked for, as far as standard output and `NO_COLOR` allow."""
        try:
            "♠♡╭░".encode(sys.stdout.encoding or "ascii")
        except (UnicodeError, LookupError):
            ascii = True
        term = os.environ.get("TERM", "")
        colour = sys.stdout.isatty() and term != "dumb" and not os.environ.get("NO_COLOR")
        return Look(colour, ascii, four_colour, bool(_FEW_COLOURS.fullmatch(term)))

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
        column = 2 if not self.colour else 1 if self.few_colours else 0
        styles = dict(_STYLES)
        for suit, (printed, ink) in (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS).items():
            styles |= {f"print.{suit}": printed, f"ink.{suit}": ink}
        return Theme({name: each[column] for name, each in styles.items()})
