"""Rule flags laid over a position, for each command that takes both."""

from dataclasses import replace
from typing import TYPE_CHECKING

from nerts_cli.cli.options import RuleFlags, chosen_rules
from nerts_cli.errors import InputError

if TYPE_CHECKING:
    from nerts_cli.engine.view import View


def under_flags(flags: RuleFlags, view: "View") -> "View":
    """A flag beats the position's rules, but cannot change how many work piles it has."""
    piles, rules = len(view.me.piles), chosen_rules(flags, base=view.rules)
    if "work-piles" in flags and rules.work_piles != piles:
        raise InputError(f"--work-piles {rules.work_piles} does not fit a position with {piles}.")
    return replace(view, rules=replace(rules, work_piles=piles))
