"""Who has won a game."""

from collections.abc import Sequence

from nerts_cli.engine.rules import Rules


def leader(totals: Sequence[int]) -> int | None:
    """The seat with the highest total, unless that is shared."""
    best = max(totals)
    return totals.index(best) if totals.count(best) == 1 else None


def winner(rules: Rules, totals: Sequence[int]) -> int | None:
    """The seat that has won with these totals. An exact tie plays on."""
    target = 1 if rules.first_out else rules.target
    return leader(totals) if max(totals) >= target else None
