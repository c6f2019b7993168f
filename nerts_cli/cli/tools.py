"""Tools for studying the game: `nerts arena`, `nerts solve` and `nerts puzzle mine`."""

from pathlib import Path
from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, with_rule_flags

_MOST_ROUNDS = 1_000_000_000


def _entrants(incomplete: str) -> list[str]:
    from nerts_cli.engine.styles import STYLES
    from nerts_cli.match.levels import LEVELS

    return [name for name in (*STYLES, *LEVELS) if name.startswith(incomplete)]


@with_rule_flags
def arena(
    flags: RuleFlags,
    styles: Annotated[
        list[str],
        typer.Argument(
            metavar="STYLE...",
            help="A style or level for each seat; choosy@2.5+3 sets its pace and adds Nerts "
            "cards. One alone meets three steady rivals.",
            autocompletion=_entrants,
        ),
    ],
    rounds: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=_MOST_ROUNDS, help="Rounds to play.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Cores; usually all.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed repeats a result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play styles against each other, and measure the difference."""
    import json
    from dataclasses import asdict

    from nerts_cli.match.arena import DEFAULT_ROUNDS, parse_entrant, run_arena
    from nerts_cli.match.game import check_seed
    from nerts_cli.terminal.progress import progress
    from nerts_cli.terminal.reports.arena import show_results

    rules, rounds = chosen_rules(flags), rounds or DEFAULT_ROUNDS
    entrants = [parse_entrant(name) for name in (styles if styles[1:] else styles + ["steady"] * 3)]
    with progress() as report:
        results = run_arena(rules, entrants, rounds, check_seed(seed), jobs, report)
    if as_json:
        typer.echo(json.dumps({"rounds": rounds, **asdict(results)}))
    else:
        show_results(results, rules, rounds)


def solve(
    file: Annotated[str, typer.Argument(help="A position, or - for standard input.")],
    no_turns: Annotated[
        bool, typer.Option("--no-turns", help="Never turn the stock, and give a shortest line.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Find the most Nerts cards that can go, using known cards only."""
    import json
    from textwrap import fill

    from nerts_cli.engine import solver
    from nerts_cli.notation.commands import format_plan
    from nerts_cli.notation.positions import read_position
    from nerts_cli.notation.words import counted

    position = read_position(file, unseen_rivals=0)
    view = position.view
    found = solver.solve(view, turns=not no_turns)
    moves = format_plan(found.moves, view)
    if as_json:
        answer = {"cleared": found.cleared, "moves": moves, "proved": found.proved}
        typer.echo(json.dumps(answer | {"assumptions": position.assumptions}))
        return

    left, card = len(view.me.nerts), f"{view.rules.pile_name} card"
    if moves:
        share = f"{found.cleared} of your {left} {card}s" if left > 1 else f"Your last {card}"
        typer.echo(f"{share} can go, in {counted(len(moves), 'move')}:")
        typer.echo(fill(", ".join(moves), 78, initial_indent="  ", subsequent_indent="  "))
    if not view.me.nerts:
        typer.echo(f"You have no {view.rules.pile_name} cards left.")
    elif not found.proved:
        typer.echo(
            f"Not proved: more may be possible, but the search stopped at its limit of "
            f"{found.positions:,} positions."
        )
    elif moves:
        most = "no more can go with the known cards"
        if found.cleared == left:
            most = f"that empties your {view.rules.pile_in_full}"
        typer.echo(f"Proved: {most}{', and no line is shorter' * no_turns}.")
    else:
        how = " without turning the stock" if no_turns else ""
        typer.echo(f"Proved: no {view.rules.pile_name} card can go with the known cards{how}.")
    if position.assumptions:
        from nerts_cli.terminal.look import Look

        assumed = Look.detect().paint(" ".join(position.assumptions)).plain
        typer.echo("\n" + fill(assumed, 78))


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
    from nerts_cli.training.puzzles import Catalogue, PuzzleKind

    catalogue = Catalogue(folder)
    if recheck and not catalogue.select(PuzzleKind.JUDGEMENT):
        raise InputError(f"There are no judgements to recheck in {folder}.")
    catalogue.check_writable()

    with progress() as report:
        miner = Miner(seed, jobs, report)
        if recheck:
            retired = [puzzle.id for puzzle in miner.recheck(catalogue, date.today())]
            outcome = " ".join([f"Retired {counted(len(retired), 'judgement')}.", *retired])
        else:
            outcome = f"Added {counted(len(miner.mine(catalogue, rounds)), 'puzzle')}."

    held = " and ".join(counted(len(catalogue.select(kind)), kind) for kind in PuzzleKind)
    typer.echo(f"{outcome}\n{folder} has {held}.")
