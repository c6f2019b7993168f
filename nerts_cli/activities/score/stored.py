"""Finds a score sheet in the history by its number, and deletes or replaces it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from nerts_cli.errors import InputError
from nerts_cli.notation.words import counted, listed, quote
from nerts_cli.people.sheet import Sheet, SheetKind
from nerts_cli.people.spreadsheet.matching import likeness
from nerts_cli.store.database import Store
from nerts_cli.store.safety.backups import BackupReason
from nerts_cli.store.sheets import latest_on_pad, load_sheets, numbered, save_sheet
from nerts_cli.ui.words.notices import way_back


def find_sheet(store: Store, typed: str) -> tuple[str, Sheet]:
    """Returns a sheet's number, as the history writes it, and the sheet."""
    number = f"s{typed.strip().lower().removeprefix('s')}"
    if sheet := numbered(load_sheets(store)).get(number):
        return number, sheet
    raise InputError(f"There is no score sheet {quote(typed)}: `nerts history` lists them.")


def sheet_to_change(store: Store, typed: str) -> tuple[str, Sheet]:
    """Like `find_sheet`, but refuses a game of `nerts deck`."""
    number, sheet = find_sheet(store, typed)
    if not sheet.is_for_pad:
        raise InputError(f"{number} is a game of `nerts deck`, which can only be deleted.")
    return number, sheet


def sheet_to_resume(store: Store, number: str | None) -> Sheet:
    """Returns the sheet of that number; with none, the last unfinished game, or the last."""
    if number is not None:
        return sheet_to_change(store, number)[1]
    if not (latest := latest_on_pad(stored := load_sheets(store))):
        raise InputError("There is no game to resume. Start one as in `nerts score me Mum Dad`.")
    games = (sheet for sheet in reversed(stored) if sheet.rounds and sheet.is_for_pad)
    return max([latest, *games], key=lambda sheet: not sheet.winner)


def delete_sheet(store: Store, typed: str) -> str:
    """Deletes a sheet, after a backup, and returns what to tell the user."""
    number, sheet = find_sheet(store, typed)
    undo = overwrite(store, sheet, replace(sheet.emptied(), deleted=True), BackupReason.DELETE)
    return f"Deleted {number}: {in_brief(sheet)}. {undo}"


def overwrite(store: Store, stored: Sheet, sheet: Sheet, why: BackupReason) -> str:
    """Saves `sheet` over `stored`, after a backup, and returns a sentence on how to undo that."""
    if not ((backup := store.back_up(why)) and save_sheet(store, sheet, before=stored)):
        raise InputError("That could not be saved. Nothing was changed.")
    return way_back(backup.name)


def alike_since(before: Sequence[Sheet], sheets: Sequence[Sheet]) -> Iterator[str]:
    """Yields a warning for each imported sheet that resembles one from `before`.

    An import cannot ask, so a sheet from a file may be counted twice.
    """
    known = {sheet.started for sheet in before}
    files = [each for each in numbered(sheets).items() if each[1].kind is SheetKind.FILE]
    for (number, old), (other, new) in product(files, repeat=2):
        if old.started in known and new.started not in known and likeness(old, new):
            yield (
                f"The score sheets {number} and {other} are alike. If they are one, "
                "`nerts score --delete` and its number removes the one that is wrong."
            )


def in_brief(sheet: Sheet) -> str:
    """Describes a sheet by its number of rounds and its totals."""
    totals = listed([f"{name} {total}" for name, total in sheet.totals().items()])
    wins = "wins" if sheet.rules.first_out else "totals"
    return f"{counted(len(sheet.rounds), 'round')}, with {wins} of {totals}"
