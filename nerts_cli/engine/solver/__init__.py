"""The solver: how many Nerts cards can go, using known cards only, while the rivals stand still.

- `search`: tries the moves
- `tree`: the positions that it has reached
- `frontier`: which of them to look beyond next
"""

from dataclasses import dataclass

from nerts_cli.engine import COMPILED
from nerts_cli.engine.moves import Move
from nerts_cli.engine.solver.search import Ban, Search
from nerts_cli.engine.view import View

# Positions that one search may keep. This bounds both its work and its memory.
LIMIT = 1_000_000 if COMPILED else 30_000


@dataclass(frozen=True)
class Solution:
    """The best line that the solver found, which plays `cleared` Nerts cards."""

    cleared: int
    moves: tuple[Move, ...]  # ends with the last Nerts card that goes
    proved: bool  # false if the limit cut the search short: more might be possible
    positions: int  # how many the search kept


def solve(view: View, turns: bool = True, limit: int = LIMIT, ban: Ban | None = None) -> Solution:
    """Finds the most Nerts cards that can go. Without `turns`, a proved line is a shortest one.

    A card move for which `ban(layout, foundations, move)` is true is never made.
    """
    search = Search(view, turns, limit, ban)
    search.run()
    return Solution(search.cleared, tuple(search.line()), not search.cut_short, search.tree.size)
