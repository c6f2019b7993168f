from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, completions, with_rule_flags


@with_rule_flags
def rules(
    flags: RuleFlags,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help="A set of rules; otherwise those in your settings.",
            autocompletion=completions("rules"),
        ),
    ] = None,
) -> None:
    """Explain the rules in force."""
    from nerts_cli.terminal.reports.rules import show_rules

    show_rules(chosen_rules(flags if name is None else {**flags, "rules": name}))
