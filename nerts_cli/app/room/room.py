"""The room: who comes in, what they ask for, and when the next round is dealt."""

from dataclasses import dataclass, field
from random import Random

from nerts_cli.app.countdown import counting, until_next_count
from nerts_cli.app.room import messages
from nerts_cli.app.room.company import Company, Full, Member, is_same
from nerts_cli.app.room.messages import SEED_BITS, Answer, Refusal
from nerts_cli.app.room.play import COUNTDOWN_MS, FACE_DOWN, Play
from nerts_cli.app.room.races import Gate
from nerts_cli.app.room.visit import TurnedAway, Visit
from nerts_cli.engine.cards import DECK_SIZE, card_of
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.errors import InputError
from nerts_cli.match.game import MOST_ROUNDS
from nerts_cli.match.seating import Seating
from nerts_cli.notation.cards import format_card
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.paces import FASTEST_PACE_MS
from nerts_cli.people.names import key_of

HEARTBEAT_MS = 1000
MOST_VISITS = 2  # of one person: a phone and a terminal, or a page and its dead connection
_FROZEN_MS = 5000  # between ticks: the host's machine slept, and nobody could play
_DECK = [format_card(card_of(rank, suit)) for rank in range(1, 14) for suit in range(4)]
_WRONG_LINK = (
    "That link is not this table's. Scan the host's code again, or ask for the whole link."
)
_REMOVED = Refusal("removed", "The host has taken you off the table.")
_ELSEWHERE = Refusal("elsewhere", "Your seat is now open somewhere else.")


@dataclass
class Standing:
    """All of a room that outlives the program."""

    key: str  # the link's secret
    rules: Rules
    most_rounds: int | None
    marks: bool
    company: Company
    # Before this round, by `key_of` each name. Both of a pair have all of its points.
    points: dict[str, int] = field(default_factory=dict)
    record: messages.Record | None = None  # of this round


