"""The part of a room that is saved for `--resume`: its people, their totals and the round."""

from dataclasses import dataclass, field

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.commands import Refused
from nerts_cli.people.names import key_of
from nerts_cli.room import messages
from nerts_cli.room.company import Chair, Company, Member
from nerts_cli.room.hosted_round import HostedRound


@dataclass
class SavedRoom:
    """A room's settings, members, totals and latest round.

    It is stored as it is, with its `Company`, `Member`s and `Chair`s. So their fields must keep
    their names, and a new field needs a default.
    """

    key: str  # the link's secret
    rules: Rules
    most_rounds: int | None
    marks: bool  # on the cards that can be played
    company: Company
    points: dict[str, int] = field(default_factory=dict)  # before this round, by `key_of` a name
    record: messages.SentRound | None = None  # of this round
    wins: dict[str, int] = field(default_factory=dict)  # of earlier games, keyed as `points` is
    removed: set[str] = field(default_factory=set)  # the keys of those removed since the deal
    is_guarded: bool = False  # newcomers need the host's `admit`; set once a person is removed

    def points_after(self, hosted: HostedRound | None) -> dict[str, int]:
        """Returns the totals, counting `hosted` if it is over. Each of a pair has their total."""
        points = dict(self.points)
        if hosted and hosted.round.over:
            for seat, score in enumerate(hosted.round.scores()):
                points |= dict.fromkeys(
                    hosted.players_on(seat), hosted.dealt.seats[seat].total + score
                )
        return points

    def total_of(self, chair: Chair) -> int:
        """Returns a chair's total. A new pair plays on from the higher of its two totals."""
        keys = [key for key in map(key_of, chair.players) if key in self.points]
        return max((self.points[key] for key in keys), default=0)

    def wins_after(self, hosted: HostedRound | None) -> dict[str, int]:
        """Returns the games won by each player, counting one that `hosted` has ended."""
        winners = hosted.players_on(hosted.winner) if hosted and hosted.winner is not None else ()
        return self.wins | {key: self.wins.get(key, 0) + 1 for key in winners}

    def settle(self, hosted: HostedRound | None) -> None:
        """Adds the finished round to the totals and the wins, before the next deal."""
        self.wins = self.wins_after(hosted)
        self.points = {} if hosted and hosted.ends_game else self.points_after(hosted)
        self.removed = set()

    def remove(self, name: str) -> None:
        """Removes a player, with their points and wins. Whoever takes the name starts afresh."""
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
