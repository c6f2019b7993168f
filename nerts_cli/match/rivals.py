"""A virtual rival: what it notices, what it decides, and when that lands."""

from collections.abc import Sequence
from dataclasses import dataclass

from nerts_cli.engine.cards import previous_in_suit
from nerts_cli.engine.dice import Dice, subseed
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import CALL, TURN, WAIT, Move, duration_ms, moved_card
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.habits import usual_move
from nerts_cli.engine.styles.pouncer import Pouncer, races
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.record import Event, RoundRecord

# A rival notices another player's foundation card after this share of their own pace.
_NOTICE_SHARE = 0.3
# A pouncer reaches for a race in this share of their own pace.
_POUNCE_SHARE = 0.25
# In a jam, rivals quicker than any level would fill the record with turns. One who has turned
# this often in vain, and seen no card go up of late, turns no faster than that level or a person.
_QUICKEST_JAM_PACE_MS = LEVELS["expert"].pace_ms
_JAM_TURNS = 200


@dataclass(frozen=True)
class Intention:
    """The move that a rival has decided on, and when it will land."""

    due_ms: int
    move: Move


@dataclass(frozen=True)
class Rival:
    """A virtual player, who decides on what they have noticed. The move lands later.

    It keeps no state: the same history always gives the same intention, so a round can resume.
    """

    style: str
    pace_ms: int
    seat: int
    seed: int
    jam_pace_ms: int

    def decide(
        self, table: Table, history: Sequence[Event], attempts: int, calling_loses: bool
    ) -> Intention:
        """Picks the next move. `attempts` counts this rival's moves so far, landed or not."""
        now_ms = history[-1].time_ms if history else 0
        sight = Sight(table, self.seat, Dice(subseed(self.seed, attempts)))
        sight.foundations = self._noticed(sight.foundations, history, now_ms)
        style = STYLES[self.style]
        move = style.choose(sight)
        if move == CALL and calling_loses:
            move = usual_move(sight, merges=True, picky=False, calls=False)
        jammed = move in (TURN, WAIT) and self._slows_down(table, history)
        pace_ms = self.jam_pace_ms if jammed else self.pace_ms
        if isinstance(style, Pouncer) and moved_card(move) & races(sight):
            pace_ms = round(pace_ms * _POUNCE_SHARE)
        return Intention(now_ms + sight.dice.around(duration_ms(move, pace_ms)), move)

    def _slows_down(self, table: Table, history: Sequence[Event]) -> bool:
        return (
            self.pace_ms < _QUICKEST_JAM_PACE_MS
            and table.seats[self.seat].layout.idle >= _JAM_TURNS
            and not any(event.scored for event in history[-_JAM_TURNS:])
        )

    def _noticed(self, real: Foundations, history: Sequence[Event], now_ms: int) -> Foundations:
        """The foundations without the cards that others played too lately to be noticed."""
        tops = real.tops()
        for event in reversed(history):
            if now_ms - event.time_ms >= self.pace_ms * _NOTICE_SHARE:
                break
            if event.scored and event.seat != self.seat and moved_card(event.move) in tops:
                tops[tops.index(moved_card(event.move))] = previous_in_suit(moved_card(event.move))
        return Foundations(tops)


def rivals_of(record: RoundRecord) -> dict[int, Rival]:
    """A rival for each seat that no person is playing.

    One who covers for a person has their pace.
    """
    hands, seed = record.deal.hands, record.seed
    jam_ms = max(_QUICKEST_JAM_PACE_MS, min(hands[seat].pace_ms for seat in record.people))
    return {
        seat: Rival(record.style_of(seat), record.pace_ms(seat), seat, subseed(seed, seat), jam_ms)
        for seat in record.seats
        if seat not in record.people or record.is_covered(seat)
    }
