"""The puzzle catalogue: a folder of puzzles and their daily schedule."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from datetime import date
from functools import cache, cached_property, partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.files import replace_file
from nerts_cli.notation.words import listed, quote
from nerts_cli.training.puzzles.kinds import Puzzle, PuzzleKind
from nerts_cli.training.puzzles.lines import CatalogueEntry, format_entry, parse_entry
from nerts_cli.training.puzzles.schedule import Day, Schedule, parse_day

T = TypeVar("T")

_SCHEDULE = "schedule.txt"
# The shipped schedule's first days are past, so they keep puzzles that no later day may have.
_DAYS_USED_ONCE = 30
_HEADINGS = {
    PuzzleKind.COMBINATION: "id | state | rating | themes | goal; solution | position",
    PuzzleKind.JUDGEMENT: (
        "id | state | rating | themes | lesson: best; wrong moves; choices | position"
    ),
}


class Catalogue:
    """A folder of puzzles. A file is read when first needed, and a position parsed on demand."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def entries(self) -> dict[str, CatalogueEntry]:
        """Every puzzle by id, retired ones too."""
        return {
            entry.id: entry
            for kind in PuzzleKind
            for entry in self._read(f"{kind}s.txt", partial(parse_entry, kind=kind))
        }

    @cached_property
    def schedule(self) -> Schedule | None:
        days = self._read(_SCHEDULE, parse_day)
        for number, (when, _) in enumerate(days):
            if (when - days[0][0]).days != number:
                raise InputError(f"{self.folder / _SCHEDULE}: {when} is not the next day.")
        return Schedule(days[0][0], tuple(day for _, day in days)) if days else None

    def find(self, name: str) -> Puzzle:
        """Returns the puzzle with this id, in any letter case. An error names the nearest ids."""
        wanted = name.strip().lower()
        if wanted not in self.entries:
            from difflib import get_close_matches  # only errors need it

            close = get_close_matches(wanted, self.entries, cutoff=0)
            nearest = f" The nearest ids are {listed(close)}." if close else ""
            raise InputError(f"There is no puzzle {quote(name)}.{nearest}")
        return self.entries[wanted].load()

    def select(
        self,
        kind: PuzzleKind | None = None,
        theme: Theme | None = None,
        ratings: range | None = None,
        without: Container[str] = (),
    ) -> list[CatalogueEntry]:
        """The puzzles that match and are not retired, less the ids in `without`."""
        return [
            entry
            for entry in self.entries.values()
            if not entry.retired
            and kind in (None, entry.kind)
            and (theme is None or theme in entry.themes)
            and (ratings is None or entry.rating in ratings)
            and entry.id not in without
        ]

    def themes(self) -> list[Theme]:
        """The themes that have puzzles."""
        used = {theme for entry in self.select() for theme in entry.themes}
        return [theme for theme in Theme if theme in used]

    def check_writable(self) -> None:
        """Makes the folder if need be, so that a bad one fails before long work and not after."""
        from tempfile import TemporaryFile

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder}: {error.strerror}.") from error

    def save(self, entries: Iterable[CatalogueEntry], schedule: Schedule | None) -> None:
        """Replaces the folder's contents. The schedule goes last, as it names the others."""
        self.entries = {entry.id: entry for entry in sorted(entries)}
        self.schedule = schedule
        for kind in PuzzleKind:
            lines = [format_entry(entry) for entry in self.entries.values() if entry.kind is kind]
            self._write(f"{kind}s.txt", _HEADINGS[kind], lines)
        if schedule:
            self._write(_SCHEDULE, "date, easy, hard, judgement", schedule.lines())

    def _read(self, name: str, parse: Callable[[str], T]) -> list[T]:
        path = self.folder / name
        try:
            lines = path.read_bytes().decode().replace("\r", "").split("\n")
        except FileNotFoundError:
            return []
        except (OSError, UnicodeError) as error:
            raise InputError(f"Cannot read {path}: {error}") from error
        parsed = []
        for number, line in enumerate(lines, 1):
            try:
                if line and line[0] != "#":
                    parsed.append(parse(line))
            except (ValueError, KeyError) as error:
                raise InputError(f"{path}, line {number}: cannot read {quote(line)}.") from error
        return parsed

    def _write(self, name: str, heading: str, lines: list[str]) -> None:
        text = "\n".join([f"# Made by `nerts puzzle mine`: {heading}", *lines, ""])
        try:
            replace_file(self.folder / name, BytesIO(text.encode()))
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder}: {error.strerror}.") from error


@cache
def shipped() -> Catalogue:
    """The catalogue that comes with the game."""
    return Catalogue(Path(import_module("nerts_cli.puzzles").__path__[0]))


def daily(day: date) -> Day:
    """The ids of that date's puzzles, which are the same for everyone."""
    return _shipped_schedule().on(day)


def coming(day: date) -> frozenset[str]:
    """The ids of the daily puzzles from that date on, which drills must not spoil."""
    return _shipped_schedule().coming(day)


def _shipped_schedule() -> Schedule:
    schedule = shipped().schedule
    if schedule is None:
        raise InputError(f"The daily schedule is missing from {shipped().folder}: reinstall nerts.")
    return replace(schedule, used_once=_DAYS_USED_ONCE)
