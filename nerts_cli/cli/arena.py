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
