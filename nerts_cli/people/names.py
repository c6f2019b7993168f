"""The names on a score sheet. Each is one person, or a pair such as `Mum/Dad`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count

from nerts_cli.errors import InputError
from nerts_cli.match.seating import YOU, check_name
from nerts_cli.notation.words import plain, quote

ME = "me"
_SOMEONE = "someone"


class NameTwice(InputError):
    """One person has two places in a round."""


@lru_cache(maxsize=1000)
def key_of(name: str) -> str:
    """Returns one key for every way of typing a name: `mum` and `Mum`, or a pair in any order."""
    keys = (" ".join(plain(member).casefold().split()) for member in members(name))
    return "/".join(sorted(ME if key == YOU else key for key in keys))


def members(name: str) -> list[str]:
    """Returns the one or two people in a name."""
    return name.split("/")


def parse_name(text: str, known: Iterable[str] = ()) -> str:
    """Reads a name, and spells it as it is among the `known` names if it is one of them."""
    spellings = {key_of(each): each for name in (*known, ME) for each in (name, *members(name))}
    people = [spellings.get(key_of(each)) or check_name(each) for each in members(text)]
    if not all(people) or len(people) > 2 or len({*map(key_of, people)}) < len(people):
        raise InputError(f"{quote(text)} is no name. A pair looks like Mum/Dad.")
    if any(re.fullmatch(r"[-+.,;\d ]*", plain(each)) for each in people):
        raise InputError(f"{quote(text)} is no name: it would be taken for a score.")
    return spellings.get(key_of(text), "/".join(people))


def check_apart(names: Iterable[str]) -> None:
    """Raises `NameTwice` if anybody has two places in one round."""
    seen = set()
    for person in (person for name in names for person in members(name)):
        if key_of(person) in seen:
            raise NameTwice(f"{quote(person)} is there twice: each needs a name of their own.")
        seen.add(key_of(person))


def someone(number: int) -> str:
    """Returns a name for a column whose player is not to be remembered."""
    return f"{_SOMEONE} {number}"


def nameless_among(names: Iterable[str]) -> str:
    """Returns the first `someone` that is not among `names`."""
    taken = {key_of(person) for name in names for person in members(name)}
    return next(name for name in map(someone, count(1)) if name not in taken)


def is_nameless(person: str) -> bool:
    return bool(re.fullmatch(rf"{_SOMEONE}( \d+)?", key_of(person)))


def with_changes(name: str, changes: Mapping[str, str]) -> str:
    """Renames a person, or either of a pair. `changes` has new names by `key_of` the old."""
    return "/".join(changes.get(key_of(person), person) for person in members(name))


def is_rival(name: str) -> bool:
    """Whether `nerts people` follows this name: not the player, their pair or a `someone`."""
    return not any(key_of(each) == ME or is_nameless(each) for each in members(name))


def guest_name(text: str) -> str:
    """Reads one person's name at a hosted table. It must mean them on everybody's sheet."""
    if len(members(name := parse_name(text))) > 1 or not is_rival(name):
        raise InputError(f"{quote(text)} will not do: give the name that the others call you.")
    return name
