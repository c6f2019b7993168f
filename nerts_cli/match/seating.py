"""Who sits at a table of unlike players, and how that is typed: `[NAME=]KIND[@PACE][+N]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nerts_cli.engine.rules import MAX_PLAYERS, RANGES, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import DEFAULT_PACE_MS, LONGEST_NAME
from nerts_cli.errors import InputError
from nerts_cli.match.levels import LEVELS
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.words import did_you_mean, is_showable, plain, quote

YOU = "you"
_AUTO = "auto"
# Kinds that are set against the player: a style, a multiple of their pace, and a description.
_MATCHED = {
    "quick": ("steady", 0.75, "faster than you"),
    "slow": ("steady", 1.33, "slower than you"),
    "careful": ("sharp", 1.15, "unhurried, but makes every move count"),
}
_KINDS = (*STYLES, *LEVELS, *_MATCHED, _AUTO)
# Where one rival might end: not in a pace such as 2,5 or 2 s, nor before a part of the same rival.
_BETWEEN = re.compile(r"(?<=[,;])(?!\d)|(?<=\s)(?=\w)(?!\d|(?:s|secs?|seconds?)\b)")
_FEWEST_CARDS, _MOST_CARDS = RANGES["nerts_size"]
_LONGEST_LIST = 1000  # seven rivals with the longest names take under 400
_EXAMPLE = "A rival looks like Dad=slow, Sam=easy-3 or Mum=choosy@2.5."


@dataclass(frozen=True)
class Seating:
    """One player's own name, style, pace and handicap. The game's level gives what is left out."""

    name: str = ""
    style: str = ""
    pace_ms: int | None = None
    handicap: int = 0  # Nerts cards beyond the rules' number
    matched: bool = False  # the pace is based on the player's, so theirs must not be based on it

    def nerts_size(self, rules: Rules) -> int:
        size = rules.nerts_size + self.handicap
        if not _FEWEST_CARDS <= size <= _MOST_CARDS:
            raise InputError(
                f"{self.handicap:+} would make a pile of {size} cards"
                f"{f' for {self.name}' if self.name else ''}: "
                f"it must have from {_FEWEST_CARDS} to {_MOST_CARDS}."
            )
        return size


def parse_seating(text: str, even_ms: int = DEFAULT_PACE_MS) -> Seating:
    """Reads one rival, such as `Dad=slow` or `choosy@2.5`.

    `even_ms` is the pace at which a `steady` rival would match the player.
    """
    name, _, rest = text.rpartition("=")
    name, (kind, pace, change) = check_name(name), _parts(rest)
    if kind not in _KINDS:
        raise no_such_kind(kind, f"There is no style or level {quote(kind)}.")
    seating = Seating(name, kind if kind in STYLES else "")
    if level := LEVELS.get(kind):
        seating = Seating(name, level.style, level.pace_ms)
    elif kind in _MATCHED:
        style, slower, _ = _MATCHED[kind]
        seating = Seating(name, style, round(float(f"{even_ms * slower:.3g}")), matched=True)
    return _adjusted(seating, pace, change)


def named_person(text: str) -> Seating | None:
    """Reads a rival given by name alone, with any pace and handicap. None if a kind is given."""
    kind, pace, change = _parts(text)
    if "=" in text or kind in _KINDS or not kind:
        return None
    name = re.sub(r"(@.*|[+-]\s*\d+\s*(@.*)?)$", "", plain(text))
    return _adjusted(Seating(check_name(name)), pace, change)


def check_name(text: str) -> str:
    """Returns a name with its spaces tidied, or raises `InputError`. It may be empty."""
    name = " ".join(text.split())
    if not all(map(is_showable, name)) or len(name) > LONGEST_NAME or (name and not plain(name)):
        raise InputError(f"{quote(name)} is no name: use up to {LONGEST_NAME} printable letters.")
    return name


def no_such_kind(kind: str, cause: str) -> InputError:
    """The error for an unknown kind of rival, which lists the usual kinds."""
    kinds = {word: means for word, (_, _, means) in _MATCHED.items()}
    kinds |= {"easy": "a casual player", "medium": "a regular", "hard": "the family champion"}
    lines = (f"  {word:<9}{means}" for word, means in kinds.items())
    return InputError("\n".join([cause + did_you_mean(kind, _KINDS), *lines, _EXAMPLE]))


def _adjusted(seating: Seating, pace: str | None, change: str) -> Seating:
    return replace(
        seating,
        pace_ms=seating.pace_ms if pace is None else parse_pace(pace),
        handicap=parse_handicap(change) if change else 0,
    )


def _parts(text: str) -> tuple[str, str | None, str]:
    """The kind, the pace and the change of size, with the last two in either order."""
    rest = re.sub(r"(?<=[a-z])[\s_]+(?=[a-z])", "-", plain(text).lower())
    rest = "".join(rest.split())
    if change := re.search(r"[+-]\d+(?=@|$)", rest):
        rest = rest[: change.start()] + rest[change.end() :]
    kind, at, pace = rest.partition("@")
    return kind, pace if at else None, change[0] if change else ""


def parse_handicap(text: str) -> int:
    most, digits = _MOST_CARDS - _FEWEST_CARDS, plain(text).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or abs(int(digits)) > most:
        raise InputError(
            f"handicap must be a whole number from -{most} to {most}, not {quote(text)}."
        )
    return int(digits)


def check_rivals(texts: Sequence[str]) -> list[str]:
    """Checks the rivals as typed, and returns one text for each. A list in one text is split."""
    if sum(map(len, texts)) > _LONGEST_LIST:
        raise InputError(f"against is too long: the most is {_LONGEST_LIST} characters in all.")
    rivals = [each for text in texts for each in _split(text)]
    if len(rivals) >= MAX_PLAYERS:
        raise InputError(f"A table seats up to {MAX_PLAYERS - 1} rivals, not {len(rivals)}.")
    names = [YOU]
    for name in filter(None, ((named_person(each) or parse_seating(each)).name for each in rivals)):
        if name.lower() in names:
            raise InputError(f"{quote(name)} is taken: each player needs a name of their own.")
        names.append(name.lower())
    return rivals


def _split(text: str) -> list[str]:
    """Splits a list of rivals.

    A rival ends with its kind, pace or size, so a comma or space in a name splits nothing.
    """
    rivals, begun = list[str](), ""
    for part in _BETWEEN.split(text):
        begun += part
        named, kind = "=" in begun, _parts(begun.rpartition("=")[2].strip(" ,;"))[0]
        listing = begun.rstrip().endswith((",", ";"))
        # Before a space, a capital is taken to begin a name, as in Easy Ed=hard.
        whole = kind in _KINDS and (named or listing or not begun.strip().istitle())
        if whole or (named and listing):
            rivals, begun = [*rivals, begun], ""
    rivals += [begun] if "=" in begun else re.split(r"[,;](?!\d)", begun)  # people, by name alone
    rivals = [re.sub(r"^(and|&) ", "", each.strip(" ,;")) for each in rivals]
    return [*filter(None, rivals)]
