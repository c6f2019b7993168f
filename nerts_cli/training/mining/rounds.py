"""The simulated rounds that puzzles come from."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import PRESETS, STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import DEFAULT_PACE_MS, View
from nerts_cli.notation.positions import format_position
from nerts_cli.training.puzzles import PuzzleKind

PLAYERS = 4
_STYLES = ("steady", "choosy")
_WHOLE_PILES_PERCENT = 20
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is easily misread
_ID_LENGTH = 5


def moments(
    seed: int, number: int, players: int = PLAYERS, rules: Rules | None = None
) -> Iterator[tuple[Table, int]]:
    """Plays one round, and yields the table and the seat before each move that is not a turn."""
    dice = Dice(subseed(seed, number))
    usual = PRESETS["peanuts"] if dice.chance(_WHOLE_PILES_PERCENT) else STANDARD
    table = Table(rules or usual, players)
    styles = [STYLES[_STYLES[dice.below(len(_STYLES))]] for _ in range(players)]
    playout = Playout(table, styles, [DEFAULT_PACE_MS] * players)
    table.deal(dice)
    playout.start(dice.state)
    seated = list(playout.players)
    while not table.over:
        index = playout.next_seat()
        move = styles[index].choose(seated[index].sight)
        if move != TURN:
            yield table, index
        playout.play(index, move)


def as_exported(view: View) -> View:
    """Returns `view` as its text would give it, without anything that a player remembers."""
    hands = tuple(replace(hand, idle=0, home=0, glimpsed=0) for hand in view.hands)
    return replace(view, hands=hands)


def id_of(kind: PuzzleKind, view: View) -> str:
    """A puzzle's id: the first letter of its kind, then a digest of the position."""
    number = int.from_bytes(sha256(format_position(view).encode()).digest())
    base = len(_ID_LETTERS)
    return kind[0] + "".join(_ID_LETTERS[number // base**n % base] for n in range(_ID_LENGTH))
