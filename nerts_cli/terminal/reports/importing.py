"""Runs `nerts import` and `nerts restore FILE`, and prints their progress and results."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from nerts_cli.activities.score.stored import alike_since
from nerts_cli.store.database import Store
from nerts_cli.store.importing import Imported, import_file, restore_file
from nerts_cli.store.merging import Progress
from nerts_cli.store.progress import current_rating
from nerts_cli.store.sheets import load_sheets
from nerts_cli.terminal.printing import printable
from nerts_cli.terminal.progress import slow_progress
from nerts_cli.terminal.store import opened_store
from nerts_cli.ui.words.notices import describe, way_back


def import_from(file: Path) -> None:
    imported, notes = _bring_in(import_file, file)
    if imported.added:
        lines = [f"Added {describe(imported.added)}.", *notes, way_back(imported.undo)]
    elif imported.left_out or imported.damaged:
        lines = ["Nothing to add.", *notes]
    else:
        lines = ["Nothing to add: your history has it all already.", *notes]
    print(*map(printable, lines), sep="\n")


def restore_from(file: Path, aside: bool) -> None:
    """Restores a backup. With `aside` it reports on standard error, to leave room for JSON."""
    imported, notes = _bring_in(restore_file, file)
    tables = ("games", "attempts", "days", "sheets")
    held = Counter({table: imported.added[table] for table in tables})
    restored = f"Restored. Your history has {describe(held) or 'no games'}."
    lines = [restored, *notes, way_back(imported.undo)]
    print(*map(printable, lines), sep="\n", file=sys.stderr if aside else sys.stdout)


def _bring_in(
    how: Callable[[Store, Path, Progress], Imported], file: Path
) -> tuple[Imported, list[str]]:
    with opened_store() as store, slow_progress() as report:
        before, sheets = current_rating(store), load_sheets(store)
        imported = how(store, file, report)
        after, doubts = current_rating(store), alike_since(sheets, load_sheets(store))
    notes = {
        f"Your puzzle rating goes from {before} to {after}.": after != before,
        "The file is damaged, so it may have held more.": imported.damaged,
        f"Left out as damaged or incomplete: {describe(imported.left_out)}.": imported.left_out,
        **dict.fromkeys(doubts if how is import_file else (), True),
        "Settings are not imported. `nerts config` shows and changes yours.": imported.settings,
    }
    return imported, [note for note, holds in notes.items() if holds]
