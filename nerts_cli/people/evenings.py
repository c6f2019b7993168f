"""The player's real evenings against each person, and from those alone, who is next to catch."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import fmean, mode
from typing import NamedTuple

from nerts_cli.engine.rules import Rules
from nerts_cli.people.names import ME, is_rival, key_of
from nerts_cli.people.sheet import Sheet, SheetRound, with_people
from nerts_cli.people.strength import Worth, worth

MEMORY = 50  # of each person's rounds, since they change too
LAST, TO_CATCH = 4, 3  # to finish ahead on three of the last four evenings is to catch somebody
_ENOUGH, _ENOUGH_FIRST_OUT = 3, 10  # rounds, before anything is said
_BREAK = timedelta(hours=3)  # with a shorter one, an evening goes on past midnight


@dataclass(frozen=True)
class HeadToHead:
    """The player's rounds against one person. All are for points, or all are first-out."""

    key: str  # of that person's name
    rounds: Sequence[SheetRound]  # the oldest first

    @staticmethod
    def of(key: str, rounds: Sequence[SheetRound]) -> "HeadToHead":
        """Keeps the rounds of the kind played most of late, since points and wins do not add up."""
        first_out = mode(played.rules.first_out for played in reversed(rounds[-MEMORY:]))
        return HeadToHead(key, [played for played in rounds if played.rules.first_out == first_out])

    @property
    def rules(self) -> Rules:
        return self.rounds[-1].rules

    @property
    def leads(self) -> list[int]:
        """The player's lead in each round, as written. Under first-out it is 1, 0 or -1."""
        return [each.entries[ME].points - each.entries[self.key].points for each in self.rounds]

    @property
    def level_lead(self) -> float:
        """The player's mean lead in a round, as if their Nerts piles had been equal."""
        return fmean(level_lead(played, ME, self.key) for played in self.rounds)

    @property
    def is_level(self) -> bool:
        return all(each.entries[ME].dealt == each.entries[self.key].dealt for each in self.rounds)

    @property
    def worth(self) -> Worth:
        return worth(self.rules, len(self.rounds[-1].entries))

    @property
    def strength_ahead(self) -> float:
        """The level lead on a scale that is the same under any rules."""
        return self.level_lead / self.worth.strength


class Evening(NamedTuple):
    """One evening's rounds against one person."""

    day: date
    rounds: int  # that both played
    tally: HeadToHead


class Evenings:
    """All the player's evenings with people, who has been caught, and who is next to catch."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        rounds = [played for sheet in with_people(sheets) for played in sheet.rounds]
        self.rounds, self.names = _by_key(sorted(rounds, key=lambda played: played.played))
        self.against = defaultdict[str, list[Evening]](list)  # each person's, the oldest first
        self.caught: set[str] = set()
        self.rival: str | None = None  # the key of whoever is next to catch
        self._together = defaultdict[str, list[SheetRound]](list)
        self._missed = Counter[str]()  # the player's evenings since each was last there
        for evening in _evenings([played for played in self.rounds if ME in played.entries]):
            self._add(evening)

    def times_ahead(self, key: str) -> tuple[int, int]:
        """Returns on how many recent evenings the player led that person, and out of how many."""
        last = self.against[key][-LAST:]
        return sum(each.tally.level_lead > 0 for each in last), len(last)

    def _add(self, evening: list[SheetRound]) -> None:
        """Adds an evening. A rival stays until caught, out of reach or gone.

        So one night's luck does not change who is next to catch.
        """
        self._missed.update(self._together.keys())
        for key in self.names:
            if rounds := [played for played in evening if key in played.entries]:
                tally = HeadToHead.of(key, rounds)
                self.against[key].append(Evening(_day(evening[0]), len(rounds), tally))
                self._together[key] += rounds
                self._missed[key] = 0
                if self.times_ahead(key)[0] >= TO_CATCH:
                    self.caught.add(key)
                elif self._is_out_of_reach(key):
                    self.caught.discard(key)
        if not (self.rival and self._is_still_next(self.rival)):
            self.rival = self._nearest()

    def _is_still_next(self, key: str) -> bool:
        return not (key in self.caught or self._is_out_of_reach(key) or self._missed[key] >= LAST)

    def _is_out_of_reach(self, key: str) -> bool:
        return self.times_ahead(key) == (0, LAST)

    def _nearest(self) -> str | None:
        """Returns the nearest person ahead: if possible, one who still comes and is a card up."""
        tallies = [
            HeadToHead.of(key, rounds[-MEMORY:])
            for key, rounds in self._together.items()
            if key not in self.caught and is_enough(rounds[-MEMORY:])
        ]
        ranks = {
            each.key: (
                self._missed[each.key] < LAST,
                lead < -each.worth.card / 2,
                each.strength_ahead,
            )
            for each in tallies
            if (lead := each.level_lead) < 0
        }
        return max(ranks, key=ranks.__getitem__, default=None)


def level_lead(played: SheetRound, one: str, other: str) -> float:
    """Returns one player's lead over another in a round, as if their Nerts piles had been equal."""
    first, second = played.entries[one], played.entries[other]
    extra = first.dealt - second.dealt
    card = worth(played.rules, len(played.entries)).card if extra else 0
    return first.points - second.points + card * extra


def is_enough(rounds: Sequence[SheetRound]) -> bool:
    """Whether there are enough rounds to say anything of a person."""
    kinds = Counter(played.rules.first_out for played in rounds)
    return kinds[False] / _ENOUGH + kinds[True] / _ENOUGH_FIRST_OUT >= 1


def _by_key(rounds: Sequence[SheetRound]) -> tuple[list[SheetRound], dict[str, str]]:
    """Returns the rounds with entries by `key_of` each name, and each key's name, latest first."""
    names = dict.fromkeys(name for played in reversed(rounds) for name in played.entries)
    # Anybody else keeps a place, since the size of the table matters.
    keys = {name: key_of(name) if is_rival(name) or name == ME else f"/{name}" for name in names}
    spelled: dict[str, str] = {}
    for name in filter(is_rival, names):
        spelled.setdefault(keys[name], name)
    keyed = ({keys[name]: entry for name, entry in each.entries.items()} for each in rounds)
    return [replace(r, entries=entries) for r, entries in zip(rounds, keyed, strict=True)], spelled


def _evenings(rounds: Sequence[SheetRound]) -> list[list[SheetRound]]:
    evenings = [[played] for played in rounds[:1]]
    for last, played in pairwise(rounds):
        if played.played - last.played < _BREAK or _day(played) == _day(evenings[-1][0]):
            evenings[-1].append(played)
        else:
            evenings.append([played])
    return evenings


def _day(played: SheetRound) -> date:
    return played.played.astimezone().date()
