"""Keeps races fair under unequal lag: a player with less lag waits out the difference."""

from bisect import insort
from typing import NamedTuple

from nerts_cli.engine.moves import CALL, FOUNDATION, place_of
from nerts_cli.room import messages
from nerts_cli.room.visit import Visit
from nerts_cli.store.encoding import decode_move


class HeldMove(NamedTuple):
    """A move that waits in the gate until `due_ms`."""

    due_ms: int
    seat: int
    visit: Visit
    request: messages.PlayMove


class RaceGate:
    """The queue that every move passes through. It needs no guest's clock, and undoes no move."""

    def __init__(self) -> None:
        self._held: list[HeldMove] = []

    @property
    def next_due_ms(self) -> int | None:
        return self._held[0].due_ms if self._held else None

    def hold(
        self, now_ms: int, seat: int, visit: Visit, request: messages.PlayMove, most_ms: int
    ) -> None:
        """Queues a move, and delays it if it is a call or goes to a foundation.

        `most_ms` is the largest `Visit.credit_ms` at the table. A seat's moves stay in order.
        """
        move = decode_move(request.move)
        is_race = move == CALL or place_of(move) == FOUNDATION
        due_ms = now_ms + (max(0, most_ms - visit.credit_ms) if is_race else 0)
        due_ms = max([due_ms, *(each.due_ms for each in self._held if each.seat == seat)])
        insort(self._held, HeldMove(due_ms, seat, visit, request), key=lambda each: each.due_ms)

    def release(self, now_ms: int) -> HeldMove | None:
        """Removes and returns the next move that is due by `now_ms`, if there is one."""
        return self._held.pop(0) if self._held and self._held[0].due_ms <= now_ms else None
