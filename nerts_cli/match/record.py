"""The record of a round: a full deal and timed events. All else is worked out from it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from nerts_cli.engine.dice import subseed
from nerts_cli.engine.moves import FOUNDATION, STUCK, WAIT, Move, duration_ms, moved_card, place_of
from nerts_cli.engine.table import Table
from nerts_cli.engine.view import View
from nerts_cli.notation.commands.requests import Place

SORTED, REAL = TABLES = ("sorted", "real")  # a real table leaves all the seeing to the player
HOSTED = "hosted"  # the level of a round at `nerts host`, which says nothing of any other

# A measured pace starts from the expected one, which counts for this many card moves.
_EXPECTED_PACE_WEIGHT = 4
# A longer gap between two moves is an interruption, not slow play.
_LONGEST_MOVE_MS = 30_000


@dataclass(frozen=True)
class Event:
    """One move by one seat at one time, or an attempt that did not land."""

    time_ms: int
    seat: int
    move: Move
    landed: bool = True  # false where the table changed first, and the card stayed put
    source: Place | int | None = None  # where a card came from: a work pile is its index
    remedied: bool = False  # it left everyone stuck, and the rules' remedy was applied

    @staticmethod
    def happen(table: Table, time_ms: int, seat: int, move: Move, landed: bool) -> "Event":
        """Plays the move on `table` if it has `landed`, and returns its event."""
        if not landed:
            return Event(time_ms, seat, move, landed)
        card, layout, remedies = moved_card(move), table.seats[seat].layout, table.remedies
        places = {layout.nerts: Place.NERTS, layout.waste: Place.WASTE}
        source = places.get(card, layout.pile_with(card)) if card else None
        table.play(seat, move)
        return Event(time_ms, seat, move, landed, source, table.remedies > remedies)

    @property
    def scored(self) -> bool:
        return self.landed and place_of(self.move) == FOUNDATION

    @property
    def lost_race(self) -> bool:
        return not self.landed and place_of(self.move) == FOUNDATION

    @property
    def fumbled(self) -> bool:
        """Whether a person tried a place that did not take the card, and lost time for it."""
        return not self.landed and self.move == WAIT


@dataclass(frozen=True)
class HumanSeat:
    """The help that one person has in a round. Their name and pace are with their hand."""

    table: str = SORTED
    assisted: bool = False
    # Indexes of the events at which a virtual rival took over their seat and gave it back, in turn.
    handovers: tuple[int, ...] = ()

    def was_covered(self, place: int) -> bool:
        """Whether a virtual rival was playing for them at the event with that index."""
        return bisect_right(self.handovers, place) % 2 == 1


@dataclass
class RoundRecord:
    """All that is needed to replay a round: its deal, its players and its events."""

    deal: View  # every card face up, with each player's name, pace and any style of their own
    seed: int  # of the rivals' timing and lapses
    level: str
    style: str  # the level's, for each rival who has none of their own
    live: bool  # false where the clock moves only when its one person acts
    people: Mapping[int, HumanSeat]  # by seat; a virtual rival has each of the others
    events: list[Event] = field(default_factory=list)
    clock_ms: int = 0
    retried: bool = False  # played again, so it no longer counts toward the game

    @property
    def seats(self) -> range:
        return range(len(self.deal.hands))

    @property
    def has_one_person(self) -> bool:
        return len(self.people) == 1

    def assist(self, seat: int) -> None:
        """Marks that this person has had help. A copy of the record stays as it was."""
        self.people = {**self.people, seat: replace(self.people[seat], assisted=True)}

    def hand_over(self, seat: int) -> None:
        """Notes that a virtual rival starts, or stops, playing for this person."""
        person = self.people[seat]
        handovers = (*person.handovers, len(self.events))
        self.people = {**self.people, seat: replace(person, handovers=handovers)}

    def is_covered(self, seat: int) -> bool:
        return seat in self.people and self.people[seat].was_covered(len(self.events))

    def own_events(self, seat: int) -> Iterator[Event]:
        """The events that a person made themselves, and not a rival who covered for them."""
        person = self.people[seat]
        events = enumerate(self.events)
        return (
            each for place, each in events if each.seat == seat and not person.was_covered(place)
        )

    def has_moved(self, seat: int) -> bool:
        return any(self.own_events(seat))

    def took_part(self, seat: int) -> bool:
        """Whether the person did anything but wait, which in turns is how one makes no move."""
        return any(event.move != WAIT for event in self.own_events(seat))

    def follow(self, moves: Iterable[tuple[int, int, Move, bool]]) -> None:
        """Adds events from elsewhere: each a time, a seat, a move and whether that landed.

        Raises `ValueError` for what cannot have happened.
        """
        table = self.opening_table()
        for time_ms, seat, move, landed in moves:
            if seat not in self.seats:
                raise ValueError("no such seat")
            if landed and not table.allows(seat, move):
                raise ValueError("an illegal move")
            self.events.append(Event.happen(table, time_ms, seat, move, landed))

    def misfits(self, seat: int) -> int:
        """How many times this seat tried a card where it did not fit."""
        return sum(event.fumbled for event in self.events if event.seat == seat)

    def style_of(self, seat: int) -> str:
        return self.deal.hands[seat].style or self.style

    def opening_table(self) -> Table:
        table = Table.of(self.deal)
        for seat in self.people:
            table.seats[seat].is_person = True
        table.dice.reseed(subseed(self.seed, -1))
        return table

    def replay(self, table: Table) -> Iterator[Event]:
        """Plays the events on an `opening_table`, yielding each just before it is applied."""
        for event in self.events:
            yield event
            if event.landed:
                table.play(event.seat, event.move)

    def latest_table(self) -> Table:
        table = self.opening_table()
        for _ in self.replay(table):
            pass
        return table

    def rivals_paces_ms(self, seat: int) -> list[int]:
        return [self.pace_ms(other) for other in self.seats if other != seat]

    def pace_ms(self, seat: int) -> int:
        """The time for a card move: as measured for a person in live play, otherwise as set."""
        expected_ms = self.deal.hands[seat].pace_ms
        if not self.live or seat not in self.people:
            return expected_ms
        card_moves, spent_ms = float(_EXPECTED_PACE_WEIGHT), _EXPECTED_PACE_WEIGHT * expected_ms
        last_ms, stuck, person = 0, False, self.people[seat]
        for place, event in enumerate(self.events):
            if event.seat == seat and not event.fumbled:
                if not (stuck or person.was_covered(place)):  # then the time is the rivals'
                    card_moves += duration_ms(event.move, 1000) / 1000
                    spent_ms += min(event.time_ms - last_ms, _LONGEST_MOVE_MS)
                last_ms, stuck = event.time_ms, event.move == STUCK
        return round(spent_ms / card_moves)
