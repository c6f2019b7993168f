"""The `Room`: it takes the guests' requests, keeps time, and deals each round."""

from random import Random

from nerts_cli.engine.cards import DECK_SIZE, card_of
from nerts_cli.engine.styles import STYLES
from nerts_cli.errors import InputError
from nerts_cli.match.game import MOST_ROUNDS
from nerts_cli.match.seating import Seating
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.paces import FASTEST_PACE_MS
from nerts_cli.room import messages
from nerts_cli.room.company import Chair, Member
from nerts_cli.room.door import LEFT, Door
from nerts_cli.room.fair_races import RaceGate
from nerts_cli.room.hosted_round import COUNTDOWN_MS, FACE_DOWN, HostedRound
from nerts_cli.room.messages import SEED_BITS, Answer, Refusal
from nerts_cli.room.saved import SavedRoom
from nerts_cli.room.visit import Visit
from nerts_cli.ui.frame import counting, until_next_count

HEARTBEAT_MS = 1000
MOST_VISITS = 2  # of one person: a phone and a terminal, or a page and its dead connection
_FROZEN_MS = 5000  # a longer gap between ticks means that the host's machine slept
_DECK = [format_card(card_of(rank, suit)) for rank in range(1, 14) for suit in range(4)]
_REMOVED = Refusal("removed", "The host has taken you off the table.")
_ELSEWHERE = Refusal("elsewhere", "Your seat is now open somewhere else.")


