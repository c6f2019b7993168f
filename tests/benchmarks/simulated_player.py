"""A stand-in for the person: plays a `Round` in some style, seeing only the player's view."""

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import STUCK, Move, duration_ms
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.match.round import Round


class SimulatedPlayer:
    def __init__(self, style: str = "steady", pace_ms: int = 3000, seed: int = 0) -> None:
        self._style = STYLES[style]
        self._pace_ms = pace_ms
        self._dice = Dice(seed)

    def choose(self, round: Round) -> Move:
        if round.seems_stuck(0):
            return STUCK
        return self._style.choose(Sight(Table.of(round.view(0)), 0, self._dice))

    def act(self, round: Round) -> None:
        """Live, the move lands after its time, and may lose a race. By turns, it lands at once."""
        move = self.choose(round)
        if round.record.live:
            spent_ms = self._dice.around(duration_ms(move, self._pace_ms))
            round.advance_to(round.record.clock_ms + spent_ms)
        if not round.over:
            round.submit(0, move)
        if not round.record.live:
            round.spend(0, [move])

    def finish(self, round: Round) -> None:
        while not round.over:
            self.act(round)
