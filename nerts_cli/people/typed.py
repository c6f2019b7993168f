"""Reads players and rounds as they are typed on the score pad."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.notation.words import counted, did_you_mean, listed, plain, quote
from nerts_cli.people.entries import Entry, check_entry
from nerts_cli.people.names import key_of, members, parse_name

_NUMBER = r"[+-]?[0-9]{1,9}"
NOBODY = ("nobody", "none", "no one", "stuck", "draw", "tie", "-")  # went out


def parse_names(texts: Sequence[str], known: Collection[str]) -> list[str]:
    """Reads names. Each text is one name, or a list of them with commas."""
    names = (name.strip() for text in texts for name in re.split("[,;]", text))
    return [parse_name(name, known) for name in names if name.lower() not in ("", "and", "&")]


def split_names(line: str) -> list[str]:
    """Splits a line of names at its commas or, if it has none, at its spaces."""
    line = re.sub(r"\s*/\s*", "/", line)
    return re.split(r"[,;]|\sand\s", line) if re.search("[,;]", line) else line.split()


def find_name(text: str, names: Collection[str]) -> str:
    """Returns the one of `names` that was typed. Either of a pair stands for the pair."""
    if name := _by_key(names).get(key_of(text)):
        return name
    advice = did_you_mean(text, names) or f" Choose from {listed([*names])}."
    raise InputError(f"{quote(text)} is not playing.{advice}")


def parse_who(line: str, names: Collection[str]) -> str | None:
    """Reads who went out, or None if nobody did."""
    text = line.strip()
    if key_of(text) not in _by_key(names):
        text = re.sub(r"(?i)\s+(went\s+)?(out|won)$", "", text.rstrip(".!"))
        if plain(text).lower() in NOBODY:
            return None
    return find_name(text, names)


def parse_numbers(line: str, names: Sequence[str]) -> dict[str, list[int]]:
    """Reads each player's numbers: in the order of `names` with commas between, or by name."""
    rest = re.sub(r"\s*/\s*", "/", plain(line)).strip(" ,;")
    rest = re.sub(r"(?<=\d)/(?=\d)", " ", rest)  # 27/3
    if not _has_names(rest):
        parts = re.split("[,;]", rest)
        if lacking := names[len(parts) :]:
            raise InputError(
                f"There is nothing for {listed(lacking)}. Put a comma between players."
            )
        if len(parts) > len(names):
            raise InputError(f"That is {len(parts)} entries, for just {listed(names)}.")
        return {name: _numbers(name, part) for name, part in zip(names, parts, strict=True)}
    found, keys = dict[str, list[int]](), _by_key(names)
    words = re.findall(r"[,;]|[^\s,;]+", rest)
    while words:
        # A name may have spaces and digits, so the longest that fits is taken.
        starts = (" ".join(words[:size]).rstrip(":") for size in range(min(len(words), 24), 0, -1))
        if not (typed := next((text for text in starts if key_of(text) in keys), "")):
            if re.fullmatch(_NUMBER, words[0]):
                raise InputError("Give every player's name before their numbers, or nobody's.")
            find_name(re.split(r"\s[-+\d,;]", " ".join(words))[0], names)
        name, words = keys[key_of(typed)], words[len(typed.split()) :]
        if name in found:
            raise InputError(f"{name} has two entries.")
        size = next((i for i, word in enumerate(words) if word[0] not in "+-0123456789"), None)
        found[name] = _numbers(name, " ".join(words[:size]))
        words = words[len(found[name]) :]
        words = words[1:] if words[:1] in ([","], [";"]) else words
    return found


def parse_entries(
    line: str, piles: Mapping[str, int], rules: Rules, order: Sequence[str]
) -> dict[str, Entry]:
    """Reads a round's entries, which are not yet scored.

    `piles` has all who may be named, and `order` has the players of a line of bare numbers.
    """
    if rules.first_out:
        if not _has_names(line):
            raise InputError(f"Under these rules only going out counts: {listed(order, 'or')}?")
        out = parse_who(line, piles)
        return {n: Entry(piles[n], out=n == out) for n in piles if n in order or n == out}
    entries = {}
    for name, numbers in parse_numbers(line, [*piles] if _has_names(line) else order).items():
        match numbers:
            case [points]:
                entries[name] = Entry(piles[name], points)
            case [up, left]:
                entries[name] = Entry(piles[name], up=up, left=left)
            case [up, left, kings] if rules.king_bonus:
                entries[name] = Entry(piles[name], up=up, left=left, kings=kings)
            case _:
                raise InputError(
                    f"{name} has {counted(len(numbers), 'number')}. Give cards up and "
                    f"{rules.pile_name} cards left, as in 27 3, or just the score."
                    + " If only going out counts, start the pad with --rules family."
                    * (not numbers)
                )
        check_entry(name, entries[name], rules)
    return entries


def parse_kings(line: str, names: Sequence[str]) -> dict[str, int]:
    """Reads how many Kings went up: a number for each player, or only for those with any."""
    if line.strip().lower() in ("0", *NOBODY):
        return dict.fromkeys(names, 0)
    if re.fullmatch(r"[\d\s]*", line):
        line = ",".join(line.split())
    given = parse_numbers(line, names)
    if unclear := [name for name, numbers in given.items() if len(numbers) != 1]:
        raise InputError(f"Give one number of Kings for {unclear[0]}.")
    return {name: given.get(name, [0])[0] for name in names}


def _has_names(line: str) -> bool:
    return bool(re.search(r"[^-+./\d\s,;]", plain(line)))


def _by_key(names: Iterable[str]) -> dict[str, str]:
    names = [*names]
    partners = {key_of(each): name for name in names for each in members(name)}
    return partners | {key_of(name): name for name in names}


def _numbers(name: str, text: str) -> list[int]:
    for word in text.split():
        if not re.fullmatch(_NUMBER, word):
            raise InputError(f"{name}: {quote(word)} is not a whole number.")
    return [int(word) for word in text.split()]
