"""A sheet to start from: one that is stored, or one that was kept elsewhere."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from nerts_cli.app.people.words import new_names
from nerts_cli.engine.rules import Rules
from nerts_cli.errors import InputError
from nerts_cli.files import first_bytes
from nerts_cli.notation.words import counted, listed, quote
from nerts_cli.people.sheet import Sheet, after, names_on
from nerts_cli.people.spreadsheet.matching import updated
from nerts_cli.people.spreadsheet.rounds import Read, read_sheet
from nerts_cli.store.database import Store
from nerts_cli.store.sheets import latest_on_pad, load_sheets, numbered, save_sheet
from nerts_cli.text import decode

_MOST_BYTES = 1 << 20


def stored_sheet(store: Store, number: str | None) -> Sheet:
    """The one of that number in the history; or else the last unfinished game, or the last."""
    sheets = numbered(stored := load_sheets(store))
    if number is not None:
        if sheet := sheets.get(f"s{number.strip().lower().removeprefix('s')}"):
            return sheet
        raise InputError(f"There is no score sheet {quote(number)}: `nerts history` lists them.")
    if not (latest := latest_on_pad(stored)):
        raise InputError("There is no game to resume. Start one as in `nerts score me Mum Dad`.")
    return max([latest, *reversed(sheets.values())], key=lambda sheet: not sheet.winner)


def import_sheet(
    store: Store, path: str, rules: Rules, now: datetime, are_running: bool | None
) -> tuple[Sheet, str]:
    """The sheet as it is now stored, and what there is to say of it."""
    data, sheets = first_bytes(path, _MOST_BYTES + 1), load_sheets(store)
    now = after(now, max((sheet.started for sheet in sheets), default=None))
    try:
        if len(data) > _MOST_BYTES:
            raise InputError(f"It is over {_MOST_BYTES >> 20} MB, which is more than any sheet.")
        if data.startswith(b"PK\3\4"):
            raise InputError("It is a workbook. Save the sheet as CSV.")
        reading = partial(read_sheet, decode(data), rules, now, names_on(sheets))
        read = reading(are_running)
    except InputError as error:
        raise InputError(f"{path}: {error} Nothing was added.") from None
    for stored in reversed(sheets):
        if sheet := updated(stored, read.sheet, read.is_dated):
            said = _changes(stored, sheet)
            break
    else:
        sheet, said = read.sheet, _added(read, names_on(sheets))
        if are_running and _take_back_misread(store, sheets, reading):
            said += " It takes the place of the same sheet, read as each round's scores."
    if not save_sheet(store, sheet):
        raise InputError(f"{path} could not be saved. Nothing was added.")
    return sheet, said


def _take_back_misread(store: Store, sheets: list[Sheet], reading: Callable[[bool], Read]) -> bool:
    with suppress(InputError):  # it cannot have been read that way
        misread = reading(False)
        for stored in sheets:
            if updated(stored, misread.sheet, misread.is_dated):
                return save_sheet(store, stored.emptied(), before=stored)
    return False


def _changes(stored: Sheet, sheet: Sheet) -> str:
    pairs = enumerate(zip(stored.rounds, sheet.rounds, strict=False), start=1)
    corrected = [f"round {number}" for number, (old, new) in pairs if old != new]
    added = len(sheet.rounds) - len(stored.rounds)
    done = {f"added {counted(added, 'round')}": added, f"corrected {listed(corrected)}": corrected}
    changes = listed([words for words, holds in done.items() if holds])
    return f"You have this sheet already: {changes or 'nothing to add'}."


def _added(read: Read, known: list[str]) -> str:
    sheet, day = read.sheet, read.sheet.rounds[-1].played
    dated = f"up to {day.day} {day:%B %Y}" if read.is_dated else "as played today"
    absent = [name for name in sheet.names if any(name not in r.entries for r in sheet.rounds)]
    remarks = {
        f"Added {counted(len(sheet.rounds), 'round')}, {dated}.": True,
        f"Where {listed(absent, 'or')} has no score, they are taken to have sat out.": absent,
        "Each is taken as a round's score. For running totals, add --running.": read.is_assumed,
        "No column is `me`. If one is yours, type `nerts people rename NAME me`.": not sheet.mine,
        new_names(sheet.names, known): True,
    }
    return " ".join(remark for remark, holds in remarks.items() if remark and holds)
