"""Plays many fresh rounds between the same players, and adds up their results."""

from typing import Final

from mypy_extensions import i64

from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.interrupts import allow_interrupt
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.styles.style import Style
from nerts_cli.engine.table import Table

# Between very unequal paces one round takes millions of moves, so it is played in stretches.
_STRETCH_MOVES: Final = 10_000


class Tally:
    """One player's results."""

    def __init__(self) -> None:
        self.margins = 0.0
        self.squares = 0.0
        self.outs: i64 = 0


def play_series(
    rules: Rules,
    styles: list[Style],
    paces_ms: list[int],
    seed: i64,
    rounds: range,
    nerts_sizes: list[int] | None = None,
) -> list[Tally]:
    """Plays the numbered `rounds`. Each round moves every player one seat on.

    `nerts_sizes` are for players whose Nerts piles are not all as the rules say.
    """
    size: i64 = len(styles)
    table = Table(rules, size)
    seatings = [
        Playout(table, styles[shift:] + styles[:shift], paces_ms[shift:] + paces_ms[:shift])
        for shift in range(size)
    ]
    tallies = [Tally() for _ in styles]
    dice = Dice(seed)
    stretch_ms: i64 = _STRETCH_MOVES * min(paces_ms)
    for number in range(i64(rounds.start), i64(rounds.stop)):
        playout = seatings[number % size]
        if nerts_sizes is not None:
            for seat in range(size):
                table.nerts_sizes[seat] = nerts_sizes[(seat + number) % size]
        dice.reseed(subseed(seed, number))
        table.deal(dice)
        playout.start(dice.state)
        while not table.over:
            playout.run_until(playout.now_ms() + stretch_ms)
            allow_interrupt()
        for seat in range(size):
            tally = tallies[(seat + number) % size]
            margin = table.margin(seat)
            tally.margins += margin
            tally.squares += margin * margin
            tally.outs += 1 if table.out == seat else 0
    return tallies
