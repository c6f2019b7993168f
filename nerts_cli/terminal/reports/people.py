"""Runs `nerts people`, and its `rename` and `forget`."""

import json
import sys
from collections.abc import Callable

from nerts_cli.activities.people import editing
from nerts_cli.activities.people.known import at_real_table, load_people
from nerts_cli.activities.people.page import as_json, people_page
from nerts_cli.store.database import Store
from nerts_cli.store.settings import load_settings
from nerts_cli.store.sheets import load_sheets
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import printable, show_stats
from nerts_cli.terminal.store import opened_store


def show_people(plain: bool, for_script: bool) -> None:
    settings = load_settings()
    with opened_store() as store:
        people = at_real_table(load_sheets(store))
        stand_ins = load_people(store) if for_script else people
    if store.failures:
        sys.exit(1)
    if for_script:
        return print(json.dumps(as_json(people, stand_ins)))
    drawn = not (plain or settings.plain)
    return show_stats(people_page(people), Look.detect(settings.ascii), drawn)


def forget(name: str) -> None:
    from nerts_cli.net.table_file import forget_at_tables  # slow to import

    edit(lambda store: editing.forget(store, name, forget_at_tables))


def edit(change: Callable[[Store], str]) -> None:
    """Makes a change to the people, and prints the sentence that `change` returns."""
    against = load_settings().against
    with opened_store() as store:
        print(printable(f"{change(store)} {editing.left_in_settings(store, against)}".strip()))
