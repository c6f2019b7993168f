"""One round at a shared table, on a clock that stops for a pause or a lost connection."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.match import Match
from nerts_cli.match.record import Event
from nerts_cli.match.seat_view import beaten_to
from nerts_cli.notation.commands import Illegal, Refused
from nerts_cli.notation.words import listed
from nerts_cli.people.names import key_of
from nerts_cli.room import messages, moves
from nerts_cli.room.fair_races import HeldMove
from nerts_cli.room.messages import Answer
from nerts_cli.room.records import encode_event, game_of
from nerts_cli.store.encoding import decode_move
from nerts_cli.ui.frame import counting, until_next_count

COUNTDOWN_MS = 3000
PATIENCE_MS = 10_000  # the total wait for one seat in a round, however often it drops out
SILENCE_MS = 60_000  # without a move, after which a seat is covered until it moves again
MOST_MOVES = 5000  # by one seat in a round
FACE_DOWN = "The cards are face down just now."
_REACTION_MS = 400  # a player cannot have noticed a partner's move that has shown for less


class HostedRound:
    """A round at a shared table: its clock, its moves, and which seats are present or covered."""

    def __init__(self, record: messages.SentRound, rules: Rules, removed: Collection[str]) -> None:
        """Sets the round up from `record`. Players in `removed`, now or later, lose their seats."""
        self._removed = removed
        self.game = Game(game_of(record, rules))
        self.round, self.dealt = self.game.round, record
        self.paused = ""  # by whom, or why, as a sentence
        self.countdown_ms = 0
        self.match = Match(self.game, live=True, runs_on=False)
        self._events: list[messages.SentEvent] = []
        self._covers: dict[int, bool] = {}
        self._movers: dict[int, str] = {}  # who made each move, by its index in the events
        self._moves = Counter[int]()
        seats = self.round.record.people
        self._present: set[int] = set()
        self._patience_ms = dict.fromkeys(seats, PATIENCE_MS)
        self._active_ms = dict.fromkeys(seats, record.clock_ms)

    @property
    def events(self) -> list[messages.SentEvent]:
        """The round's events so far, in the form in which they are sent."""
        self._catch_up()
        return self._events

    @property
    def covers(self) -> dict[int, bool]:
        """For each seat that a virtual rival has moved for, whether it made the last move."""
        self._catch_up()
        return self._covers

    @property
    def ends_game(self) -> bool:
        return self.round.over and self.game.over

    @property
    def winner(self) -> int | None:
        return self.game.winner if self.ends_game else None

    @property
    def phase(self) -> messages.Phase:
        if self.round.over:
            return "sheet"
        if self.paused:
            return "paused"
        if self._awaited() or not self._present:
            return "waiting"
        return "countdown" if self.countdown_ms else "playing"

    @property
    def is_face_down(self) -> bool:
        return self.phase not in ("playing", "sheet")

    @property
    def banner(self) -> str:
        """The words shown while the cards are face down: a pause, a wait or a countdown."""
        if self.phase != "waiting":
            return self.paused or counting(self.countdown_ms)
        if not self._present:
            return "Waiting for a player to come back."
        awaited = self._awaited()
        who = listed([self.dealt.seats[s].name for s in awaited]) if len(awaited) < 3 else "others"
        return f"Waiting for {who}… {counting(max(self._patience_ms[s] for s in awaited))}"

    def record(self) -> messages.SentRound:
        """Returns the whole round so far, to be saved or sent."""
        played, seats = self.round.record, list(self.dealt.seats)
        for seat, person in played.people.items():
            seats[seat] = replace(seats[seat], handovers=list(person.handovers))
        return replace(self.dealt, seats=seats, events=self.events, clock_ms=played.clock_ms)

    def players_on(self, seat: int) -> list[str]:
        """Returns the `key_of` of each player on a seat, except those who have been removed."""
        dealt = self.dealt.seats[seat]
        return [
            key for key in map(key_of, dealt.people or [dealt.name]) if key not in self._removed
        ]

    def seat_of(self, name: str) -> int | None:
        key, seats = key_of(name), range(len(self.dealt.seats))
        return next((seat for seat in seats if key in self.players_on(seat)), None)

    def rename(self, old: str, new: str) -> None:
        if (seat := self.seat_of(old)) is not None:
            seats = list(self.dealt.seats)
            people = [new if name == old else name for name in seats[seat].people]
            seats[seat] = replace(seats[seat], name="/".join(people), people=people)
            self.dealt = replace(self.dealt, seats=seats)

    def attend(self, present: Collection[str], expected: Collection[str]) -> None:
        """Gives their seats back to those `present`, and covers seats not worth waiting for.

        `present` names those who are connected, and `expected` all who have not left.
        """
        before = self._present
        self._present = {seat for seat in map(self.seat_of, present) if seat is not None}
        for seat in self._present - before:
            self._take_back(seat)
        worth_waiting = set(map(self.seat_of, expected))
        for seat in self._awaited():
            if seat not in worth_waiting or self._patience_ms[seat] <= 0:
                self._cover(seat)

    def pause(self, why: str) -> None:
        self.paused, self.countdown_ms = why, 0

    def play_on(self) -> None:
        if self.paused:
            self.paused, self.countdown_ms = "", COUNTDOWN_MS

    def pass_time(self, elapsed_ms: int) -> None:
        if self.phase == "playing":
            self.match.tick(elapsed_ms)
            for seat, active_ms in self._active_ms.items():
                if self.round.stands_stuck(seat):  # they are right to do nothing
                    self._active_ms[seat] = self.round.record.clock_ms
                elif self.round.record.clock_ms - active_ms >= SILENCE_MS:
                    self._cover(seat)
        elif self.phase == "countdown":
            self.countdown_ms = max(0, self.countdown_ms - elapsed_ms)
        elif self.phase == "waiting" and self._present:
            for seat in self._awaited():
                self._patience_ms[seat] -= elapsed_ms
                if self._patience_ms[seat] <= 0:
                    self._cover(seat)

    def wake_ms(self) -> int | None:
        """Returns how soon `pass_time` is next needed, or None if no clock is running."""
        if self.phase == "waiting" and self._present:
            return min(until_next_count(self._patience_ms[seat]) for seat in self._awaited())
        if self.phase == "countdown":
            return until_next_count(self.countdown_ms)
        return self.match.wake_ms() if self.phase == "playing" else None

    def land(self, held: HeldMove) -> Answer:
        """Makes a move, and returns the answer for its sender. Raises `Refused`.

        Only a legal move, or one that lost a race, goes on the record.
        """
        _, seat, visit, request = held
        played, move = self.round.record, decode_move(request.move)
        if self.round.over:
            raise Refused("The round is over.")
        if self._moves[seat] >= MOST_MOVES:
            raise Refused(f"A seat has {MOST_MOVES:,} moves in a round, and yours are used up.")
        if seat in self._present:
            self._take_back(seat)
        view = self.round.cards(seat)
        if moves.clashes(move, view.me, self._unseen(held)):
            raise Refused("Too late: those cards had only just been moved.")
        winner = None
        try:
            move = moves.legal_move(move, view)
        except Illegal as illegal:
            winner = beaten_to(move, seat, played.events, played.clock_ms)
            if not (winner and moved_card(move) & view.me.exposed):
                return Answer(request.id, "illegal", str(illegal))
        self._moves[seat] += 1
        self._movers[len(played.events)] = visit.member.name
        self.match.submit(seat, move)
        if not winner:
            return Answer(request.id)
        name, late_ms = self.dealt.seats[winner.seat].name, played.clock_ms - winner.time_ms
        return Answer(request.id, "beaten", moves.beaten(name, move, late_ms))

    def _unseen(self, held: HeldMove) -> Iterator[Event]:
        """Yields moves by a partner or a cover on this seat, too recent for the sender to see."""
        played, name = self.round.record, held.visit.member.name
        seen_ms = played.clock_ms - held.visit.lag_ms - _REACTION_MS
        for place in reversed(range(len(played.events))):
            event = played.events[place]
            if place < held.request.seen and event.time_ms <= seen_ms:
                return
            is_covered = played.people[held.seat].was_covered(place)
            by_another = is_covered or self._movers.get(place, name) != name
            if event.seat == held.seat and event.landed and by_another:
                yield event

    def _catch_up(self) -> None:
        """Brings `_events` and `_covers` up to date with the round's record."""
        played = self.round.record
        for place in range(len(self._events), len(played.events)):
            self._events.append(encode_event(event := played.events[place]))
            by_cover = event.seat in played.people and played.people[event.seat].was_covered(place)
            if by_cover or event.seat in self._covers:
                self._covers[event.seat] = by_cover

    def _awaited(self) -> list[int]:
        """Returns the seats whose people are absent, and which are not covered yet."""
        played = self.round.record
        absent = (seat for seat in played.people if seat not in self._present)
        return [seat for seat in absent if not played.is_covered(seat)]

    def _cover(self, seat: int) -> None:
        if not (self.round.record.is_covered(seat) or self.round.over):
            self.round.hand_over(seat)

    def _take_back(self, seat: int) -> None:
        self._active_ms[seat] = self.round.record.clock_ms
        if self.round.record.is_covered(seat) and not self.round.over:
            self.round.hand_over(seat)
