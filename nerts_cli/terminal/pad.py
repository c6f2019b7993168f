"""`nerts score`, for a person or for a script."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import Page, read_page
from nerts_cli.app.pad import page
from nerts_cli.app.pad.activity import Pad
from nerts_cli.app.pad.starting import import_sheet, stored_sheet
from nerts_cli.app.stack import Stack
from nerts_cli.store.settings import Settings
from nerts_cli.terminal.drivers.lines import run_json
from nerts_cli.terminal.launch import run
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import print_page
from nerts_cli.terminal.sitting import sitting


def keep_score(
    settings: Settings,
    names: Sequence[str],
    rules_given: bool,
    resume: bool,
    number: str | None,
    as_json: bool,
) -> None:
    def start(context: Context) -> Pad:
        resumed = stored_sheet(context.store, number) if resume else None
        return Pad(context, names, settings.rules if rules_given else None, resumed)

    if as_json:
        run(start, settings, partial(run_json, answer=_answer), lambda *_: None)
    else:
        run(start, settings)


def add_file(path: str, settings: Settings, are_running: bool | None, as_json: bool) -> None:
    with sitting() as store:
        now = datetime.now().astimezone()
        sheet, said = import_sheet(store, path, settings.rules, now, are_running)
    if as_json:
        print(json.dumps(page.as_json(sheet, True, said)))
    else:
        shown = page.sheet_page(sheet, None, said, "`nerts people` shows how you stand.")
        print_page(shown, Look.detect(settings.ascii), drawn=not settings.plain)


def _answer(stack: Stack, accepted: bool) -> dict[str, object]:
    pad, frame = stack.first, stack.frame()
    assert isinstance(pad, Pad) and isinstance(frame.body, Page)
    sentences = [*map(str, frame.notes), *(read_page(frame.body) if accepted else ())]
    return page.as_json(pad.sheet, accepted, " ".join(sentences))
