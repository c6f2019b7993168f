"""Compares plans by playing each one out in the same sampled worlds."""

from collections.abc import Sequence
from math import sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from nerts_cli.engine.cards import Cards
from nerts_cli.engine.dice import subseed
from nerts_cli.engine.moves import Move
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.standings import winner_after
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.view import View
from nerts_cli.engine.worlds import Worlds

# A playout is scored as it stands after this many moves. Between like paces a round takes under
# 1,000, but a quick player who is stuck turns the stock for as long as a slow one takes.
LONGEST_PLAYOUT: Final = 4000
# Winning the game counts as this many more points of margin, and losing it as this many fewer:
# enough to outweigh any one play, and no more, since it adds to the noise.
GAME_POINTS: Final = 10.0


@final
class Candidate:
    """A plan to play out: moves to make now, and cards to keep off for a time.

    It collects its own outcomes.
    """

    def __init__(self, moves: Sequence[Move], left_alone: Cards = 0, for_ms: i64 = 0) -> None:
        self.moves = vec[i64](moves)
        self.left_alone = left_alone
        self.for_ms = for_ms
        self.outcomes = vec[float]()  # the margin in each world, in order

    @property
    def worlds(self) -> int:
        return len(self.outcomes)

    def loss_to(self, other: "Candidate") -> tuple[float, float]:
        """How much less this gains than `other` in the worlds both played, and its error."""
        size = min(len(self.outcomes), len(other.outcomes))
        total = squares = 0.0
        for world in range(size):
            gap = other.outcomes[world] - self.outcomes[world]
            total += gap
            squares += gap * gap
        mean = total / float(max(size, 1))
        variance = max(squares - total * mean, 0.0) / float(max(size - 1, 1))
        return mean, sqrt(variance / float(max(size, 1)))


@final
class Trial:
    """Plays candidates out from one view, each in the same series of worlds.

    After the plan everyone plays by a style, at their own pace, and sees no hidden card.
    The player's is `style`, and `rivals` is that of each rival for whom the view gives none.
    """

    def __init__(self, view: View, seed: i64, style: str = "sharp", rivals: str = "steady") -> None:
        self.seed = seed
        self.worlds = Worlds(view, seed)
        self.world = self.worlds.known.copy()
        self.sampled: i64 = 0
        styles = [STYLES[style]] + [STYLES[hand.style or rivals] for hand in view.rivals]
        self.playout = Playout(self.world.copy(), styles, [hand.pace_ms for hand in view.hands])
        self.playout.most_moves = LONGEST_PLAYOUT
        # Alone there is nobody to lose to, and under first-out the round is the game.
        if view.rivals and not view.rules.first_out:
            self.playout.totals = list(view.totals)

    def run(self, candidates: list[Candidate], worlds: i64) -> None:
        """Plays `candidates` out in more worlds. One that has sat out a run cannot come back."""
        for _ in range(worlds):
            self.next_world()
            for candidate in candidates:
                self.play(candidate)

    def next_world(self) -> None:
        self.worlds.fill(self.world)
        self.sampled += 1

    def play(self, candidate: Candidate) -> i64:
        """Plays `candidate` out in the present world, and says how many moves that took."""
        playout = self.playout
        playout.table.copy_from(self.world)
        playout.start(subseed(self.seed, self.sampled))
        playout.follow(candidate.moves, candidate.left_alone, candidate.for_ms)
        candidate.outcomes = append(candidate.outcomes, self._outcome())
        return playout.moves

    def _outcome(self) -> float:
        table, totals = self.playout.table, self.playout.totals
        won = winner_after(table, totals) if totals else None
        if won is None:
            return table.margin(0)
        return table.margin(0) + (GAME_POINTS if won == 0 else -GAME_POINTS)
