"""Styles that follow the usual advice, well or badly."""

from typing import final

from mypy_extensions import i64

from nerts_cli.engine.cards import Card, builds_on, holders_of, leads_to, lowest
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, TURN, Move, to_foundation, to_pile
from nerts_cli.engine.styles.style import Sight, Style


def build(layout: Layout, card: Card) -> Move:
    """The move of `card` onto the first work pile that it fits."""
    return to_pile(card, layout.pile_with(layout.tops & holders_of(card)))


def usual_move(sight: Sight, merges: bool, picky: bool, calls: bool = True) -> Move:
    """Picks a move by the usual advice: Nerts card, merge, foundation, waste, and else turning."""
    layout = sight.layout
    free = ~sight.left_alone
    scoring = sight.foundations.wanted & free
    fitting = builds_on(layout.tops) & free
    if layout.nerts & scoring:
        return to_foundation(layout.nerts)
    if layout.nerts & fitting:
        return build(layout, layout.nerts)
    if layout.spaces and layout.nerts & free:
        return to_pile(layout.nerts, layout.first_space())
    if not layout.nerts_left and len(sight.rivals) and calls:
        # Rivals now gain faster than this player can, so only a point in hand is worth the wait.
        scoring &= layout.exposed()
        return to_foundation(lowest(scoring)) if scoring else CALL
    if layout.bases & fitting and merges:
        return build(layout, lowest(layout.bases & fitting))
    if layout.tops & scoring:
        return to_foundation(lowest(layout.tops & scoring))
    waste = layout.waste
    if waste & scoring:
        return to_foundation(waste)
    if waste & fitting and (not picky or _is_worth_building(layout)):
        return build(layout, waste)
    if layout.spaces and waste & free and not layout.nerts_left:
        return to_pile(waste, layout.first_space())
    return TURN


def _is_worth_building(layout: Layout) -> bool:
    return leads_to(layout.waste) & (layout.nerts | layout.bases) != 0 or layout.stalled(1)


@final
class Habits(Style):
    """The usual advice. If `picky`, a waste card is built only toward the Nerts card or a merge."""

    def __init__(self, picky: bool) -> None:
        self.picky = picky

    def choose(self, sight: Sight) -> Move:
        return usual_move(sight, True, self.picky)


@final
class Flawed(Style):
    """The usual advice with lapses, each given as the percentage of its chances."""

    def __init__(
        self, overlooks: i64 = 0, misses_merges: i64 = 0, fills_from_waste: i64 = 0
    ) -> None:
        self.overlooks = overlooks
        self.misses_merges = misses_merges
        self.fills_from_waste = fills_from_waste

    def choose(self, sight: Sight) -> Move:
        layout, dice = sight.layout, sight.dice
        if dice.chance(self.overlooks):
            return TURN
        may_fill = layout.spaces and layout.nerts_left and not layout.nerts_spaces
        if may_fill and dice.chance(self.fills_from_waste):
            return to_pile(layout.waste, layout.first_space()) if layout.waste else TURN
        return usual_move(sight, not dice.chance(self.misses_merges), False)
