"""Runs `nerts score`, for a person or for a script."""

import json
import os
import sys
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from nerts_cli.activities.score import page
from nerts_cli.activities.score.activity import Pad
from nerts_cli.activities.score.from_file import SheetFile, add_file
from nerts_cli.activities.score.stored import delete_sheet, sheet_to_resume
from nerts_cli.errors import InputError
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.drivers.lines import run_json
from nerts_cli.terminal.launch import run
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import print_page, printable, tell
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Page, read_page
from nerts_cli.ui.stack import Stack


def keep_score(
    settings: Settings,
    names: Sequence[str],
    rules_given: bool,
    resume: bool,
    number: str | None,
    as_json: bool,
) -> None:
    """Runs the score pad, on a new sheet or on one that is resumed."""

    def start(context: Context) -> Pad:
        resumed = sheet_to_resume(context.store, number) if resume else None
        return Pad(context, names, settings.rules if rules_given else None, resumed)

    if as_json:
        run(start, settings, partial(run_json, answer=_answer), lambda *_: None)
    else:
        run(start, settings)


def read_file(file: SheetFile, settings: Settings, as_json: bool) -> None:
    """Adds a score sheet from a file to the history, and prints it."""
    can_ask = os.isatty(0) and os.isatty(2) and not as_json and file.path != "-"
    with opened_store() as store:
        now = datetime.now().astimezone()
        sheet, said = add_file(store, file, settings.rules, now, _ask if can_ask else None)
    if as_json:
        print(json.dumps(page.as_json(sheet, True, " ".join(said))))
    else:
        shown = page.sheet_page(sheet, None, *said, "`nerts people` shows how you stand.")
        print_page(shown, Look.detect(settings.ascii), drawn=not settings.plain)


def delete(number: str, as_json: bool) -> None:
    with opened_store() as store:
        said = delete_sheet(store, number)
    print(json.dumps({"ok": True, "message": said}) if as_json else printable(said))


def _ask(alike: str, number: str) -> bool:
    """Asks whether the file should replace the similar sheet `number`."""
    tell(alike)
    while True:
        tell(f"Type replace to put the file in the place of {number}, or new to keep both.")
        if not (answer := sys.stdin.readline().strip().lower()) or "quit".startswith(answer):
            raise InputError("Nothing was added.")
        if answer in ("r", "replace", "n", "new"):
            return answer.startswith("r")


def _answer(stack: Stack, accepted: bool) -> dict[str, object]:
    pad, frame = stack.first, stack.frame()
    assert isinstance(pad, Pad) and isinstance(frame.body, Page)
    sentences = [*map(str, frame.notes), *(read_page(frame.body) if accepted else ())]
    return page.as_json(pad.sheet, accepted, " ".join(sentences))
