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
        int | None, typer.Option(min=1, max=61, help="Processes to use.  [default: every core]")
    ] = None,
    recheck: Annotated[
        bool,
        typer.Option(
            "--recheck", help="Add none: measure the judgements again, and correct or retire them."
        ),
    ] = False,
) -> None:
    """Make puzzles from simulated rounds."""
    import os
    from datetime import date

    from rich.console import Console
    from rich.progress import Progress, TaskID

    from nerts_cli.errors import InputError
    from nerts_cli.notation.words import counted
    from nerts_cli.training.mining.run import Miner
    from nerts_cli.training.puzzles import Catalogue, Kind

    catalogue = Catalogue(folder)
    if recheck and not catalogue.select(Kind.JUDGEMENT):
        raise InputError(f"There are no judgements to recheck in {folder}.")
    catalogue.check_writable()

    console = Console(stderr=True)
    stages: dict[str, TaskID] = {}
    with Progress(console=console, disable=not console.is_terminal) as progress:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = progress.add_task(stage, total=total)
            progress.update(stages[stage], completed=done)
            if not console.is_terminal and 10 * done // total > 10 * (done - 1) // total:
                typer.echo(f"{stage}: {done} of {total}", err=True)

        miner = Miner(seed, jobs or min(os.cpu_count() or 1, 61), report)
        if recheck:
            retired = [puzzle.id for puzzle in miner.recheck(catalogue, date.today())]
            outcome = " ".join([f"Retired {counted(len(retired), 'judgement')}.", *retired])
        else:
            outcome = f"Added {counted(len(miner.mine(catalogue, rounds)), 'puzzle')}."

    held = " and ".join(counted(len(catalogue.select(kind)), kind) for kind in Kind)
    typer.echo(f"{outcome}\n{folder} has {held}.")