class Room:
    """One hosted table, from its lobby through its rounds.

    Call `tick` before anything else that happens at a new time, and as often as `wake_ms` asks.
    """

    def __init__(self, saved: SavedRoom, random: Random) -> None:
        """Opens the room as it was `saved`. `random` shuffles, so no guest may foresee it."""
        self.saved, self.company, self._random = saved, saved.company, random
        self.door = Door(saved)
        self.hosted = self._hosted_round_of(saved.record) if saved.record else None
        self.finished: HostedRound | None = None  # the round before the latest
        self.visits: list[Visit] = []
        self.ready: set[Member] = set()
        self.closed = False
        self._in_use: dict[Member, Visit] = {}  # a person is present while this one is open
        self._gate = RaceGate()
        self._countdown_ms = 0  # left until the deal
        self._hurried = False  # the host has asked to deal without waiting
        self._now_ms: int | None = None
        if self.hosted:
            self.hosted.pause("The game is back, and paused.")

    @property
    def phase(self) -> messages.Phase:
        return "countdown" if self._countdown_ms else self.hosted.phase if self.hosted else "lobby"

    @property
    def banner(self) -> str:
        """The words shown over face-down cards, or the count to the next deal."""
        return self._in_play.banner if self._in_play else counting(self._countdown_ms)

    def visit_of(self, member: Member) -> Visit | None:
        """Returns the visit that a member is using, or None if they are away."""
        return self._in_use.get(member)

    def to_save(self) -> SavedRoom:
        """Returns the room as it should be saved now, with the latest round."""
        self.saved.record = self.hosted.record() if self.hosted else None
        return self.saved

    def connect(self, hello: messages.Hello) -> Visit:
        """Starts a visit for a new connection. Raises `TurnedAway`."""
        visit = Visit(self.door.member_for(hello, self._now_ms or 0), hello.page)
        self.visits.append(visit)
        for old in [each for each in self.visits if each.member is visit.member][:-MOST_VISITS]:
            if old.is_phone or old.member is not self.company.host:
                self._dismiss(old, _ELSEWHERE)
        self._in_use[visit.member] = visit
        self._check_attendance()
        return visit

    def leave(self, visit: Visit) -> None:
        """Ends a visit. Its member is then away, unless they have another of the same kind."""
        if visit in self.visits:
            self.visits.remove(visit)
        if self._in_use.get(visit.member) is visit:
            del self._in_use[visit.member]
            # Only a visit of the same kind keeps them here, since a terminal may just be left on.
            for other in self.visits:
                if other.member is visit.member and other.is_phone == visit.is_phone:
                    self._in_use[other.member] = other
            self._check_attendance()

    def close(self) -> None:
        self.closed, self._countdown_ms = True, 0
        if self._in_play:
            self._in_play.pause("The table is closed.")

    def handle(self, visit: Visit, request: messages.FromGuest) -> None:
        """Carries out a request, and puts the answer on the visit: for a move, once it lands."""
        if isinstance(request, messages.AskForState) or visit.dismissal:
            return visit.reply(Answer(request.id))
        self._in_use[visit.member] = visit
        self._check_attendance()
        try:
            if isinstance(request, messages.PlayMove):
                return self._hold(visit, request)
            self._carry_out(visit.member, request)
            visit.reply(Answer(request.id))
        except InputError as refusal:
            visit.reply(Answer(request.id, "refused", str(refusal)))
        return self._check_attendance()

    def tick(self, now_ms: int) -> None:
        """Lets time pass up to `now_ms`, and makes the held moves that are due."""
        if self._now_ms is None or abs(now_ms - self._now_ms) > _FROZEN_MS:
            if self._in_play and not self._in_play.paused:
                self._in_play.pause("The host's computer stopped for a moment.")
            self._now_ms = now_ms
        while (held := self._gate.release(now_ms)) and self.hosted:
            self._pass_time(held.due_ms)
            try:
                held.visit.reply(self.hosted.land(held))
            except Refused as refusal:
                held.visit.reply(Answer(held.request.id, "refused", str(refusal)))
        self._pass_time(now_ms)
        self.door.tick(now_ms)

    def wake_ms(self) -> int:
        """Returns how long after the last `tick` the next is needed."""
        due_ms = self._gate.next_due_ms
        waits_ms = (
            HEARTBEAT_MS,
            None if due_ms is None else due_ms - (self._now_ms or 0),
            until_next_count(self._countdown_ms) if self._countdown_ms else None,
            self.hosted.wake_ms() if self.hosted else None,
        )
        return max(0, min(each for each in waits_ms if each is not None))

    @property
    def _in_play(self) -> HostedRound | None:
        return self.hosted if self.hosted and not self.hosted.round.over else None

    def _carry_out(self, member: Member, request: messages.RoomRequest) -> None:
        company, rules = self.company, self.saved.rules
        if isinstance(request, messages.Order) and member is not company.host:
            raise Refused("Only the host can do that.")
        match request:
            case messages.Pause(_, paused):
                self._pause(member, paused)
            case messages.Ready() | messages.Start() if self._in_play:
                raise Refused("This round is not over yet.")
            case messages.Ready(_, ready):
                (self.ready.add if ready else self.ready.discard)(member)
            case messages.Leave():
                company.leave(member)
                self._dismiss_all(member, LEFT)
            case messages.Rename(_, name):
                self._rename(member, name)
            case messages.Start():
                self._hurried = True
            case messages.Marks(_, marks):
                self.saved.marks = marks
            case messages.Add(_, name, style, pace_ms, handicap):
                if style not in STYLES:
                    raise Refused("There is no such style.")
                lately = [seat.name for seat in self.hosted.dealt.seats] if self.hosted else []
                company.add_rival(Seating(name, style, pace_ms, handicap), rules, lately)
            case messages.Admit(_, name):
                self.door.admit(name)
            case messages.SetHandicap(_, name, handicap):
                company.set_handicap(name, handicap, rules)
            case messages.Pair(_, name, partner):
                company.pair(name, partner) if partner else company.seat_alone(name)
            case messages.Release(_, name):
                self._dismiss_all(company.release(name), _ELSEWHERE)
            case messages.Remove(_, name):
                removed = company.find(name)
                self.saved.remove(name)
                self._dismiss_all(removed, _REMOVED)

    def _rename(self, member: Member, name: str) -> None:
        old = member.name
        self.saved.rename(member, name)
        if self.hosted:
            self.hosted.rename(old, member.name)
        for visit in self.visits:
            visit.welcomed &= visit.member is not member

    def _pause(self, member: Member, paused: bool) -> None:
        if not (hosted := self._in_play):
            raise Refused("No round is being played.")
        if hosted.seat_of(member.name) is None:
            raise Refused("Only a player can stop or start the round.")
        hosted.pause(f"Paused by {member.name}.") if paused else hosted.play_on()

    def _hold(self, visit: Visit, request: messages.PlayMove) -> None:
        hosted = self._in_play
        if not hosted:
            raise Refused("The round is over." if self.hosted else "The cards are not dealt yet.")
        if (seat := hosted.seat_of(visit.member.name)) is None:
            raise Refused("You are watching this round.")
        if hosted.is_face_down:
            raise Refused(FACE_DOWN)
        racers = (v for m, v in self._in_use.items() if hosted.seat_of(m.name) is not None)
        now_ms = self._now_ms or 0
        self._gate.hold(now_ms, seat, visit, request, max(each.credit_ms for each in racers))
        self.tick(now_ms)

    def _dismiss(self, visit: Visit, refusal: Refusal) -> None:
        visit.dismissal = refusal
        self.leave(visit)

    def _dismiss_all(self, member: Member | None, refusal: Refusal) -> None:
        self.ready -= {member}
        for visit in [each for each in self.visits if each.member is member]:
            self._dismiss(visit, refusal)

    def _check_attendance(self) -> None:
        """Follows a change in who is here or ready: tells the round, or sets the countdown."""
        staying = self.company.staying
        if hosted := self._in_play:
            return hosted.attend([each.name for each in self._in_use], [m.name for m in staying])
        seated = {member for member in staying if self.company.chair_of(member)}
        here = seated & self._in_use.keys()
        self._hurried &= bool(here)
        goes_on = here and (self._hurried or seated <= here & self.ready)
        self._countdown_ms = (self._countdown_ms or COUNTDOWN_MS) if goes_on else 0
        return None

    def _pass_time(self, now_ms: int) -> None:
        elapsed_ms = max(0, now_ms - (self._now_ms or 0))
        self._now_ms = (self._now_ms or 0) + elapsed_ms
        if self._in_play:
            self._in_play.pass_time(elapsed_ms)
        elif self._countdown_ms:
            self._countdown_ms = max(0, self._countdown_ms - elapsed_ms)
            if not self._countdown_ms:
                self._deal()

    def _deal(self) -> None:
        """Deals to each chair that has a virtual rival or somebody present. The others sit out."""
        saved, last, random = self.saved, self.hosted, self._random
        if last:
            self._note_paces(last)
        saved.settle(last)
        if last and not last.ends_game:
            game, number = last.dealt.game, min(last.dealt.round + 1, MOST_ROUNDS)
        else:
            game, number = random.getrandbits(SEED_BITS), 1
        here = {member.name for member in self._in_use}
        chairs = (c for c in self.company.next_chairs if not c.people or here & {*c.people})
        seats = [self._dealt_to(chair) for chair in chairs]
        seed = random.getrandbits(SEED_BITS)
        record = messages.SentRound(game, seed, number, saved.most_rounds, seats)
        self.finished, self.hosted = last, self._hosted_round_of(record)
        self.ready, self._hurried = set(), False
        self._check_attendance()

    def _dealt_to(self, chair: Chair) -> messages.SentSeat:
        member, rival = self.company.find(chair.players[0]), chair.seating
        pace_ms = member.pace_ms if member else rival.pace_ms or FASTEST_PACE_MS
        total = self.saved.total_of(chair)
        who = (chair.name, list(chair.people), rival.style, pace_ms, rival.handicap)
        return messages.SentSeat(*who, total, self._random.sample(_DECK, DECK_SIZE))

    def _note_paces(self, hosted: HostedRound) -> None:
        for member in self.company.members:
            if (seat := hosted.seat_of(member.name)) is not None:
                member.pace_ms = max(hosted.round.record.pace_ms(seat), FASTEST_PACE_MS)

    def _hosted_round_of(self, record: messages.SentRound) -> HostedRound:
        return HostedRound(record, self.saved.rules, self.saved.removed)
