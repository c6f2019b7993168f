"""The members of a room, and who has which chair for the next deal."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from hmac import compare_digest

from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.view import DEFAULT_PACE_MS
from nerts_cli.match.dealing import spare_names
from nerts_cli.match.seating import Seating
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.words import did_you_mean, quote
from nerts_cli.people.names import guest_name, key_of
from nerts_cli.room.messages import MOST_PEOPLE

_HOST_STAYS = "The host stays. To close the table, type quit."


class RoomFull(Refused):
    """The room can take nobody else, even to watch."""


@dataclass(eq=False)
class Member:
    """A person who has joined the room, whether they are connected or away."""

    name: str
    token: str  # their secret; empty from when the host releases them until they come back
    pace_ms: int = DEFAULT_PACE_MS  # as last measured
    left: bool = False  # of their own accord, so nobody waits for them
    moved: bool = False  # the table's address changed, so they may come back by name alone


@dataclass(eq=False)
class Chair:
    """A place in the next deal, for one member, a pair or a virtual rival."""

    people: list[str]  # one, a pair, or none for a virtual rival
    seating: Seating = field(default_factory=Seating)

    @property
    def name(self) -> str:
        return "/".join(self.people) or self.seating.name

    @property
    def players(self) -> list[str]:
        """The names of its people, or the name of its virtual rival."""
        return self.people or [self.name]


@dataclass
class Company:
    """The members and the chairs. A member with no chair watches, and gets the next free one."""

    members: list[Member] = field(default_factory=list)  # the host first
    chairs: list[Chair] = field(default_factory=list)

    @property
    def host(self) -> Member:
        return self.members[0]

    @property
    def names(self) -> list[str]:
        """The names of all members and virtual rivals."""
        rivals = (chair.name for chair in self.chairs if not chair.people)
        return [*(member.name for member in self.members), *rivals]

    @property
    def staying(self) -> list[Member]:
        """The members who have not left, including those who are away."""
        return [member for member in self.members if not member.left]

    @property
    def next_chairs(self) -> list[Chair]:
        """The chairs as they will be dealt: a pair plays without a partner who has left."""
        staying = {member.name for member in self.staying}
        return [
            replace(each, people=[name for name in each.people if name in staying] or each.people)
            for each in self.chairs
        ]

    def with_token(self, token: str) -> Member | None:
        return next((each for each in self.members if is_same(each.token, token)), None)

    def chair_of(self, member: Member) -> Chair | None:
        return next((chair for chair in self.chairs if member.name in chair.people), None)

    def find(self, name: str) -> Member | None:
        return next((each for each in self.members if key_of(each.name) == key_of(name)), None)

    def reclaim(self, name: str, token: str) -> Member | None:
        """Gives `token` to the member of that name, if released or moved, and returns them."""
        if (member := self.find(name)) and (member.moved or not member.token):
            member.token = token
            return member
        return None

    def newcomer(self, name: str) -> str:
        """Returns the name tidied. Raises `InputError` if it is taken or the room is full."""
        if len(self.members) == MOST_PEOPLE:
            raise RoomFull(
                f"This table is full, with {MOST_PEOPLE} people. Ask the host to make room."
            )
        if self.members and self.find(name) is self.host:
            raise Refused(
                f"The name {self.host.name} is taken, by the host. Choose another, or if that is "
                "you, type phone on your computer and scan that code."
            )
        if member := self.find(name):
            raise Refused(
                f"The name {member.name} is taken. Choose another, or if that is you on "
                f"another phone, have the host type: release {member.name}"
            )
        return self._free_name(name)

    def add_member(self, name: str, token: str) -> Member:
        self.members.append(member := Member(self.newcomer(name), token))
        self._fill_chairs()
        return member

    def come_back(self, member: Member) -> None:
        member.left = member.moved = False
        self._fill_chairs()

    def leave(self, member: Member) -> None:
        if member is self.host:
            raise Refused(_HOST_STAYS)
        member.left = True
        self._fill_chairs()

    def rename(self, member: Member, name: str) -> None:
        name = guest_name(name) if self.find(name) is member else self._free_name(name)
        if chair := self.chair_of(member):
            chair.people[chair.people.index(member.name)] = name
        member.name = name

    def release(self, name: str) -> Member:
        """Clears a member's token. Whoever next gives the name has their chair and points."""
        if (member := self._person(name)) is self.host:
            raise Refused("For your own seat, type phone.")
        member.token = ""
        return member

    def add_rival(self, rival: Seating, rules: Rules, lately: Collection[str] = ()) -> None:
        """Adds a virtual rival. An unnamed one gets a name not used `lately`, if there is one."""
        self._need_chair()
        spare = sorted(spare_names(self.names), key=lambda name: name in lately)
        rival = replace(rival, name=self._free_name(rival.name or spare[0]))
        rival.nerts_size(rules)
        self.chairs.append(Chair([], rival))

    def remove(self, name: str) -> str:
        """Removes a member or a virtual rival, and returns the name as the table spells it."""
        if (member := self.find(name)) is self.host:
            raise Refused(_HOST_STAYS)
        if member:
            self._unseat(member)
            self.members.remove(member)
            name = member.name
        elif (chair := self._chair_named(name)).people:
            raise Refused(f"{chair.name} is a pair. Remove them one at a time.")
        else:
            self.chairs.remove(chair)
            name = chair.name
        self._fill_chairs()
        return name

    def pair(self, name: str, partner: str) -> None:
        """Puts two members on one chair: that of `name`, or else that of `partner`."""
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
        """Gives a chair of their own to one of a pair, or to a watcher."""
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

    def _free_name(self, name: str) -> str:
        name = guest_name(name)
        if key_of(name) in map(key_of, self.names):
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
        raise Refused(f"Nobody here is called {quote(name)}.{did_you_mean(name, self.names)}")

    def _unseat(self, member: Member) -> None:
        if chair := self.chair_of(member):
            chair.people.remove(member.name)
            if not chair.people:
                self.chairs.remove(chair)

    def _fill_chairs(self) -> None:
        """Gives chairs to watchers. A member who has left keeps theirs until it is needed."""
        gone = {member.name for member in self.members if member.left}
        spare = [chair for chair in self.chairs if gone.issuperset(chair.players)]
        for member in self.staying:
            if not self.chair_of(member):
                if len(self.chairs) == MAX_PLAYERS and spare:
                    self.chairs.remove(spare.pop())
                if len(self.chairs) < MAX_PLAYERS:
                    self.chairs.append(Chair([member.name]))


def is_same(secret: str, offered: str) -> bool:
    """Compares two secrets in constant time, so that timing gives nothing away."""
    return compare_digest(secret.encode(), offered.encode())
