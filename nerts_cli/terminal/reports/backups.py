"""Prints the list of backups, for `nerts restore` with no file."""

import json

from rich.table import Table

from nerts_cli.store.safety.backups import counts_of
from nerts_cli.terminal.printing import instructions, printable, report_console
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.words.notices import when


def list_backups(as_json: bool) -> None:
    with opened_store() as store:  # this makes any backup that a killed run left undone
        backups = store.keeper.backups
    found = [(backup, counts_of(backup.contents())) for backup in backups.newest_first()]
    if as_json:
        listed = [
            {"path": str(b.path), "made": b.made.isoformat(timespec="seconds"), "games": n["games"]}
            for b, n in found
        ]
        return print(json.dumps({"backups": listed}))
    console = report_console()
    if not found:
        return console.print("No backups yet. One is made each time that you play and quit.")
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in ("backup", "made", "games", "puzzles"):
        table.add_column(heading, justify="right" if heading in ("games", "puzzles") else "left")
    for backup, held in found:
        table.add_row(
            backup.path.name, when(backup.made), str(held["games"]), str(held["attempts"])
        )
    console.print(table)
    console.print(f"\nThey are in {printable(backups.folder)}.", markup=False, soft_wrap=True)
    name = found[:2][-1][0].path.name
    words = f"`nerts restore {name}` goes back to that one, after a backup of what you have now."
    return console.print(instructions(words))
