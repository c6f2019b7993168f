"""One connection to the room: whose it is, how far away, and what it has been told."""

from collections import deque
from dataclasses import dataclass, field
from statistics import median

from nerts_cli.room.company import Member
from nerts_cli.room.messages import Answer, Refusal

MOST_CREDIT_MS = 150  # which is all that anybody can gain by feigning lag
NO_EVENTS = (-1, 0)
_ROUND_TRIPS = 5
_SETBACKS = 3


@dataclass(eq=False)
class Visit:
    member: Member
    page: bool
    round_trips_ms: deque[float] = field(default_factory=lambda: deque(maxlen=_ROUND_TRIPS))
    answer: Answer = field(default_factory=Answer)
    setbacks: deque[Answer] = field(default_factory=lambda: deque(maxlen=_SETBACKS))
    dismissal: Refusal | None = None  # the last thing that it is sent
    welcomed: bool = False
    events_told: tuple[int, int] = NO_EVENTS  # a round's seed, and how many of its events
    record_told: int = -1  # a round's seed

    @property
    def lag_ms(self) -> int:
        """It sees the table late, and its move arrives late."""
        return round(median(self.round_trips_ms or [0]))

    @property
    def credit_ms(self) -> int:
        """As much of its lag as a race allows for."""
        return min(self.lag_ms, MOST_CREDIT_MS)

    def reply(self, answer: Answer) -> None:
        self.answer = answer
        if answer.outcome != "done":  # a page asks on without waiting, and could miss it
            self.setbacks.append(answer)


class TurnedAway(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.text)
        self.refusal = refusal
