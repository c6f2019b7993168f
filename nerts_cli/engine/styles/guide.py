"""The strategy guide as a style. Leaving one rule out shows what that rule is worth."""

from typing import Final, final

from mypy_extensions import i64

from nerts_cli.engine.cards import Cards, builds_on, lowest, previous_in_suit
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, NO_MOVE, TURN, Move, to_foundation, to_pile
from nerts_cli.engine.styles.habits import build, usual_move
from nerts_cli.engine.styles.style import Sight, Style

# Ways to depart from the guide.
NOTHING: Final = 0
IGNORES_RACES: Final = 1
NERTS_LAST: Final = 2
NEVER_MERGES: Final = 3
NEVER_PLAYS_OUT: Final = 4
FILLS_FROM_WASTE: Final = 5
SAVES_SPACE: Final = 6  # waits a few turns for the Nerts card to find another place
BUILDS_EVERYTHING: Final = 7
NEVER_BUILDS: Final = 8
MERGES_AT_ONCE: Final = 9
NEVER_HOLDS_BACK: Final = 10
CALLS_AT_ONCE: Final = 11
PLAYS_ON: Final = 12
SPENDS_SPACE: Final = 13  # puts the Nerts card in a space although it has another place

_SAVING_TURNS: Final = 3


@final
class Guide(Style):
    def __init__(self, departure: i64 = NOTHING) -> None:
        self.departure = departure

    def choose(self, sight: Sight) -> Move:
        layout = sight.layout
        if not layout.nerts_left and self.departure == CALLS_AT_ONCE:
            return CALL
        if not layout.nerts_left or layout.stalled(2):
            return usual_move(sight, True, True, self.departure != PLAYS_ON)
        shown: Cards = 0
        their_nerts: Cards = 0
        for rival in sight.rivals:
            shown |= rival.exposed()
            their_nerts |= rival.nerts
        foundations = sight.foundations
        scoring = layout.exposed() & foundations.wanted & ~sight.left_alone
        fitting = builds_on(layout.tops) & ~sight.left_alone
        if self.departure == NEVER_PLAYS_OUT:
            scoring &= ~layout.bases

        contested = scoring & shown & ~foundations.wanted_twice()
        if contested and self.departure != IGNORES_RACES:
            return to_foundation(contested & layout.nerts or lowest(contested))
        if self.departure == NERTS_LAST and scoring & ~layout.nerts:
            return to_foundation(lowest(scoring & ~layout.nerts))
        if self.departure != NEVER_HOLDS_BACK:
            feeding = previous_in_suit(their_nerts & ~foundations.wanted)
            scoring &= ~feeding | layout.nerts | layout.bases | previous_in_suit(layout.exposed())
        return (
            self._nerts_move(layout, scoring, fitting)
            or self._space_move(layout, scoring, fitting)
            or self._other_move(layout, scoring, fitting, foundations.wanted)
        )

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
        merging = layout.bases & fitting if self.departure != NEVER_MERGES else 0
        if layout.bases & scoring and self.departure != MERGES_AT_ONCE:
            return to_foundation(lowest(layout.bases & scoring))
        if merging:
            return build(layout, lowest(merging))
        return NO_MOVE

    def _other_move(self, layout: Layout, scoring: Cards, fitting: Cards, wanted: Cards) -> Move:
        waste = layout.waste
        moves_next = layout.nerts | layout.bases
        builds = waste & fitting != 0 and self.departure != NEVER_BUILDS
        if builds and builds_on(waste) & moves_next:
            return build(layout, waste)
        if scoring:
            return to_foundation(lowest(scoring))
        if builds and (
            builds_on(builds_on(waste)) & moves_next
            or layout.stalled(1)
            or self.departure == BUILDS_EVERYTHING
        ):
            return build(layout, waste)
        return TURN
