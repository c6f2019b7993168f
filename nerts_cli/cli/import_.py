from pathlib import Path
from typing import Annotated

import typer


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="What `nerts export` wrote, or a nerts.db.")
    ],
) -> None:
    """Add the history in an export, or in another nerts.db, to yours."""
    from nerts_cli.terminal.reports.importing import import_from

    import_from(file)
