"""Who is in the room, and who sits where in the next deal."""

from dataclasses import dataclass, field, replace
from hmac import compare_digest

from nerts_cli.app.room.messages import MOST_PEOPLE
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.view import DEFAULT_PACE_MS
from nerts_cli.match.dealing import spare_names
from nerts_cli.match.seating import Seating
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.people.names import guest_name, key_of


class Full(Refused):
    """There is no room even to watch."""


@dataclass(eq=False)
class Member:
    """A person, who may be away."""

    name: str
    token: str  # none once the host has released them, until they have come back
    pace_ms: int = DEFAULT_PACE_MS  # as last measured


@dataclass(eq=False)
class Chair:
    people: list[str]  # one, a pair, or none for a virtual rival
    seating: Seating = field(default_factory=Seating)

    @property
    def name(self) -> str:
        return "/".join(self.people) or self.seating.name

    @property
    def holder(self) -> str:
        """Whose points it starts a round with."""
        return self.people[0] if self.people else self.name


@dataclass
class Company:
    """Whoever has no chair watches, and gets the next that falls free."""

    members: list[Member] = field(default_factory=list)  # the host first
    chairs: list[Chair] = field(default_factory=list)

    @property
    def host(self) -> Member:
        return self.members[0]

    def bearer_of(self, token: str) -> Member | None:
        return next((each for each in self.members if is_same(each.token, token)), None)

    def chair_of(self, member: Member) -> Chair | None:
        return next((chair for chair in self.chairs if member.name in chair.people), None)

    def find(self, name: str) -> Member | None:
        return next((each for each in self.members if key_of(each.name) == key_of(name)), None)

    def admit(self, name: str, token: str) -> Member:
        if (member := self.find(name)) and not member.token:
            member.token = token
            return member
        if len(self.members) == MOST_PEOPLE:
            raise Full(f"This table is full, with {MOST_PEOPLE} people. Ask the host to make room.")
        if member and member is not self.host:
            raise Refused(
                f"The name {member.name} is taken. Choose another, or if that is you on "
                f"another phone, have the host type: release {member.name}"
            )
        self.members.append(member := Member(self._free(name), token))
        self._fill_chairs()
        return member

    def release(self, name: str) -> Member:
        """Whoever next gives this name is that person, with their seat, handicap and points."""
        if (member := self._person(name)) is self.host:
            raise Refused("For your own seat, type phone.")
        member.token = ""
        return member

    def add_rival(self, rival: Seating, rules: Rules) -> None:
        self._need_chair()
        rival = replace(rival, name=self._free(rival.name or next(spare_names(self._names()), "")))
        rival.nerts_size(rules)
        self.chairs.append(Chair([], rival))

    def remove(self, name: str) -> None:
        if (member := self.find(name)) is self.host:
            raise Refused("The host stays. To close the table, type quit.")
        if member:
            self._unseat(member)
            self.members.remove(member)
        else:
            self.chairs.remove(self._chair_named(name))
        self._fill_chairs()

    def pair(self, name: str, partner: str) -> None:
        """`partner` joins `name` on their seat."""
        first, second = self._person(name), self._person(partner)
        if not self.chair_of(first):
            first, second = second, first
        chair = self._chair_named(first.name)
        if first is second or len(chair.people) > 1:
            raise Refused(f"A seat takes two people at most, and that one has {chair.name}.")
        self._unseat(second)
        chair.people.append(second.name)
        self._fill_chairs()

    def seat_alone(self, name: str) -> None:
        member = self._person(name)
        if (chair := self.chair_of(member)) and len(chair.people) == 1:
            raise Refused(f"Say with whom, as in: pair {member.name} {self.host.name}")
        self._need_chair()
        self._unseat(member)
        self._fill_chairs()

    def set_handicap(self, name: str, handicap: int, rules: Rules) -> None:
        chair = self._chair_named(name)
        Seating(chair.name, handicap=handicap).nerts_size(rules)
        chair.seating = replace(chair.seating, handicap=handicap)

    def _names(self) -> list[str]:
        rivals = (chair.name for chair in self.chairs if not chair.people)
        return [*(member.name for member in self.members), *rivals]

    def _free(self, name: str) -> str:
        name = guest_name(name)
        if key_of(name) in map(key_of, self._names()):
            raise Refused(f"The name {name} is taken. Choose another.")
        return name

    def _need_chair(self) -> None:
        if len(self.chairs) == MAX_PLAYERS:
            raise Refused(f"All {MAX_PLAYERS} seats are taken. Remove somebody, or make a pair.")

    def _person(self, name: str) -> Member:
        if member := self.find(name):
            return member
        raise Refused(f"{self._chair_named(name).name} is not one person.")

    def _chair_named(self, name: str) -> Chair:
        for chair in self.chairs:
            if key_of(name) in map(key_of, (chair.name, *chair.people)):
                return chair
        if member := self.find(name):
            raise Refused(f"{member.name} is watching, and has no seat.")
        raise Refused(f"Nobody here is called {quote(name)}.{did_you_mean(name, self._names())}")

    def _unseat(self, member: Member) -> None:
        if chair := self.chair_of(member):
            chair.people.remove(member.name)
            if not chair.people:
                self.chairs.remove(chair)

    def _fill_chairs(self) -> None:
        for member in self.members:
            if len(self.chairs) < MAX_PLAYERS and not self.chair_of(member):
                self.chairs.append(Chair([member.name]))


def is_same(secret: str, offered: str) -> bool:
    """In a time that tells nothing of how much was right."""
    return compare_digest(secret.encode(), offered.encode())
