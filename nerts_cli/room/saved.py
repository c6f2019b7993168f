"""All of a room that outlives the program: its people, their totals and the round in hand."""

from dataclasses import dataclass, field

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.commands import Refused
from nerts_cli.people.names import key_of
from nerts_cli.room import messages
from nerts_cli.room.company import Chair, Company, Member
from nerts_cli.room.hosted_round import HostedRound


@dataclass
class SavedRoom:
    """It is stored as it is, so a new field needs a default."""

    key: str  # the link's secret
    rules: Rules
    most_rounds: int | None
    marks: bool
    company: Company
    points: dict[str, int] = field(default_factory=dict)  # before this round, by `key_of` a name
    record: messages.SentRound | None = None  # of this round
    wins: dict[str, int] = field(default_factory=dict)  # games before this one, likewise
    removed: set[str] = field(default_factory=set)  # since the deal, likewise
    is_guarded: bool = False  # a person has been removed, so newcomers need the host's word

    def points_after(self, play: HostedRound | None) -> dict[str, int]:
        """With that round's, if it is over. Both of a pair have the pair's total."""
        points = dict(self.points)
        if play and play.round.over:
            for seat, score in enumerate(play.round.scores()):
                points |= dict.fromkeys(play.players_on(seat), play.dealt.seats[seat].total + score)
        return points

    def total_of(self, chair: Chair) -> int:
        """A new pair plays on from the higher of its totals."""
        keys = [key for key in map(key_of, chair.players) if key in self.points]
        return max((self.points[key] for key in keys), default=0)

    def wins_after(self, play: HostedRound | None) -> dict[str, int]:
        winners = play.players_on(play.winner) if play and play.winner is not None else ()
        return self.wins | {key: self.wins.get(key, 0) + 1 for key in winners}

    def settle(self, play: HostedRound | None) -> None:
        """Before the next deal."""
        self.wins = self.wins_after(play)
        self.points = {} if play and play.ends_game else self.points_after(play)
        self.removed = set()

    def remove(self, name: str) -> None:
        """Whoever has that name later begins from nothing."""
        self.is_guarded |= self.company.find(name) is not None
        key = key_of(self.company.remove(name))
        self.removed.add(key)
        self.points.pop(key, None)
        self.wins.pop(key, None)

    def rename(self, member: Member, name: str) -> None:
        old, new = key_of(member.name), key_of(name)
        if new != old and new in self.removed:
            raise Refused("That name is taken until the next deal. Choose another.")
        self.company.rename(member, name)
        for counts in (self.points, self.wins):
            if old in counts:
                counts[key_of(member.name)] = counts.pop(old)
