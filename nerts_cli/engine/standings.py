"""Who has won a game."""

from collections.abc import Sequence

from nerts_cli.engine.moves import CALL
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.table import Table


def leader(totals: Sequence[int]) -> int | None:
    """The seat with the highest total, unless that is shared."""
    best = max(totals)
    return totals.index(best) if totals.count(best) == 1 else None


def winner(rules: Rules, totals: Sequence[int]) -> int | None:
    """The seat that has won with these totals. An exact tie plays on."""
    target = 1 if rules.first_out else rules.target
    return leader(totals) if max(totals) >= target else None


def winner_after(table: Table, totals: Sequence[int]) -> int | None:
    """Who has won once the round's scores are added to the `totals` from before it."""
    return winner(table.rules, [total + table.score(seat) for seat, total in enumerate(totals)])


def calling_loses(table: Table, seat: int, totals: Sequence[int]) -> bool:
    """Whether this seat could call now, and would so hand the game to somebody else."""
    if not table.allows(seat, CALL):
        return False
    called = table.copy()
    called.play(seat, CALL)
    return winner_after(called, totals) not in (None, seat)
