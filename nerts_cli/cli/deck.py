from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, under_rule_flags, with_rule_flags
from nerts_cli.cli.play import Against, Level, Opponents, Pace, Rounds, Seed


@with_rule_flags
def deck(
    flags: RuleFlags,
    against: Against = None,
    opponents: Opponents = None,
    level: Level = None,
    pace: Pace = None,
    seed: Seed = None,
    rounds: Rounds = None,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON object for each line.")] = False,
) -> None:
    """Race timed rivals with your own real cards."""
    from nerts_cli.app.game.setup import Setup, with_flags
    from nerts_cli.match.game import check_rounds, check_seed
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import launch

    check_seed(seed or 0)
    check_rounds(rounds)
    rivals = {"opponents": opponents, "level": level, "pace": pace, "against": against or None}
    settings = under_rule_flags(with_flags(load_settings(), rivals), flags)
    is_bare = all(value is None for value in rivals.values())
    launch.deck(settings, Setup(seed, rounds, scripted=as_json), is_bare, as_json)
