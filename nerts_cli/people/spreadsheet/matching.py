"""Knowing a sheet again, though it has grown, been corrected, or had its people renamed here."""

from collections.abc import Mapping
from dataclasses import replace

from nerts_cli.people.entries import Entry
from nerts_cli.people.names import key_of
from nerts_cli.people.sheet import Sheet

_ROUNDS_TO_A_CORRECTION = 4  # with more of them different, it is another game


def updated(stored: Sheet, read: Sheet, is_dated: bool) -> Sheet | None:
    """`stored` with what is new in the sheet that was `read`, or None if they are two sheets."""
    first_out = read.rules.first_out
    if stored.hosted or not stored.rounds or stored.rules.first_out != first_out:
        return None
    # Two evenings may well begin with the same winners.
    if first_out and is_dated and _day(stored, read) != _day(read, read):
        return None
    spelled = {key_of(name): name for name in stored.names}
    names = {n: spelled.get(key_of(stored.name_now(n)), stored.name_now(n)) for n in read.names}
    rounds = [{names[name]: entry for name, entry in each.entries.items()} for each in read.rounds]
    shared = [*zip(stored.rounds, rounds, strict=False)]
    changed = [i for i, (old, new) in enumerate(shared) if _points(old.entries) != _points(new)]
    if len(changed) > (0 if first_out else len(shared) // _ROUNDS_TO_A_CORRECTION):
        return None
    sheet = stored
    for index in changed:
        sheet = sheet.with_entries(index, rounds[index])
    for entries, played in [*zip(rounds, read.rounds, strict=True)][len(shared) :]:
        piles = {name: entry.dealt for name, entry in entries.items()}
        sheet = replace(sheet.with_round(entries, played.played), piles=piles)
    columns = dict.fromkeys([*sheet.names, *(n for each in sheet.rounds for n in each.entries)])
    return replace(sheet, names=(*columns,))


def _day(sheet: Sheet, read: Sheet) -> object:
    return sheet.rounds[0].played.astimezone(read.started.tzinfo).date()


def _points(entries: Mapping[str, Entry]) -> dict[str, int]:
    return {name: entry.points for name, entry in entries.items()}
