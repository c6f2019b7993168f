"""The strategy guide as a style. Departing from one rule shows what that rule is worth."""

from typing import Final, final

from mypy_extensions import i64

from nerts_cli.engine.cards import (
    Cards,
    builds_on,
    holders_of,
    lowest,
    next_in_suit,
    previous_in_suit,
)
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, NO_MOVE, TURN, Move, to_foundation, to_pile
from nerts_cli.engine.styles.habits import build, usual_move
from nerts_cli.engine.styles.style import Sight, Style

# The ways to depart from the guide.
NOTHING: Final = 0
IGNORES_RACES: Final = 1
NERTS_LAST: Final = 2
SPENDS_SPACE: Final = 3  # puts the Nerts card in a space although it has another place
NEVER_MERGES: Final = 4
KEEPS_LAST_CARD: Final = 5  # never empties a pile by way of the foundations
FILLS_FROM_WASTE: Final = 6
SAVES_SPACE: Final = 7  # waits a few turns for the Nerts card to find another place
BUILDS_EVERYTHING: Final = 8
NEVER_BUILDS: Final = 9
BURIES: Final = 10
NEVER_HOLDS_BACK: Final = 11
ALWAYS_HOLDS_BACK: Final = 12
CALLS_AT_ONCE: Final = 13
PLAYS_ON: Final = 14

_SAVING_TURNS: Final = 3


@final
class Guide(Style):
    def __init__(self, departure: i64 = NOTHING) -> None:
        self.departure = departure

    def choose(self, sight: Sight) -> Move:
        layout, foundations, rivals = sight.layout, sight.foundations, sight.outlook
        if not layout.nerts_left and self.departure == CALLS_AT_ONCE:
            return CALL
        if not layout.nerts_left or layout.stalled(2):
            return usual_move(sight, True, True, self.departure != PLAYS_ON)
        rivals.look(sight.rivals)
        scoring = layout.exposed() & foundations.wanted & ~sight.left_alone
        fitting = builds_on(layout.tops) & ~sight.left_alone
        if self.departure == KEEPS_LAST_CARD:
            scoring &= ~layout.bases

        contested = scoring & rivals.exposed & ~foundations.wanted_twice()
        if contested and self.departure != IGNORES_RACES:
            return to_foundation(contested & layout.nerts or lowest(contested))
        if self.departure == NERTS_LAST and scoring & ~layout.nerts:
            return to_foundation(lowest(scoring & ~layout.nerts))
        scoring &= ~self._held_back(sight)
        return (
            self._nerts_move(layout, scoring, fitting)
            or self._space_move(layout, scoring, fitting)
            or self._other_move(layout, scoring, fitting, foundations.wanted)
        )

    def _held_back(self, sight: Sight) -> Cards:
        """Cards that a rival's Nerts card waits for, and that gain nothing but their point."""
        layout = sight.layout
        heads_up = len(sight.rivals) == 1 and self.departure != NEVER_HOLDS_BACK
        if not heads_up and self.departure != ALWAYS_HOLDS_BACK:
            return 0
        feeding = previous_in_suit(sight.outlook.nerts & ~sight.foundations.wanted)
        return feeding & ~(layout.nerts | layout.bases | previous_in_suit(layout.exposed()))

    def _nerts_move(self, layout: Layout, scoring: Cards, fitting: Cards) -> Move:
        nerts = layout.nerts
        if layout.spaces and self.departure == FILLS_FROM_WASTE:
            return to_pile(layout.waste, layout.first_space()) if layout.waste else TURN
        if layout.spaces and self.departure == SPENDS_SPACE:
            return to_pile(nerts, layout.first_space())
        if nerts & scoring:
            return to_foundation(nerts)
        if nerts & fitting:
            return build(layout, nerts)
        if layout.spaces and (self.departure != SAVES_SPACE or layout.idle >= _SAVING_TURNS):
            return to_pile(nerts, layout.first_space())
        return NO_MOVE

    def _space_move(self, layout: Layout, scoring: Cards, fitting: Cards) -> Move:
        if layout.bases & scoring and self.departure != BURIES:
            return to_foundation(lowest(layout.bases & scoring))
        if layout.bases & fitting and self.departure != NEVER_MERGES:
            return build(layout, lowest(layout.bases & fitting))
        return NO_MOVE

    def _other_move(self, layout: Layout, scoring: Cards, fitting: Cards, wanted: Cards) -> Move:
        waste, movers = layout.waste, layout.nerts | layout.bases
        builds = waste & fitting != 0 and self.departure != NEVER_BUILDS
        if builds and builds_on(waste) & movers:
            return build(layout, waste)
        if scoring:
            return to_foundation(lowest(scoring))
        if not builds:
            return TURN
        if self.departure == BUILDS_EVERYTHING or layout.stalled(1):
            return build(layout, waste)
        soon = next_in_suit(wanted | next_in_suit(wanted))
        rising = layout.tops & layout.bases & soon if self.departure != BURIES else 0
        holders = holders_of(waste) & layout.tops & ~rising
        two_below = builds_on(builds_on(waste))
        if holders and (two_below | builds_on(two_below)) & movers:
            return to_pile(waste, layout.pile_with(holders))
        return TURN
