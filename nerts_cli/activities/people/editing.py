"""`nerts people rename` and `forget`. Each changes every sheet, and returns what to say."""

from collections.abc import Callable, Sequence

from nerts_cli.activities.people.known import seat_rivals
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.people.names import (
    ME,
    NameTwice,
    check_apart,
    key_of,
    members,
    parse_name,
    someone,
    with_changes,
)
from nerts_cli.people.sheet import with_people
from nerts_cli.store.database import Store
from nerts_cli.store.sheets import load_sheets, rename_on_sheets


def rename(store: Store, old: str, new: str) -> str:
    known = _everybody(store)
    old = _find(old, known)
    new = parse_name(new, (name for name in known if key_of(name) != key_of(old)))
    if len(members(new)) > 1:
        raise InputError(f"{quote(new)} is a pair: give one person's name.")
    rounds = (played for sheet in with_people(load_sheets(store)) for played in sheet.rounds)
    try:
        for names in {tuple(played.entries) for played in rounds}:
            check_apart(with_changes(name, {key_of(old): new}) for name in names)
    except NameTwice:
        raise InputError(
            f"{old} and {new} played in the same round: they are two people."
        ) from None
    _rename(store, old, new)
    if new == ME or (new in known and new != old):
        return f"{old} and {new} are now one person."
    return f"{old} is now {new}."


def forget(store: Store, name: str, elsewhere: Callable[[str], str]) -> str:
    """Takes a person's name off every sheet, and leaves their scores.

    `elsewhere` removes the name from files outside the store, and returns a remark if it was there.
    """
    if key_of(name) == ME:
        raise InputError(
            "That is you. To hand your column over, use `nerts people rename me NAME`."
        )
    known, remark = _everybody(store), elsewhere(name)
    if remark and key_of(name) not in map(key_of, known):
        return f"{name} is on no sheet. {remark}"
    _rename(store, name := _find(name, known), someone(1))
    return f"{name} is forgotten. The scores stay on the sheets, under no name. {remark}".strip()


def left_in_settings(store: Store, against: Sequence[str]) -> str:
    """Returns a warning if the `against` setting names somebody who is no longer known."""
    try:
        seat_rivals(store, against)
    except InputError:
        return "Your own table still has the old name: change it with `nerts config against`."
    return ""


def _everybody(store: Store) -> list[str]:
    names = (name for sheet in load_sheets(store) for name in sheet.names)
    return [*dict.fromkeys(each for name in names for each in members(name))]


def _find(name: str, known: list[str]) -> str:
    if len(members(name)) > 1:
        raise InputError(f"{quote(name)} is a pair: give one person's name.")
    if found := next((each for each in known if key_of(each) == key_of(name)), None):
        return found
    advice = did_you_mean(name, known) or " `nerts people` lists them."
    raise InputError(f"There is nobody called {quote(name)}.{advice}")


def _rename(store: Store, old: str, new: str) -> None:
    if not rename_on_sheets(store, old, new):
        raise InputError("That could not be saved. Nothing was changed.")
