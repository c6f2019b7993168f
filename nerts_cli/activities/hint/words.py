"""The questions and remarks of the form on which a table is filled in."""

from nerts_cli.activities.hint.entries import CardRow
from nerts_cli.activities.hint.places import FOUNDATIONS, TOPS, WASTE, name
from nerts_cli.activities.hint.typed_table import TypedTable
from nerts_cli.engine.rules import Rules
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands.requests import Place
from nerts_cli.notation.words import capitalised, counted, listed
from nerts_cli.ui.frame import Note
from nerts_cli.ui.scene import Area

HELP = (
    ("7h 9", "a top card and how many cards in all, or just one of them"),
    ("ks qh jc", "a work pile, or the foundations' top cards; - for none"),
    ("ks 9s hcd", "a long pile: its two ends, then the suits between them"),
    ("-4h +5h", "take one card away, or add one, and keep the rest"),
    ("rivals 1", "how many others are playing"),
)


def lead(area: Area, rules: Rules) -> str:
    """Returns a place's name as a label, such as "Pile 2:"."""
    words = name(area, rules).removeprefix("the ")
    return f"{capitalised(words)}:"


def question(area: Area, table: TypedTable) -> Note:
    """Returns the prompt for a place, which depends on whether it has cards already."""
    if area.seat and (cards := table.given.get(area)):  # a crowded table does not show them all
        asked = f"{meaning(area, cards)}. Enter keeps that."
    elif table.given.get(area) and area.place in (Place.NERTS, Place.WASTE):
        asked = "a new top card, a new count, or both. Enter keeps it."
    elif table.given.get(area):
        asked = "all its cards anew, or a change, as in -4h +5h."
    elif area.place is Place.NERTS:
        asked = "its top card and how many are left, as in 7h 9."
        asked = "its top card and count, as in 6h 2. Enter skips." if area.seat else asked
    elif area.seat:
        asked = "their top cards, as in 8c 6s." if area.place is TOPS else "its top card, as in 4d."
        asked += " Enter skips."
    elif area == WASTE:
        asked = "its top card, as in 9d. Enter if there is none."
    elif area == FOUNDATIONS:
        asked = "the top card of each, as in 2s 5h ad. Enter if there are none."
    else:
        asked = "its cards, as in ks qh jc. Enter if it is a space."
    return Note(asked, "key", lead(area, table.rules))


def meaning(area: Area, cards: CardRow) -> str:
    """Describes the cards that some typing makes, to be shown beside it."""
    if not cards:
        return "a space" if isinstance(area.place, int) else "none"
    if area.place is Place.NERTS or (area.place is Place.WASTE and cards[1:]):
        top = f"{show_card(cards[0])}, " if cards[0] else ""
        return f"{top}{len(cards)} {'left' if area.place is Place.NERTS else 'in all'}"
    shown = " ".join(map(show_card, cards))
    return f"{counted(len(cards), 'foundation')}: {shown}" if area == FOUNDATIONS else shown


def awaited(table: TypedTable) -> str:
    """Says which places the advice still needs."""
    return f"The advice needs {listed([name(area, table.rules) for area in table.missing])}."


def assumed(table: TypedTable) -> list[Note]:
    """Returns a note on what the advice assumes, limited to what the player could correct here."""
    view = table.view
    if view.rules.call == "auto" and not all(hand.nerts for hand in view.hands):
        empty = f"Somebody's {view.rules.pile_in_full} is empty"
        return [Note(f"{empty}, so under these rules the round is already over.", "warning")]
    nothing = {WASTE: "no waste", FOUNDATIONS: "no foundations"}
    said = [words for area, words in nothing.items() if area not in table.given]
    if table.rivals is None:
        who = "your usual " if len(table.known_rivals.rivals) == len(view.rivals) else ""
        said.append(f"{who}{counted(len(view.rivals), 'rival')} (or type rivals 1)")
    unseen = any(Area(Place.NERTS, seat) not in table.given for seat in range(1, len(view.hands)))
    if unseen and len(said) < 2:  # it matters least, and all must fit one line
        said.append("unseen rivals as far on as you")
    return [Note(f"Assumed: {', '.join(said)}.", "muted")] if said else []
