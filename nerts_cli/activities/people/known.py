"""The people whom the player has met, and their stand-ins. Start at `load_people`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.errors import InputError
from nerts_cli.match.seating import Seating, named_person, no_such_kind, parse_seating
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.people.deck_form import ENOUGH_FOR_CHANCE, DeckForm
from nerts_cli.people.evenings import Evenings
from nerts_cli.people.fit import Person, fair_piles, fit
from nerts_cli.people.form import Form
from nerts_cli.people.names import ME, is_rival, key_of
from nerts_cli.people.sheet import Sheet, with_people
from nerts_cli.people.strength import pace_of
from nerts_cli.store.database import Store
from nerts_cli.store.form import load_form
from nerts_cli.store.settings import Settings
from nerts_cli.store.sheets import load_sheets


class People:
    """Everybody on the score sheets, fitted against the player's `form`.

    It iterates over each `Person`, starting with whoever played last.
    """

    def __init__(self, sheets: Sequence[Sheet], form: Form) -> None:
        self.form = form
        played = [sheet for sheet in with_people(sheets) if sheet.rounds]
        self._sheets = sorted(played, key=lambda sheet: sheet.rounds[-1].played, reverse=True)
        self._played = played

    @cached_property
    def evenings(self) -> Evenings:
        return Evenings(self._played)

    @cached_property
    def _people(self) -> dict[str, Person]:
        """Each person by their name's key. The fit is lazy, as some callers want only the rules."""
        return fit(self.evenings, self.form)

    def __iter__(self) -> Iterator[Person]:
        return iter(self._people.values())

    def find(self, name: str) -> Person | None:
        return self._people.get(key_of(name))

    def last_sheet(self) -> Sheet | None:
        """Returns the latest sheet that the player was on, or else the latest of all."""
        return max(self._sheets, key=lambda sheet: bool(sheet.mine), default=None)

    def rules(self, settings: Settings) -> Rules:
        """Returns the rules of `last_sheet`, unless a flag or a setting says otherwise."""
        return settings.rules_over(sheet.rules) if (sheet := self.last_sheet()) else settings.rules

    def company(self) -> list[Seating]:
        """Returns stand-ins for the people on `last_sheet`, or none if there is no sheet."""
        sheet = self.last_sheet()
        found = map(self.find, filter(is_rival, sheet.playing if sheet else ()))
        return [person.stand_in for person in found if person][: MAX_PLAYERS - 1]

    def fair_piles(self, names: Sequence[str], rules: Rules) -> dict[str, int]:
        """Returns the Nerts pile size for each of `names` that would make a close game.

        The player is `ME`, and a stranger gets the rules' number. The result is empty unless two of
        them can be compared.
        """
        found = {name: person for name in names if (person := self.find(name))}
        known = {name: each.strength for name, each in found.items() if each.strength is not None}
        if ME in names and any(person.versus for person in found.values()):
            known[ME] = self.form.strength()
        if len(known) < 2:
            return {}
        return dict.fromkeys(names, rules.nerts_size) | fair_piles(known, rules, len(names))

    def unrated(self, names: Sequence[str]) -> list[str]:
        """Returns those of `names` to whom `fair_piles` can only give the rules' number."""
        found = {name: self.find(name) for name in names if name != ME}
        return [name for name, person in found.items() if not person or person.strength is None]

    def next_to_catch(self) -> Person | None:
        """Returns the person whom the player should try to beat next, if there is one."""
        return self._people.get(self.evenings.rival or "")

    def seating(self, text: str) -> Seating:
        """Parses one rival as typed after `--against`: a person's name, a style or a level."""
        if not (asked := named_person(text)):
            return parse_seating(text, pace_of(self.form.strength()))
        if person := self.find(text):  # a name may end as a handicap does
            return person.stand_in
        if person := self.find(asked.name):
            pace_ms = asked.pace_ms or person.stand_in.pace_ms
            return replace(person.stand_in, pace_ms=pace_ms, handicap=asked.handicap)
        stranger = f"There is nobody called {quote(asked.name)} in `nerts people`"
        if guess := did_you_mean(asked.name, (person.name for person in self)):
            raise InputError(f"{stranger}.{guess}")
        latest = listed([person.name for person in self][: MAX_PLAYERS - 1])
        known = f"\nYou have played {latest}." if latest else ""
        raise no_such_kind(asked.name, f"{stranger}, and no such style or level.{known}")


def load_people(store: Store, with_deck: bool = False) -> People:
    """Loads the people as rivals for typed play, or `with_deck` for real cards.

    The player has a separate level for each of the two.
    """
    sheets = load_sheets(store)
    return People(sheets, DeckForm.of(sheets) if with_deck else load_form(store))


def at_real_table(sheets: Sequence[Sheet]) -> People:
    """Returns the people as they compare with the player at a real table.

    That goes by the sheets alone, until there are enough deck rounds. Typed play never counts.
    """
    form = DeckForm.of(sheets)
    return People(sheets, form if len(form.strengths) >= ENOUGH_FOR_CHANCE else Form())


def seat_rivals(store: Store, against: Sequence[str]) -> list[Seating]:
    """Parses the rivals of `--against`, reading the history only if one of them depends on it."""
    if any(named_person(text) or parse_seating(text).matched for text in against):
        return [*map(load_people(store).seating, against)]
    return [*map(parse_seating, against)]
