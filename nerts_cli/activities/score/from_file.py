"""`nerts score --from`: adds a score sheet from a file, and says how it was read."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from nerts_cli.activities.people.words import day_in_words, new_names
from nerts_cli.activities.score.stored import in_brief, overwrite, sheet_to_change
from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.files import decode_and_check, first_bytes
from nerts_cli.notation.words import counted, listed, quote
from nerts_cli.people.sheet import Sheet, names_on, next_start
from nerts_cli.people.spreadsheet.matching import grown, in_place_of, likeness, names_here
from nerts_cli.people.spreadsheet.rounds import ReadSheet, read_sheet
from nerts_cli.store.database import Store
from nerts_cli.store.safety.backups import BackupReason
from nerts_cli.store.sheets import load_sheets, numbered, save_sheet

_MOST_BYTES = 1 << 20
_DASHES = {
    "zero": "A dash is read as 0. For a round that somebody sat out, leave the cell empty.",
    "absent": "A dash is read as sitting the round out. If it means 0, write 0 instead.",
}
_NOT_UNICODE = 'If a name looks wrong, save the file as "CSV UTF-8", and read it again.'


@dataclass(frozen=True)
class SheetFile:
    """The file to add, with the flags that say how to read it."""

    path: str
    are_running: bool | None = None  # its scores are totals so far
    replaces: str | None = None  # the number of a sheet
    is_new: bool = False  # add it as a new sheet, whichever stored one it resembles


def add_file(
    store: Store,
    file: SheetFile,
    rules: Rules,
    now: datetime,
    ask: Callable[[str, str], bool] | None,
) -> tuple[Sheet, list[str]]:
    """Adds a file to the history. Returns the stored sheet, and a paragraph or two about it.

    If the file resembles a stored sheet, `ask` is given a description and that sheet's number, and
    returns whether to replace it.
    """
    sheets = load_sheets(store)
    now = next_start(now, sheets)
    read, is_unicode = _read(file, rules, now, names_on(sheets))
    stored = {
        n: each for n, each in numbered(sheets).items() if each.is_for_pad and not file.is_new
    }
    number = file.replaces
    same = None if number is not None else _same(stored, read.sheet)
    if number is None and not same:
        number = _sheet_to_replace(stored, read.sheet, file.path, ask)
    if number is not None:
        number, old = sheet_to_change(store, number)
        sheet = in_place_of(old, read.sheet)
        undo = overwrite(store, old, sheet, BackupReason.REPLACE)
        done = f"Replaced {number} with {_rounds(read)}."
    else:
        old, sheet = same or (read.sheet, read.sheet)
        if not save_sheet(store, sheet):
            raise InputError(f"{file.path} could not be saved. Nothing was added.")
        undo, done = "", f"Added {_rounds(read)}{'' if read.dates else ', as played today'}."
        if same:
            added = len(sheet.rounds) - len(old.rounds)
            change = f"added {counted(added, 'round')}" if added else "nothing to add"
            done = f"You have this sheet of {listed(read.sheet.names)} already: {change}."
    called = {name: own for name, own in names_here(read.sheet, old).items() if own in old.renamed}
    still_known = {*names_on(sheet if each.started == sheet.started else each for each in sheets)}
    remarks = {
        done: True,
        **{f"{name} is {own} here.": name != own for name, own in called.items()},
        _NOT_UNICODE: not is_unicode,
        **_how_read(read),
        "No column is `me`. If one is yours, type `nerts people rename NAME me`.": not sheet.mine,
        new_names(sheet.names, [name for name in names_on(sheets) if name in still_known]): True,
    }
    said = " ".join(remark for remark, holds in remarks.items() if remark and holds)
    return sheet, [*filter(None, (said, undo))]


def _read(file: SheetFile, rules: Rules, now: datetime, known: list[str]) -> tuple[ReadSheet, bool]:
    data = first_bytes(file.path, _MOST_BYTES + 1)
    try:
        if len(data) > _MOST_BYTES:
            raise InputError(f"It is over {_MOST_BYTES >> 20} MB, which is more than any sheet.")
        if data.startswith(b"PK\3\4"):
            raise InputError("It is a workbook. Save the sheet as CSV.")
        text, is_unicode = decode_and_check(data)
        return read_sheet(text, rules, now, known, file.are_running), is_unicode
    except InputError as error:
        raise InputError(f"{file.path}: {error} Nothing was added.") from None


def _same(stored: dict[str, Sheet], read: Sheet) -> tuple[Sheet, Sheet] | None:
    """Finds the stored sheet that the file repeats, and returns it without and with the new rows.

    Under first-out it finds none, since winners alone are too little to know a sheet by.
    """
    if read.rules.first_out:
        return None
    found = [(old, sheet) for old in stored.values() if (sheet := grown(old, read))]
    return max(found, key=lambda both: len(both[0].rounds), default=None)


def _sheet_to_replace(
    stored: dict[str, Sheet], read: Sheet, path: str, ask: Callable[[str, str], bool] | None
) -> str | None:
    """Returns the number of a sheet that the file resembles, if the player says they are one."""
    shares = {number: likeness(sheet, read) for number, sheet in reversed(stored.items())}
    if not any(shares.values()):
        return None
    number = max(shares, key=shares.__getitem__)
    day = day_in_words(stored[number].rounds[-1].played)
    alike = (
        f"{path} is like your sheet {number}, of {day}.\n"
        f"  {number} has {in_brief(stored[number])}.\n  The file has {in_brief(read)}."
    )
    if not ask:
        raise InputError(
            f"{alike}\nIf they are one sheet, add --replace {number}. If they are two, add --new. "
            "Nothing was added."
        )
    return number if ask(alike, number) else None


def _rounds(read: ReadSheet) -> str:
    sheet = read.sheet
    dated = f", up to {day_in_words(sheet.rounds[-1].played)}" if read.dates else ""
    return f"{counted(len(sheet.rounds), 'round')} of {listed(sheet.names)}{dated}"


def _how_read(read: ReadSheet) -> dict[str, object]:
    """Returns each remark on how the file was read, with whether it applies."""
    sheet, first = read.sheet, day_in_words(read.sheet.rounds[0].played)
    absent = [name for name in sheet.names if any(name not in r.entries for r in sheet.rounds)]
    outs = f"The column {quote(read.outs)}" if read.outs else "The column of names"
    unused = listed([*map(quote, read.passed_over)])
    return {
        f"A date has no year, so the first round is taken to be of {first}.": read.lacks_years,
        f"{outs} is read as who went out.": read.outs is not None,
        f"Passed over, with no player's scores: {unused}.": unused,
        "If one of those has the dates, head it 'date'.": unused and not read.dates,
        _DASHES.get(read.dash, ""): True,
        f"Where {listed(absent, 'or')} has no score, they are taken to have sat out.": absent,
        "Each is taken as a round's score. For running totals, add --running.": read.is_assumed,
    }
