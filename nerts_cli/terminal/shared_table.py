"""Runs `nerts host` and `nerts join`: connects to the table, and shows a seat's screen."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial

from nerts_cli.activities.shared_table import json_output
from nerts_cli.activities.shared_table.guest_screen import GuestScreen
from nerts_cli.activities.shared_table.host_screen import HostScreen
from nerts_cli.activities.shared_table.orders import rival_for
from nerts_cli.activities.shared_table.resuming import ResumeOffer
from nerts_cli.net.client import Client
from nerts_cli.net.hosting import Hosting
from nerts_cli.net.links import new_key, parse_link
from nerts_cli.net.table_file import AddressFlags, unfinished_table
from nerts_cli.room.company import Company
from nerts_cli.room.saved import SavedRoom
from nerts_cli.store.settings import Settings
from nerts_cli.store.shared_tables import token_for
from nerts_cli.terminal.drivers.lines import run_json
from nerts_cli.terminal.launch import has_screen, run
from nerts_cli.terminal.printing import tell
from nerts_cli.ui.activity import Activity, Context

# Python's thread switch interval. The server may wait this long for the thread that draws.
_SWITCH_S = 0.0005


def host(
    settings: Settings,
    where: AddressFlags,
    name: str,
    against: Sequence[str],
    rounds: int | None,
    resume: bool,
    as_json: bool,
) -> None:
    def open_table(context: Context) -> Hosting:
        company = Company()
        company.add_member(name, new_key())
        for rival in against:
            company.add_rival(rival_for(rival, context), settings.rules)
        saved = SavedRoom(new_key(), settings.rules, rounds, settings.marks, company)
        return Hosting.open(saved, where)

    def start(context: Context) -> Activity:
        hosting = Hosting.resume(where) if resumes else open_table(context)
        opened.callback(hosting.close)
        connection = opened.enter_context(closing(hosting.sit_down()))
        return HostScreen(context, connection, hosting.invitation, teaches=not as_json)

    if (resumes := resume or _offer(settings, as_json)) is None:
        return
    sys.setswitchinterval(_SWITCH_S)
    with ExitStack() as opened:
        _run(start, settings, as_json)


def join(settings: Settings, link: str, name: str, as_json: bool) -> None:
    site, key = parse_link(link)
    with closing(Client(site, key, token_for(key), name)) as connection:
        _run(partial(GuestScreen, connection=connection, teaches=not as_json), settings, as_json)
        connection.leave()


def _offer(settings: Settings, as_json: bool) -> bool | None:
    """Asks whether to resume an unfinished game, if there is one. None if the host quits."""
    if not (unfinished := unfinished_table()):
        return False
    file, table = unfinished
    file.close()
    if as_json or settings.plain or not has_screen():
        tell("This is a new table. Until it deals, `nerts host --resume` finds your last game.")
        return False
    return run(partial(ResumeOffer, saved=table.standing), settings).resumes


def _run(start: Callable[[Context], Activity], settings: Settings, as_json: bool) -> None:
    drive = partial(run_json, answer=json_output.answer) if as_json else None
    run(start, settings, drive, print_farewell=lambda page, _: tell(page.heading))
