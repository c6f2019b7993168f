"""Rounds played to the end at full speed, for the arena and the coach.

A move lands the moment it is chosen and its time is spent afterwards, so nobody loses a race.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import Cards
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.moves import CALL, TURN, Move, duration_ms, moved_card
from nerts_cli.engine.standings import calling_loses
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.style import Sight, Style
from nerts_cli.engine.table import Table

# A seat's number rides in the low bits of its due time, so one `min` finds who acts next.
_SEAT_BITS: Final = 3
_SEAT_MASK: Final = 7
_FOREVER_MS: Final = 1 << 56
_NO_LIMIT: Final = 1 << 62


@final
class Player:
    """A style at a pace. Each has dice of their own, so one's moves never shift another's luck."""

    def __init__(self, table: Table, index: i64, style: Style, pace_ms: i64) -> None:
        self.dice = Dice(index)
        self.sight = Sight(table, index, self.dice)
        self.style = style
        self.pace_ms = pace_ms
        self.pause_ms = duration_ms(TURN, pace_ms)  # worked out once, to spare a division a move


@final
class Playout:
    """Plays a round out on `table`, in place. Refill the table and `start` again for each round."""

    def __init__(self, table: Table, styles: list[Style], paces_ms: list[int]) -> None:
        self.table = table
        self.players = vec[Player](
            [Player(table, i, styles[i], paces_ms[i]) for i in range(len(styles))]
        )
        self.due = vec[i64](range(len(styles)))
        self.moves: i64 = 0  # made since `start`, turns and waits too
        self.most_moves: i64 = _NO_LIMIT  # running stops here, with the round as it stands
        self.totals: list[int] = []  # the game's, where nobody should call into losing it

    def start(self, seed: i64) -> None:
        """Sets the clock to 0, with every player somewhere in the middle of a move."""
        self.moves = 0
        if self.table.shuffles:
            self.table.dice.reseed(subseed(seed, -1))
        for index in range(len(self.players)):
            player = self.players[index]
            player.dice.reseed(subseed(seed, index))
            self.due[index] = player.dice.below(player.pace_ms) << _SEAT_BITS | index

    def next_seat(self) -> i64:
        return self._next_due() & _SEAT_MASK

    def now_ms(self) -> i64:
        """When the next move falls due."""
        return self._next_due() >> _SEAT_BITS

    def step(self) -> Move:
        """Lets the next player act, and returns their move."""
        return self._act(self.next_seat())

    def play(self, index: i64, move: Move) -> None:
        """Makes a legal move for one player, who then spends its time."""
        self.table.play(index, move)
        self._spend(index, self.players[index], move)

    def run_until(self, time_ms: i64) -> None:
        """Plays every move that falls due before `time_ms`, unless the round ends first."""
        limit = time_ms << _SEAT_BITS
        while not self.table.over and self.moves < self.most_moves:
            due = self._next_due()
            if due >= limit:
                return
            self._act(due & _SEAT_MASK)

    def run(self) -> None:
        self.run_until(_FOREVER_MS)

    def follow(self, plan: vec[i64], left_alone: Cards, for_ms: i64) -> None:
        """Has the first seat make `plan` now, keep off some cards for a time, and play to the end.

        The plan is a chain: each card lands half a move after the one before, and the rest is
        dropped if a rival cuts in. It still takes its full time, like all later play, or a long
        plan would gain on the same moves made a little later.
        """
        self.due[0] = 0
        lands_ms: i64 = 0
        for move in plan:
            self.run_until(lands_ms)
            if not self.table.allows(0, move):
                break
            self.play(0, move)
            if moved_card(move):
                lands_ms += duration_ms(move, self.players[0].pace_ms, chained=True)
            else:
                lands_ms = self.due[0] >> _SEAT_BITS
        if left_alone:
            sight = self.players[0].sight
            sight.left_alone = left_alone
            self.run_until(for_ms)
            sight.left_alone = 0
        self.run()

    def _next_due(self) -> i64:
        first: i64 = _FOREVER_MS << _SEAT_BITS
        for due in self.due:
            first = min(first, due)
        return first

    def _act(self, index: i64) -> Move:
        player = self.players[index]
        move = player.style.choose(player.sight)
        if move == CALL and self.totals and calling_loses(self.table, index, self.totals):
            move = usual_move(player.sight, merges=True, picky=False, calls=False)
        self.table.play(index, move)
        self._spend(index, player, move)
        return move

    def _spend(self, index: i64, player: Player, move: Move) -> None:
        self.moves += 1
        mean_ms = player.pace_ms if moved_card(move) else player.pause_ms
        self.due[index] += player.dice.around(mean_ms) << _SEAT_BITS
