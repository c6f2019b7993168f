"""A score sheet, which holds one game among people.

Where only going out counts, each round is a game of its own, and those games share a sheet.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.standings import winner
from nerts_cli.errors import InputError
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import ME, check_apart, members

MOST_NAMES = 24  # on one sheet, with those who have left


class SheetKind(StrEnum):
    """Where a sheet's rounds come from. The names are stored."""

    PAD = "pad"
    FILE = "file"
    HOSTED = "hosted"  # a copy of the scores of a game that is stored in full
    DECK = "deck"  # the player's real cards, against virtual rivals


@dataclass(frozen=True)
class SheetRound:
    """One round on a score sheet."""

    played: datetime  # no two on a sheet have the same, to the millisecond
    rules: Rules
    entries: Mapping[str, Entry]  # by name; a deleted round is stored with no entries
    duration_ms: int | None = None  # where it was timed

    def __post_init__(self) -> None:
        if len(self.entries) == 1 or len(self.entries) > MAX_PLAYERS:
            raise InputError(f"A round has 2 to {MAX_PLAYERS} players, not {len(self.entries)}.")


@dataclass(frozen=True)
class Sheet:
    """A score sheet: its players, and their rounds in order."""

    started: datetime  # when it was added, which is what it is known by
    rules: Rules
    names: tuple[str, ...] = ()  # of its columns
    nerts_sizes: Mapping[str, int] = field(default_factory=dict)  # of those still playing
    rounds: tuple[SheetRound, ...] = ()
    kind: SheetKind = SheetKind.PAD
    renamed: frozenset[str] = frozenset()  # those of `names` that were written otherwise at first
    deleted: bool = False  # it keeps its number, so that the later ones keep theirs

    @property
    def is_for_pad(self) -> bool:
        """Whether the score pad may change it. The program scored the other kinds itself."""
        return self.kind in (SheetKind.PAD, SheetKind.FILE)

    @property
    def playing(self) -> list[str]:
        return [name for name in self.names if name in self.nerts_sizes]

    @property
    def mine(self) -> str | None:
        """The player's own column, or their pair's."""
        return next((name for name in self.names if ME in members(name)), None)

    def totals(self) -> dict[str, int]:
        totals = dict.fromkeys(self.names, 0)
        for played in self.rounds:
            for name, entry in played.entries.items():
                totals[name] += entry.points
        return totals

    @property
    def winner(self) -> str | None:
        game = replace(self, rounds=self.rounds[-1:]) if self.rules.first_out else self
        place = winner(self.rules, [*game.totals().values()]) if self.rounds else None
        return None if place is None else self.names[place]

    def with_round(
        self, entries: Mapping[str, Entry], now: datetime, duration_ms: int | None = None
    ) -> "Sheet":
        when = after(now, self.rounds[-1].played if self.rounds else None)
        played = SheetRound(when, self.rules, entries, duration_ms)
        return replace(self, rounds=(*self.rounds, played))

    def with_entries(self, index: int, entries: Mapping[str, Entry]) -> "Sheet":
        rounds = list(self.rounds)
        rounds[index] = replace(rounds[index], entries=entries)
        return replace(self, rounds=tuple(rounds))

    def without_round(self, index: int) -> "Sheet":
        return replace(self, rounds=self.rounds[:index] + self.rounds[index + 1 :])

    def with_player(self, name: str) -> "Sheet":
        check_apart([*self.playing, name])
        if len(self.nerts_sizes) == MAX_PLAYERS:
            raise InputError(f"A round has up to {MAX_PLAYERS} players. A pair counts as one.")
        if len(names := dict.fromkeys([*self.names, name])) > MOST_NAMES:
            raise InputError(f"A sheet has room for {MOST_NAMES} names.")
        sizes = {**self.nerts_sizes, name: self.rules.nerts_size}
        return replace(self, names=(*names,), nerts_sizes=sizes)

    def without_player(self, name: str) -> "Sheet":
        """Takes somebody out of the game. Their column stays if they have played."""
        stays = any(name in played.entries for played in self.rounds)
        names = tuple(each for each in self.names if stays or each != name)
        sizes = {each: cards for each, cards in self.nerts_sizes.items() if each != name}
        return replace(self, names=names, nerts_sizes=sizes)

    def emptied(self) -> "Sheet":
        """Returns the sheet with nothing on it, so that it is shown nowhere."""
        return Sheet(self.started, self.rules, kind=self.kind)


def with_people(sheets: Iterable[Sheet]) -> list[Sheet]:
    """Leaves out the sheets of games against virtual rivals."""
    return [sheet for sheet in sheets if sheet.kind is not SheetKind.DECK]


def names_on(sheets: Iterable[Sheet]) -> list[str]:
    """Returns the names of all the people who have played a round."""
    entries = (played.entries for sheet in with_people(sheets) for played in sheet.rounds)
    return [*dict.fromkeys(name for each in entries for name in each)]


def next_start(now: datetime, sheets: Iterable[Sheet]) -> datetime:
    """Returns a start for a new sheet that is after the others', since sheets are known by it."""
    return after(now, max((sheet.started for sheet in sheets), default=None))


def after(now: datetime, last: datetime | None) -> datetime:
    """Returns `now` to the millisecond or, if the clock has not passed `last`, just after that."""
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    return max(now, last + timedelta(milliseconds=1)) if last else now
