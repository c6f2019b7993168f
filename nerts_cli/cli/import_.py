from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from nerts_cli.store.importing import Imported


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="What `nerts export` wrote, or a nerts.db.")
    ],
) -> None:
    """Add the history in an export, or in another nerts.db, to yours."""
    from nerts_cli.store.database import open_store
    from nerts_cli.store.importing import import_file
    from nerts_cli.store.progress import current_rating

    with open_store() as store:
        before = current_rating(store)
        imported = import_file(store, file)
        after = current_rating(store)
    for warning in store.take_warnings():
        typer.echo(f"nerts: {warning}", err=True)
    typer.echo("\n".join(_summary(imported, before, after)))


def _summary(imported: "Imported", rating_before: int, rating: int) -> list[str]:
    from nerts_cli.store.merging import describe

    added, left_out = describe(imported.added), describe(imported.left_out)
    lines = [f"Added {added}." if added else "Nothing to add."]
    if not (added or left_out or imported.damaged):
        lines = ["Nothing to add: your history has it all already."]
    if rating != rating_before:
        lines.append(f"Your puzzle rating goes from {rating_before} to {rating}.")
    if imported.damaged:
        lines.append("The file is damaged, so it may have held more.")
    if left_out:
        lines.append(f"Left out as damaged or incomplete: {left_out}.")
    if imported.settings:
        lines.append("Settings are not imported. `nerts config` shows and changes yours.")
    return lines
