"""The places on the form, and the order in which the keys move between them."""

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.commands.requests import Place
from nerts_cli.ui.scene import Area

NERTS, WASTE, FOUNDATIONS = Area(Place.NERTS), Area(Place.WASTE), Area(Place.FOUNDATION)
TOPS = Place.ANY_PILE  # a rival's work piles are one place, and only their top cards are asked for


def name(area: Area, rules: Rules) -> str:
    if isinstance(area.place, int):
        return f"pile {area.place + 1}"
    if area == FOUNDATIONS:
        return "the foundations"
    piles = {Place.NERTS: rules.pile_in_full, Place.WASTE: "waste", TOPS: "work piles"}
    return (f"rival {area.seat}'s " if area.seat else "your ") + piles[area.place]


def needed(rules: Rules) -> list[Area]:
    """Returns the places that must be filled in before there is any advice."""
    return [NERTS, *map(Area, range(rules.work_piles))]


def of_rival(seat: int) -> list[Area]:
    return [Area(place, seat) for place in (Place.NERTS, TOPS, Place.WASTE)]


def along(area: Area, steps: int, rules: Rules, rivals: int) -> Area:
    """Returns the place `steps` to the right. The player's row comes first, and it wraps round."""
    places = [each for row in _rows(rules, rivals) for each in row]
    return places[(places.index(area) + steps) % len(places)]


def across(area: Area, steps: int, rules: Rules, rivals: int) -> Area:
    """Returns the first place of the row that lies `steps` further up the screen."""
    rows = [row for row in _rows(rules, rivals) if row]
    at = next(number for number, row in enumerate(rows) if area in row)
    return rows[(at + steps) % len(rows)][0]


def _rows(rules: Rules, rivals: int) -> list[list[Area]]:
    theirs = [area for seat in range(1, rivals + 1) for area in of_rival(seat)]
    return [[*needed(rules), WASTE], [FOUNDATIONS], theirs]
