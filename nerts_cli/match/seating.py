"""Who sits at a table of unlike players, and how that is typed: `[NAME=]KIND[@PACE][+N]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.engine.rules import MAX_PLAYERS, RANGES, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import LONGEST_NAME
from nerts_cli.errors import InputError
from nerts_cli.match.levels import LEVELS
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.words import did_you_mean, listed, plain, quote

PLAYER_NAME = "you"
_AUTO = "auto"
_FEWEST_CARDS, _MOST_CARDS = RANGES["nerts_size"]
_EXAMPLE = "A rival looks like hard, Mum=choosy@2.5 or Sam=easy-3."


@dataclass(frozen=True)
class Seating:
    """What one player has of their own. Whatever is left out, the game's level gives."""

    name: str = ""
    style: str = ""
    pace_ms: int | None = None
    handicap: int = 0  # Nerts cards beyond the rules' number

    def nerts_size(self, rules: Rules) -> int:
        size = rules.nerts_size + self.handicap
        if not _FEWEST_CARDS <= size <= _MOST_CARDS:
            raise InputError(
                f"{self.handicap:+} would make a {rules.pile_name} pile of {size} cards"
                f"{f' for {self.name}' if self.name else ''}: "
                f"it must have from {_FEWEST_CARDS} to {_MOST_CARDS}."
            )
        return size


def parse_seating(text: str) -> Seating:
    name, _, rest = text.rpartition("=")
    name, rest = " ".join(name.split()), "".join(plain(rest).lower().split())
    if not name.isprintable() or len(name) > LONGEST_NAME:
        raise InputError(f"{quote(name)} is no name: use up to {LONGEST_NAME} printable letters.")
    if change := re.search(r"[+-]\d+$", rest):
        rest = rest[: change.start()]
    kind, at, pace = rest.partition("@")
    if kind not in (known := [*STYLES, *LEVELS, _AUTO]):
        advice = did_you_mean(kind, known) or f" {_EXAMPLE}"
        raise InputError(
            f"There is no style or level {quote(kind)}.{advice} Choose from {listed(known[:-1])}."
        )
    level = LEVELS.get(kind)
    return Seating(
        name=name,
        style=level.style if level else kind if kind in STYLES else "",
        pace_ms=parse_pace(pace) if at else level.pace_ms if level else None,
        handicap=parse_handicap(change[0]) if change else 0,
    )


def parse_handicap(text: str) -> int:
    most, digits = _MOST_CARDS - _FEWEST_CARDS, plain(text).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or abs(int(digits)) > most:
        raise InputError(
            f"handicap must be a whole number from -{most} to {most}, not {quote(text)}."
        )
    return int(digits)


def check_rivals(texts: Sequence[str]) -> list[str]:
    """One text for each rival. A list of them with commas or semicolons is taken apart."""
    rivals = [each for text in texts for each in _split(text)]
    if len(rivals) >= MAX_PLAYERS:
        raise InputError(f"A table seats up to {MAX_PLAYERS - 1} rivals, not {len(rivals)}.")
    names = [PLAYER_NAME]
    for name in filter(None, (parse_seating(each).name for each in rivals)):
        if name.lower() in names:
            raise InputError(f"{quote(name)} is taken: each player needs a name of their own.")
        names.append(name.lower())
    return rivals


def _split(text: str) -> list[str]:
    """A comma in a name, or in a pace such as 2,5, parts nothing."""
    rivals, begun = list[str](), ""
    for part in re.split(r"(?<=[,;])(?!\d)", text):
        begun += part
        kind = re.split(r"[@+]|-\d", begun.rpartition("=")[2].strip(" ,;").lower())[0].strip()
        if kind in (*STYLES, *LEVELS, _AUTO) or "=" in part:
            rivals, begun = [*rivals, begun.strip(" ,;")], ""
    return [*rivals, *filter(None, [begun.strip(" ,;")])]
