"""The seven plays that a quick player sees at a glance. The drills and the review share them."""

from enum import StrEnum
from typing import NamedTuple

from nerts_cli.engine.cards import builds_on, each
from nerts_cli.engine.moves import Move, to_foundation, to_pile
from nerts_cli.engine.table import Table


class Pattern(StrEnum):
    """A kind of play, in the order in which they are first drilled. The values are stored."""

    NERTS_UP = "nerts-up"
    NERTS_PILE = "nerts-pile"
    WASTE_UP = "waste-up"
    PILE_UP = "pile-up"
    MERGE = "merge"
    BRIDGE = "bridge"
    RACE = "race"

    @property
    def label(self) -> str:
        return _WORDS[self][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Pattern.NERTS_UP: ("Nerts card up", "a foundation takes your Nerts card"),
    Pattern.NERTS_PILE: ("Nerts card to a pile", "your Nerts card fits on a work pile"),
    Pattern.WASTE_UP: ("waste card up", "a foundation takes your waste card"),
    Pattern.PILE_UP: ("pile's top up", "a foundation takes the top of a work pile"),
    Pattern.MERGE: ("merge", "a whole work pile fits on another"),
    Pattern.BRIDGE: ("bridge", "the waste card fits, and your Nerts card or a pile fits on it"),
    Pattern.RACE: ("race", "a rival shows your card too, and only the first can go up"),
}


class Sighting(NamedTuple):
    """One chance to see a pattern, in a drill or a round."""

    pattern: Pattern
    time_ms: int  # how long the play stood open before it was made, or missed
    seen: bool = True
    points: float = 0.0  # what missing it cost, where a review has measured that


def plays_in(table: Table) -> dict[Move, Pattern]:
    """Finds the first seat's plays among the face-up cards, each with its one pattern.

    While there is a space, the Nerts card needs no other place, so only points count.
    """
    me, *rivals = (seat.layout for seat in table.seats)
    shown = 0
    for rival in rivals:
        shown |= rival.exposed()
    contested = shown & ~table.foundations.wanted_twice()
    ways_up = {me.nerts: Pattern.NERTS_UP, me.waste: Pattern.WASTE_UP}
    plays = {
        to_foundation(card): Pattern.RACE
        if card & contested
        else ways_up.get(card, Pattern.PILE_UP)
        for card in each(me.exposed() & table.foundations.wanted)
    }
    if me.spaces or not me.nerts:
        return plays
    stranded = (me.nerts | me.bases) & ~builds_on(me.tops)
    for pile in range(len(me.piles)):
        for card in each(me.playable_to(pile)):
            if card == me.nerts:
                plays[to_pile(card, pile)] = Pattern.NERTS_PILE
            elif card & me.bases:
                plays[to_pile(card, pile)] = Pattern.MERGE
            elif card == me.waste and builds_on(card) & stranded:
                plays[to_pile(card, pile)] = Pattern.BRIDGE
    return plays
