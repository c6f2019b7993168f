from typing import Annotated

import typer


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
