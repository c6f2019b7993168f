from pathlib import Path
from typing import Annotated

import typer


def mine(
    folder: Annotated[Path, typer.Argument(help="Where the puzzles go. Any there are kept.")],
    rounds: Annotated[
        int, typer.Option(min=1, max=20_000, help="How much to mine: about a puzzle a round.")
    ] = 200,
    seed: Annotated[
        int, typer.Option(min=0, max=2**62, help="The same seed finds the same puzzles.")
    ] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use.  [default: every core]")
    ] = None,
    recheck: Annotated[
        bool,
        typer.Option(
            "--recheck", help="Add none: measure the judgements again, and correct or retire them."
        ),
    ] = False,
) -> None:
    """Make puzzles from simulated rounds."""
    from datetime import date

    from nerts_cli.errors import InputError
    from nerts_cli.notation.words import counted
    from nerts_cli.terminal.progress import progress
    from nerts_cli.training.mining.run import Miner
    from nerts_cli.training.puzzles import Catalogue, Kind

    catalogue = Catalogue(folder)
    if recheck and not catalogue.select(Kind.JUDGEMENT):
        raise InputError(f"There are no judgements to recheck in {folder}.")
    catalogue.check_writable()

    with progress() as report:
        miner = Miner(seed, jobs, report)
        if recheck:
            retired = [puzzle.id for puzzle in miner.recheck(catalogue, date.today())]
            outcome = " ".join([f"Retired {counted(len(retired), 'judgement')}.", *retired])
        else:
            outcome = f"Added {counted(len(miner.mine(catalogue, rounds)), 'puzzle')}."

    held = " and ".join(counted(len(catalogue.select(kind)), kind) for kind in Kind)
    typer.echo(f"{outcome}\n{folder} has {held}.")
