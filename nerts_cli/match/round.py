"""One round on its clock. Time is an argument: nothing here reads a clock or waits."""

from collections import Counter
from collections.abc import Sequence

from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move, duration_ms
from nerts_cli.engine.standings import calling_loses
from nerts_cli.engine.table import NOBODY
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.match.rivals import Intention, rivals_of
from nerts_cli.match.viewer import with_players

# Against a far slower player, stuck rivals would turn their stocks without end in one of its moves.
_MOST_IDLE_EVENTS = 1000


class Round:
    """A round in play, which picks up wherever `record` stops and adds to it.

    It shows the table only as a `View`.
    """

    def __init__(self, record: RoundRecord, totals: Sequence[int] = ()) -> None:
        """`totals` are the game's scores before this round."""
        self.record = record
        self.totals = totals or [0] * len(record.deal.hands)
        self._rivals = rivals_of(record)
        self._catch_up()

    @property
    def over(self) -> bool:
        return self._table.over

    @property
    def out(self) -> int | None:
        """The seat that ended the round with an empty Nerts pile."""
        return None if self._table.out == NOBODY else self._table.out

    @property
    def remedies(self) -> int:
        """How often the `stuck` remedy has been applied since anybody last played."""
        return self._table.remedies

    @property
    def next_due_ms(self) -> int | None:
        """When a rival's move lands next."""
        if self.over or not self._intentions:
            return None
        return min(intention.due_ms for intention in self._intentions.values())

    def scores(self) -> list[int]:
        return self._table.scores()

    def view(self, seat: int, recall: bool = False) -> View:
        return with_players(self._table.view(seat, recall), self.record, seat, self.totals)

    def cards(self, seat: int) -> View:
        """A `view` without the players, whose paces take the whole record to measure."""
        return self._table.view(seat, False)

    def seems_stuck(self, seat: int) -> bool:
        """Whether to suggest saying `stuck`."""
        own = self._table.seats[seat]
        return own.has_waited_enough() and not own.said_stuck

    def waits_for(self, seat: int) -> bool:
        """Whether every other seat is stuck, so that only this one can move the round on."""
        moving = [index for index, each in enumerate(self._table.seats) if not each.is_stuck()]
        return len(self.record.seats) > 1 and moving == [seat]

    def stands_stuck(self, seat: int) -> bool:
        """Whether this seat last said `stuck`, and no card has gone up nor stock changed since."""
        if not self._table.seats[seat].said_stuck:
            return False
        for event in reversed(self.record.events):
            if event.scored or event.remedied or event.seat == seat:
                return event.seat == seat and event.move == STUCK and not event.remedied
        return False

    def advance_to(self, time_ms: int) -> list[Event]:
        """Runs the clock on, or to the end of the round, and returns what the rivals did."""
        events = []
        while (due_ms := self.next_due_ms) is not None and due_ms <= time_ms:
            seat = next(s for s, i in self._intentions.items() if i.due_ms == due_ms)
            self.record.clock_ms = max(self.record.clock_ms, due_ms)
            events.append(self.submit(seat, self._intentions[seat].move))
            self._decide(seat, self.record.events)
        if not self.over:
            self.record.clock_ms = max(self.record.clock_ms, time_ms)
        return events

    def submit(self, seat: int, move: Move) -> Event:
        """Lands a move now. If the table does not allow it, the attempt alone is recorded."""
        landed = self._table.allows(seat, move)
        event = Event.happen(self._table, self.record.clock_ms, seat, move, landed)
        self.record.events.append(event)
        self._attempts[seat] += 1
        return event

    def spend(self, seat: int, chain: Sequence[Move]) -> list[Event]:
        """Runs the clock on by the time that a person's chain of moves would take."""
        pace_ms = self.record.deal.hands[seat].pace_ms
        spent_ms = sum(duration_ms(move, pace_ms, step > 0) for step, move in enumerate(chain))
        return self.pass_time(seat, spent_ms)

    def pass_time(self, seat: int, spent_ms: int) -> list[Event]:
        """Runs the clock on while a person is busy, but not for ever if all wait for them."""
        end_ms = self.record.clock_ms + spent_ms
        events: list[Event] = []
        while (due_ms := self.next_due_ms) is not None and due_ms <= end_ms:
            if len(events) > _MOST_IDLE_EVENTS and self.waits_for(seat):
                return events
            events += self.advance_to(due_ms)
        return events + self.advance_to(end_ms)

    def fumble(self, seat: int) -> int:
        """Records a move that did not fit, and returns its cost: as long as a turn takes them."""
        beat_ms = duration_ms(WAIT, self.record.pace_ms(seat))
        self.record.events.append(Event(self.record.clock_ms, seat, WAIT, landed=False))
        return beat_ms

    def run_on(self, seat: int, past_builds: bool) -> int:
        """Skips time while a person stands stuck and no rival has a play. Returns how much.

        With `past_builds`, only a card that goes up or a change of the stocks stops it.
        """
        start_ms = self.record.clock_ms
        for _ in range(_MOST_IDLE_EVENTS):
            idle = all(each.move in (TURN, WAIT) for each in self._intentions.values())
            due_ms = self.next_due_ms
            if due_ms is None or not (idle or past_builds) or not self.stands_stuck(seat):
                break
            self.advance_to(due_ms)
        return self.record.clock_ms - start_ms

    def hand_over(self, seat: int) -> None:
        """Lets a virtual rival play for this person, or gives them their seat back."""
        self.record.hand_over(seat)
        self._rivals = rivals_of(self.record)
        if seat in self._rivals:
            self._decide(seat, self.record.events)
        else:
            del self._intentions[seat]

    def undo(self, seat: int) -> Event | None:
        """Takes the whole table back to just before a person's last move, and returns that."""
        events = self.record.events
        mine = [i for i, event in enumerate(events) if event.seat == seat and event.landed]
        if not mine:
            return None
        undone = events[mine[-1]]
        del events[mine[-1] :]
        self.record.clock_ms = undone.time_ms
        self.record.assist(seat)
        self._catch_up()
        return undone

    def _catch_up(self) -> None:
        """Replays the record. A rival is asked only for the move that has not landed yet."""
        events = self.record.events
        decided_after = dict.fromkeys(self._rivals, 0) | {
            event.seat: i + 1 for i, event in enumerate(events) if event.seat in self._rivals
        }
        self._table = self.record.opening_table()
        self._attempts = Counter(event.seat for event in events)
        self._intentions: dict[int, Intention] = dict.fromkeys(self._rivals, Intention(0, CALL))
        replay = self.record.replay(self._table)
        for played in range(len(events) + 1):
            next(replay, None)
            for seat, after in decided_after.items():
                if after == played:
                    self._decide(seat, events[:played])
        self._end_if_out()

    def _end_if_out(self) -> None:
        """Ends a round that starts with an empty Nerts pile, where calling is automatic."""
        for seat in self.record.seats:
            if self._table.auto_call and self._table.allows(seat, CALL):
                self.submit(seat, CALL)

    def _decide(self, seat: int, history: Sequence[Event]) -> None:
        loses = calling_loses(self._table, seat, self.totals)
        intention = self._rivals[seat].decide(self._table, history, self._attempts[seat], loses)
        if seat in self.record.people and intention.move in (TURN, WAIT) and self.seems_stuck(seat):
            intention = Intention(intention.due_ms, STUCK)  # a person's seat has to say so
        self._intentions[seat] = intention
