"""The cards that have been typed into the form so far, as a position."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from nerts_cli.activities.hint.entries import CardRow, read_entry, sentence
from nerts_cli.activities.hint.places import FOUNDATIONS, NERTS, TOPS, WASTE, name, needed, of_rival
from nerts_cli.activities.hint.rivals import KnownRivals
from nerts_cli.engine.cards import Card
from nerts_cli.engine.rules import MAX_PLAYERS, Rules
from nerts_cli.engine.view import UNKNOWN, View
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import Illegal
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.positions import UNSEEN_RIVALS, CardTwice, format_row, parse_position
from nerts_cli.notation.rules import format_switches
from nerts_cli.ui.scene import Area

_TOPS_IN_A_LINE = 20


class CardTaken(Illegal):
    """A card that the same player has in another place."""

    def __init__(self, message: str, card: Card) -> None:
        super().__init__(message)
        self.card = card


@dataclass(frozen=True)
class TypedTable:
    """The cards given at each place so far. A change makes a new table."""

    rules: Rules
    rivals: int | None = None  # if the player has said
    given: Mapping[Area, CardRow] = field(default_factory=dict)
    known_rivals: KnownRivals = field(default_factory=KnownRivals)

    def with_cards(self, area: Area, cards: CardRow) -> "TypedTable":
        return replace(self, given={**self.given, area: cards})

    def with_typed(self, area: Area, typed: str) -> "TypedTable":
        """Returns the table with `typed` at `area`. Raises `Refused` if that is impossible."""
        cards = read_entry(typed, area, self._cards_at(area))
        if area.place is TOPS and len(cards) > self.rules.work_piles:
            raise Illegal(f"A player has only {self.rules.work_piles} work piles.")
        try:
            return self.with_cards(area, cards)._checked()
        except CardTwice as twice:
            holders = [
                name(other, self.rules)
                for other, held in self.given.items()
                if twice.card in held and other.seat == area.seat
                if other not in (area, FOUNDATIONS)
            ]
            where = f"is already in {holders[0]}" if holders else "is typed twice"
            raise CardTaken(f"{show_card(twice.card)} {where}.", twice.card) from None

    def without(self, area: Area) -> "TypedTable":
        return replace(self, given={at: cards for at, cards in self.given.items() if at != area})

    def with_rivals(self, rivals: int) -> "TypedTable":
        seated = {area: cards for area, cards in self.given.items() if area.seat <= rivals}
        return replace(self, rivals=rivals, given=seated)._checked()

    @property
    def missing(self) -> list[Area]:
        """The places that must still be filled in before there is advice."""
        return [area for area in needed(self.rules) if area not in self.given]

    @cached_property
    def view(self) -> View:
        """The table parsed as a position. Raises `InputError` if it is impossible."""
        if self.rivals is not None:
            return self._read(self.rivals)
        # As in a file, there are more rivals if the cards need more decks.
        errors, usual = [], len(self.known_rivals.rivals) or UNSEEN_RIVALS
        for rivals in range(max([usual, *(at.seat for at in self.given)]), MAX_PLAYERS):
            try:
                return self._read(rivals)
            except InputError as error:
                errors.append(error)
        raise errors[-1]

    @property
    def drawn(self) -> View:
        """The view to draw, in which a work pile that is yet to be given lies face down."""
        me = self.view.me
        piles = tuple(self.given.get(Area(pile), (UNKNOWN,)) for pile in range(len(me.piles)))
        return replace(self.view, hands=(replace(me, piles=piles), *self.view.rivals))

    def lines(self) -> list[str]:
        """Returns the position as text, which gives the same advice with no flag or setting."""
        return self._lines(len(self.view.rivals))

    def _cards_at(self, area: Area) -> CardRow | None:
        """Returns the cards given at `area`. A rival's Nerts pile has a size even before that."""
        if area.seat and area.place is Place.NERTS:
            return self.view.hands[area.seat].nerts
        return self.given.get(area)

    def _checked(self) -> "TypedTable":
        try:
            _ = self.view
        except CardTwice:
            raise
        except InputError as error:
            raise Illegal(sentence(error)) from None
        return self

    def _read(self, rivals: int) -> View:
        # Only a whole position can be checked, so something stands in for each missing place.
        unseen = (UNKNOWN,) * self.rules.nerts_size
        stand_ins = {area: unseen if area == NERTS else () for area in self.missing}
        lines = replace(self, given={**self.given, **stand_ins})._lines(rivals)
        return parse_position("\n".join(lines), names=[""] * len(lines)).view

    def _lines(self, rivals: int) -> list[str]:
        table = {"rules": self.rules.name, **format_switches(self.rules), "rivals": rivals}
        lines = [f"{key}: {value}" for key, value in table.items()]
        if (tops := self.given.get(FOUNDATIONS)) is not None:
            lines.append(f"foundations: {format_row(tops[:_TOPS_IN_A_LINE])}")
            if more := tops[_TOPS_IN_A_LINE:]:
                lines.append(f"foundation 2: {format_row(more)}")
        lines += [*self.known_rivals.own_lines(), *self._entries([*needed(self.rules), WASTE])]
        known = min(rivals, len(self.known_rivals.rivals))
        for seat in range(1, max([known, *(area.seat for area in self.given)]) + 1):
            lines += self.known_rivals.rival_lines(seat, *self._entries(of_rival(seat)))
        return lines

    def _entries(self, areas: list[Area]) -> list[str]:
        return [self._entry(area.place, self.given[area]) for area in areas if area in self.given]

    def _entry(self, place: Place | int, cards: CardRow) -> str:
        if place is TOPS:
            unseen = ["?"] * (self.rules.work_piles - len(cards))
            return f"piles: {' / '.join([*(format_row([top]) for top in cards), *unseen])}"
        key = place.value if isinstance(place, Place) else f"pile {place + 1}"
        return f"{key}: {format_row(cards)}"