class Room:
    """Call `tick` before anything else that happens at a new time, and as `wake_ms` asks."""

    def __init__(self, standing: Standing, random: Random) -> None:
        """`random` shuffles the cards, so no guest must be able to foresee it."""
        self.standing, self.company, self._random = standing, standing.company, random
        self.play = Play(standing.record, standing.rules) if standing.record else None
        self.finished: Play | None = None  # the round before `play`
        self.visits: list[Visit] = []
        self.ready: set[Member] = set()
        self._in_use: dict[Member, Visit] = {}  # a person is present while this one is open
        self._gate = Gate()
        self._countdown_ms = 0  # to the deal
        self._hurried = False  # by the host
        self._now_ms: int | None = None
        if self.play:
            self.play.pause("The game is back, and paused.")

    @property
    def phase(self) -> messages.Phase:
        return "countdown" if self._countdown_ms else self.play.phase if self.play else "lobby"

    @property
    def banner(self) -> str:
        return self._in_play.banner if self._in_play else counting(self._countdown_ms)

    def visit_of(self, member: Member) -> Visit | None:
        return self._in_use.get(member)

    def to_keep(self) -> Standing:
        self.standing.record = self.play.record() if self.play else None
        return self.standing

    def admit(self, hello: messages.Hello) -> Visit:
        """Raises `TurnedAway`. With the host's own token for a key, a phone takes their seat."""
        visit = Visit(self._member_for(hello), hello.page)
        self.visits.append(visit)
        for old in [each for each in self.visits if each.member is visit.member][:-MOST_VISITS]:
            if old.page or old.member is not self.company.host:
                self._dismiss(old, _ELSEWHERE)
        self._in_use[visit.member] = visit
        self._attend()
        return visit

    def leave(self, visit: Visit) -> None:
        if visit in self.visits:
            self.visits.remove(visit)
        if self._in_use.get(visit.member) is visit:
            del self._in_use[visit.member]
            # A terminal that was left on is no sign that its person is back from their phone.
            for other in self.visits:
                if other.member is visit.member and other.page == visit.page:
                    self._in_use[other.member] = other
            self._attend()

    def hear(self, visit: Visit, request: messages.Asked) -> None:
        """The answer is put on the visit: for a move, only once that has landed."""
        if isinstance(request, messages.Look) or visit.dismissal:
            visit.answer = Answer(request.id)
            return None
        self._in_use[visit.member] = visit
        self._attend()
        try:
            if isinstance(request, messages.Play):
                return self._hold(visit, request)
            self._obey(visit.member, request)
            visit.answer = Answer(request.id)
        except InputError as refusal:
            visit.answer = Answer(request.id, "refused", str(refusal))
        return self._attend()

    def tick(self, now_ms: int) -> None:
        if self._now_ms is None or now_ms - self._now_ms > _FROZEN_MS:
            if self._in_play and self._in_play.phase == "playing":
                self._in_play.pause("The host's computer stopped for a moment.")
            self._now_ms = now_ms
        while (held := self._gate.release(now_ms)) and self.play:
            self._pass_time(held.due_ms)
            try:
                held.visit.answer = self.play.land(held)
            except Refused as refusal:
                held.visit.answer = Answer(held.request.id, "refused", str(refusal))
        self._pass_time(now_ms)

    def wake_ms(self) -> int:
        due_ms = self._gate.next_due_ms
        waits_ms = (
            HEARTBEAT_MS,
            None if due_ms is None else due_ms - (self._now_ms or 0),
            until_next_count(self._countdown_ms) if self._countdown_ms else None,
            self.play.wake_ms() if self.play else None,
        )
        return max(0, min(each for each in waits_ms if each is not None))

    @property
    def _in_play(self) -> Play | None:
        return self.play if self.play and not self.play.round.over else None

    def _member_for(self, hello: messages.Hello) -> Member:
        company = self.company
        if is_same(company.host.token, hello.key):
            return company.host
        if not is_same(self.standing.key, hello.key):
            raise TurnedAway(Refusal("link", _WRONG_LINK))
        if known := company.bearer_of(hello.token):
            return known
        if not hello.name:
            raise TurnedAway(Refusal("name", ""))
        try:
            return company.admit(hello.name, hello.token)
        except InputError as refusal:
            raise TurnedAway(
                Refusal("full" if isinstance(refusal, Full) else "name", str(refusal))
            ) from None

    def _obey(self, member: Member, request: messages.Request) -> None:
        company, rules = self.company, self.standing.rules
        if isinstance(request, messages.Order) and member is not company.host:
            raise Refused("Only the host can do that.")
        match request:
            case messages.Pause(_, paused):
                self._pause(member, paused)
            case messages.Ready() | messages.Start() if self._in_play:
                raise Refused("This round is not over yet.")
            case messages.Ready(_, ready):
                (self.ready.add if ready else self.ready.discard)(member)
            case messages.Start():
                self._hurried = True
            case messages.Marks(_, marks):
                self.standing.marks = marks
            case messages.Add(_, name, style, pace_ms, handicap):
                if style not in STYLES:
                    raise Refused("There is no such style.")
                company.add_rival(Seating(name, style, pace_ms, handicap), rules)
            case messages.Burden(_, name, handicap):
                company.set_handicap(name, handicap, rules)
            case messages.Pair(_, name, partner):
                company.pair(name, partner) if partner else company.seat_alone(name)
            case messages.Release(_, name):
                self._dismiss_all(company.release(name), _ELSEWHERE)
            case messages.Remove(_, name):
                removed = company.find(name)
                company.remove(name)
                self._dismiss_all(removed, _REMOVED)

    def _pause(self, member: Member, paused: bool) -> None:
        if not (play := self._in_play):
            raise Refused("No round is being played.")
        if play.seat_of(member.name) is None:
            raise Refused("Only a player can stop or start the round.")
        play.pause(f"Paused by {member.name}.") if paused else play.play_on()

    def _hold(self, visit: Visit, request: messages.Play) -> None:
        play = self._in_play
        if not play:
            raise Refused("The round is over." if self.play else "The cards are not dealt yet.")
        if (seat := play.seat_of(visit.member.name)) is None:
            raise Refused("You are watching this round.")
        if play.is_face_down:
            raise Refused(FACE_DOWN)
        racers = (v for m, v in self._in_use.items() if play.seat_of(m.name) is not None)
        now_ms = self._now_ms or 0
        self._gate.hold(now_ms, seat, visit, request, max(each.credit_ms for each in racers))
        self.tick(now_ms)

    def _dismiss(self, visit: Visit, refusal: Refusal) -> None:
        visit.dismissal = refusal
        self.leave(visit)

    def _dismiss_all(self, member: Member | None, refusal: Refusal) -> None:
        for visit in [each for each in self.visits if each.member is member]:
            self._dismiss(visit, refusal)

    def _attend(self) -> None:
        """After any change in who is here, or is ready."""
        if play := self._in_play:
            names = [member.name for member in self.company.members]
            return play.attend([member.name for member in self._in_use], names)
        seated = {member for member in self._in_use if self.company.chair_of(member)}
        goes_on = seated and (self._hurried or seated <= self.ready)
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
        standing, last, random = self.standing, self.play, self._random
        if last:
            self._settle(last)
        if last and not last.game.over:
            game, number = last.dealt.game, min(last.dealt.round + 1, MOST_ROUNDS)
        else:
            game, number, standing.points = random.getrandbits(SEED_BITS), 1, {}
        seats = []
        for chair in self.company.chairs:
            member, rival = self.company.find(chair.holder), chair.seating
            pace_ms = member.pace_ms if member else rival.pace_ms or FASTEST_PACE_MS
            total, deck = (
                standing.points.get(key_of(chair.holder), 0),
                random.sample(_DECK, DECK_SIZE),
            )
            who = (chair.name, list(chair.people), rival.style, pace_ms, rival.handicap)
            seats.append(messages.Dealt(*who, total, deck))
        seed = random.getrandbits(SEED_BITS)
        record = messages.Record(game, seed, number, standing.most_rounds, seats)
        self.finished, self.play = last, Play(record, standing.rules)
        self.ready, self._hurried = set(), False
        present = [member.name for member in self._in_use]
        self.play.attend(present, present)  # nobody waits for one who was away already

    def _settle(self, play: Play) -> None:
        """Carries a finished round's points and paces over to the next."""
        for each, total in zip(play.dealt.seats, play.game.totals(), strict=True):
            self.standing.points |= dict.fromkeys(map(key_of, each.people or [each.name]), total)
        for member in self.company.members:
            if (seat := play.seat_of(member.name)) is not None:
                member.pace_ms = max(play.round.record.pace_ms(seat), FASTEST_PACE_MS)
