"""One connection to the room: whose it is, its lag, and what it has been sent."""

from collections import deque
from dataclasses import dataclass, field
from statistics import median

from nerts_cli.room.company import Member
from nerts_cli.room.messages import Answer, Refusal

MOST_CREDIT_MS = 150  # a cap, so that nobody can gain more by faking lag
NO_EVENTS = (-1, 0)
_ROUND_TRIPS = 5
_SETBACKS = 3


@dataclass(eq=False)
class Visit:
    """One connection of a member, from a phone or a terminal."""

    member: Member
    is_phone: bool  # or any other browser, as against a terminal
    round_trips_ms: deque[float] = field(default_factory=lambda: deque(maxlen=_ROUND_TRIPS))
    answer: Answer = field(default_factory=Answer)
    setbacks: deque[Answer] = field(default_factory=lambda: deque(maxlen=_SETBACKS))
    dismissal: Refusal | None = None  # the last thing that it is sent
    welcomed: bool = False
    events_told: tuple[int, int] = NO_EVENTS  # a round's seed, and how many of its events
    record_told: int = -1  # a round's seed

    @property
    def lag_ms(self) -> int:
        """The median round trip: the guest sees the table late, and its move arrives late."""
        return round(median(self.round_trips_ms or [0]))

    @property
    def credit_ms(self) -> int:
        """The part of its lag that a race allows for."""
        return min(self.lag_ms, MOST_CREDIT_MS)

    def reply(self, answer: Answer) -> None:
        """Keeps an answer, to be sent with the next state."""
        self.answer = answer
        if answer.outcome != "done":  # a page does not wait for each answer, and could miss this
            self.setbacks.append(answer)


class TurnedAway(Exception):
    """A connection is not let in, for the reason in `refusal`."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.text)
        self.refusal = refusal
