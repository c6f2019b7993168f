"""A score sheet: one game among people, or under first-out a run of games of one round each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import count

from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.standings import winner
from nerts_cli.errors import InputError
from nerts_cli.people.entries import Entry
from nerts_cli.people.names import ME, check_apart, key_of, members, someone

MOST_NAMES = 24  # on one sheet, with those who have left


@dataclass(frozen=True)
class SheetRound:
    """A round played in company. A list of these is all that the fit goes on."""

    played: datetime  # no two on a sheet have the same, to the millisecond
    rules: Rules
    entries: Mapping[str, Entry]  # by name; none, in the store, once it is taken back

    def __post_init__(self) -> None:
        if len(self.entries) == 1 or len(self.entries) > MAX_PLAYERS:
            raise InputError(f"A round has 2 to {MAX_PLAYERS} players, not {len(self.entries)}.")


@dataclass(frozen=True)
class Sheet:
    started: datetime  # when it was added, which is what it is known by
    rules: Rules
    names: tuple[str, ...] = ()  # of its columns
    piles: Mapping[str, int] = field(default_factory=dict)  # Nerts cards, of those still playing
    rounds: tuple[SheetRound, ...] = ()
    hosted: bool = False  # a copy of the scores of a game that is stored in full
    # What has become of names that it once had, by digest, since some are to be forgotten.
    renamed: Mapping[str, str] = field(default_factory=dict)

    @property
    def playing(self) -> list[str]:
        return [name for name in self.names if name in self.piles]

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

    def with_round(self, entries: Mapping[str, Entry], now: datetime) -> "Sheet":
        played = after(now, self.rounds[-1].played if self.rounds else None)
        return replace(self, rounds=(*self.rounds, SheetRound(played, self.rules, entries)))

    def with_entries(self, index: int, entries: Mapping[str, Entry]) -> "Sheet":
        rounds = list(self.rounds)
        rounds[index] = replace(rounds[index], entries=entries)
        return replace(self, rounds=tuple(rounds))

    def with_player(self, name: str) -> "Sheet":
        check_apart([*self.playing, name])
        if len(self.piles) == MAX_PLAYERS:
            raise InputError(f"A round has up to {MAX_PLAYERS} players. A pair counts as one.")
        if len(names := dict.fromkeys([*self.names, name])) > MOST_NAMES:
            raise InputError(f"A sheet has room for {MOST_NAMES} names.")
        return replace(self, names=(*names,), piles={**self.piles, name: self.rules.nerts_size})

    def without_player(self, name: str) -> "Sheet":
        """Their column stays if they have played."""
        stays = any(name in played.entries for played in self.rounds)
        names = tuple(each for each in self.names if stays or each != name)
        return replace(self, names=names, piles={n: c for n, c in self.piles.items() if n != name})

    def emptied(self) -> "Sheet":
        """What is left of one that should never have been: it is shown nowhere."""
        return Sheet(self.started, self.rules)

    def name_now(self, name: str) -> str:
        """For a name as it was when the sheet was written."""
        return "/".join(self.renamed.get(_digest(each), each) for each in members(name))

    def renaming(self, old: str, new: str) -> "Sheet":
        """Two columns become one, unless a round shows them to be two people."""

        def swap(name: str) -> str:
            swapped = "/".join(new if key_of(m) == key_of(old) else m for m in members(name))
            return spellings.setdefault(key_of(swapped), swapped)

        spellings: dict[str, str] = {}
        if (names := tuple(map(swap, self.names))) == self.names:
            return self
        for played in self.rounds:
            check_apart(map(swap, played.entries))
        rounds = (
            replace(r, entries={swap(n): e for n, e in r.entries.items()}) for r in self.rounds
        )
        return replace(
            self,
            names=tuple(dict.fromkeys(names)),
            piles={swap(name): cards for name, cards in self.piles.items()},
            rounds=tuple(rounds),
            renamed={was: swap(now) for was, now in self.renamed.items()} | {_digest(old): new},
        )

    def forgetting(self, person: str) -> "Sheet":
        """Their scores stay, since the others' results depend on them, but under no name."""
        taken = {key_of(each) for name in self.names for each in members(name)}
        nameless = next(name for name in map(someone, count(1)) if name not in taken)
        sheet = self.renaming(person, nameless)
        return sheet.without_player(nameless) if nameless in sheet.names else sheet


def names_on(sheets: Iterable[Sheet]) -> list[str]:
    """Of all who have played a round."""
    entries = (played.entries for sheet in sheets for played in sheet.rounds)
    return [*dict.fromkeys(name for each in entries for name in each)]


def after(now: datetime, last: datetime | None) -> datetime:
    """`now` to the millisecond, or if the clock has not passed `last`, just after that."""
    now = now.replace(microsecond=now.microsecond // 1000 * 1000)
    return max(now, last + timedelta(milliseconds=1)) if last else now


def _digest(name: str) -> str:
    return sha256(key_of(name).encode()).hexdigest()[:12]
