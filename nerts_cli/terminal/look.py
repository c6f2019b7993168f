"""How things look on this terminal: its colours, and the characters that it can show.

Drawing code uses Unicode and the style names below. `Look.console` gives the names their colours,
and `Look.spell` swaps characters where there is no colour or no Unicode.
"""

import os
import re
import sys
from dataclasses import dataclass
from typing import IO, Literal

from rich.console import Console, detect_legacy_windows
from rich.text import Text
from rich.theme import Theme

from nerts_cli.notation.words import is_showable

# Each style in 256 colours, in 16, and in none. Text is in middle tones, which show on dark and on
# light; cards and felt bring their own background. With 16, a background has only the eight plain
# colours, red shows only on white and cyan, and bold ink would turn pale.
_STYLES = {
    "plain": ("none", "none", "none"),
    "strong": ("bold", "bold", "bold"),
    "muted": ("#808080", "none", "none"),
    "brand": ("bold #ffffff on #005f00", "black on green", "bold reverse"),
    "key": ("bold #0087d7", "bold cyan", "bold"),
    "good": ("#00af5f", "green", "none"),
    "warning": ("bold #d75f00", "bold red", "bold"),
    "coach": ("bold #af5fd7", "bold magenta", "bold"),
    "gain": ("bold #00af5f", "bold green", "bold"),
    "loss": ("#d75f5f", "red", "none"),
    "bar": ("#5f87af", "cyan", "none"),
    "felt": ("#d7ffd7 on #005f00", "black on green", "none"),
    "felt.muted": ("#87d787 on #005f00", "black on green", "none"),
    "felt.faint": ("#5f875f on #005f00", "black on green", "none"),
    "felt.key": ("bold #ffffff on #005f00", "bright_white on green", "bold"),
    "felt.strong": ("bold #ffd75f on #005f00", "bright_yellow on green", "bold"),
    "arrow.wrong": ("bold #ff8787 on #005f00", "red on green", "none"),
    "far": ("#a8a8a8 on #262626", "white on black", "none"),
    "far.strong": ("bold #eeeeee on #262626", "bright_white on black", "bold"),
    "far.lit": ("bold #5fd7ff on #262626", "bright_cyan on black", "bold underline"),
    "alarm": ("bold #ffffff on #d70000", "bright_white on red", "bold reverse"),
    "name": ("bold #080808 on #5fd7ff", "black on cyan", "bold reverse"),
    "code.light": ("#000000 on #ffffff", "black on white", "none"),
    "code.dark": ("#ffffff on #000000", "white on black", "none"),
    "back": ("#87afd7 on #005faf", "cyan on blue", "none"),
    "thickness": ("#005f00 on #005faf", "cyan on blue", "none"),
    "face": ("bold on #ffffff", "not bold on white", "bold"),
    "edge": ("not bold #9e9e9e", "black", "not bold not underline not reverse"),
    "shaded": ("on #eeeeee", "none", "none"),
    "covered": ("on #d0d0d0", "none", "none"),
    "playable": ("on #afffaf", "on cyan", "underline"),
    "hinted": ("on #ffd75f", "on cyan", "underline"),
    "target": ("on #ffffaf", "on cyan", "underline"),
    "lit": ("on #afffff", "on cyan", "underline"),
    "wrong": ("on #ffafaf", "reverse", "underline"),
}
# A suit's colour on a card, in a sentence, and at a rival's seat. Four colours keep red suits warm
# and black ones cool.
_BLACK = ("#080808", "black", "none"), ("default",) * 3, ("#dadada", "white", "none")
_RED = (
    ("#d70000", "red", "reverse"),
    *((ink, "bright_red", "reverse") for ink in ("#d75f5f", "#ff8787")),
)
_BLUE = ("#005fd7", "blue", "none"), ("#0087ff", "bright_blue", "none"), ("#87afff", "cyan", "none")
_ORANGE = tuple((ink, "magenta", "reverse") for ink in ("#d75f00", "#d78700", "#ffaf5f"))
_INKS = ("print", "ink", "far")
_TWO_COLOURS = {"♠": _BLACK, "♣": _BLACK, "♥": _RED, "♦": _RED}
_FOUR_COLOURS = _TWO_COLOURS | {"♣": _BLUE, "♦": _ORANGE}
_FEW_COLOURS = re.compile(r"linux.*|eterm-color|ansi|vt\d+|.*-16color")  # values of TERM

_HOLLOW = str.maketrans("♥♦", "♡♢")
_ASCII = str.maketrans("♠♣♥♦─│╭╮╰╯■░·↑→»…–—×‘’“”•▲▼▁▄█▀▔", "SChd-|..''#/.^>*.--x''\"\"-^v_o#\"'")
_CARD = re.compile(r"((?:10|[2-9AJQK])[♠♣♥♦])")


@dataclass(frozen=True)
class Look:
    """What a terminal can show, with the ways to make text fit for it."""

    colour: bool = True
    ascii: bool = False
    four_colour: bool = False
    few_colours: bool = False  # 16, and not 256: Rich and prompt_toolkit are told, and never guess
    styled: bool = True  # even bold is lost in a pipe

    @staticmethod
    def detect(ascii: bool = False, four_colour: bool = False) -> "Look":
        """Returns the look that was asked for, as far as standard output and `NO_COLOR` allow."""
        try:
            "♠♡╭░".encode(sys.stdout.encoding or "ascii")
        except (UnicodeError, LookupError):
            ascii = True
        term = os.environ.get("TERM", "")
        styled = sys.stdout.isatty() and term != "dumb"
        colour = styled and not os.environ.get("NO_COLOR")
        few_colours = bool(_FEW_COLOURS.fullmatch(term)) or detect_legacy_windows()
        return Look(colour, ascii, four_colour, few_colours, styled)

    def console(self, file: IO[str] | None = None, width: int | None = None) -> Console:
        """Returns a console that knows the style names, and treats no text as markup."""
        depth: Literal["standard", "256"] = "standard" if self.few_colours else "256"
        return Console(
            file=file,
            width=width,
            theme=self._theme(),
            color_system=depth if self.styled and (file or sys.stdout).isatty() else None,
            markup=False,
            emoji=False,
            highlight=False,
        )

    def paint(self, words: str, style: str = "plain") -> Text:
        """Makes any text safe to show, and gives each card that it names its suit's colour."""
        painted = Text(style=style)
        for index, part in enumerate(_CARD.split(self.safe(words))):
            painted.append(part, f"ink.{part[-1]}" if index % 2 else None)
        return self.spell(painted)

    def safe(self, words: str) -> str:
        """Puts a `?` for each control code, and each letter that the terminal lacks."""
        if self.ascii:
            words = words.replace("±", "+/-")
        return "".join(char if self._can_show(char) else "?" for char in words)

    def spell(self, text: Text) -> Text:
        """Swaps characters: red suits are hollow without colour, and small letters in ASCII."""
        if self.ascii or not self.colour:
            text = text.copy()
            text.plain = text.plain.translate(_ASCII if self.ascii else _HOLLOW)
        return text

    def _can_show(self, char: str) -> bool:
        if self.ascii and not char.isascii():
            return ord(char) in _ASCII
        return is_showable(char) or char == "\n"

    def _theme(self) -> Theme:
        column = 2 if not self.colour else 1 if self.few_colours else 0
        styles = dict(_STYLES)
        for suit, inks in (_FOUR_COLOURS if self.four_colour else _TWO_COLOURS).items():
            styles |= {f"{use}.{suit}": ink for use, ink in zip(_INKS, inks, strict=True)}
        return Theme({name: each[column] for name, each in styles.items()})
