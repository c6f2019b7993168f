"""The ten rules of docs/strategy.md as a style. Departing from one shows what it is worth."""

from typing import Final, final

from mypy_extensions import i64

from nerts_cli.engine.cards import (
    Card,
    Cards,
    builds_on,
    holders_of,
    leads_to,
    lowest,
    next_in_suit,
    previous_in_suit,
)
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.moves import CALL, NO_MOVE, TURN, WAIT, Move, to_foundation, to_pile
from nerts_cli.engine.styles.habits import build, usual_move
from nerts_cli.engine.styles.style import Sight, Style

# The ways to depart from the guide.
NOTHING: Final = 0
IGNORES_RACES: Final = 1
NERTS_LAST: Final = 2
SPENDS_SPACE: Final = 3  # puts the Nerts card in a space although it has another place
FILLS_FROM_WASTE: Final = 4
SAVES_SPACE: Final = 5  # waits a few turns for the Nerts card to find another place
KEEPS_LAST_CARD: Final = 6  # never plays a pile out
NEVER_MERGES: Final = 7
POINT_BEFORE_BRIDGE: Final = 8
NEVER_HOLDS_BACK: Final = 9
ALWAYS_HOLDS_BACK: Final = 10
NEVER_SPLITS: Final = 11
NEVER_WAITS: Final = 12
BUILDS_EVERYTHING: Final = 13
NEVER_BUILDS: Final = 14  # not even a bridge
BURIES: Final = 15
CALLS_AT_ONCE: Final = 16
PLAYS_ON: Final = 17

_SAVING_TURNS: Final = 3
# From this many Nerts cards up, the round has long enough to run for a lone card to leave a space.
EARLY: Final = 10


def nearly_up(wanted: Cards) -> Cards:
    """The cards that have at most two cards to go up before them."""
    return wanted | next_in_suit(wanted | next_in_suit(wanted))


def kept_clear(layout: Layout, wanted: Cards, for_bridge: bool) -> Cards:
    """Rule 9: the lone cards to keep a waste card off. At most three must go up before each."""
    if for_bridge and layout.nerts_left < EARLY:
        return 0
    return layout.bases & layout.tops & (wanted | next_in_suit(nearly_up(wanted)))


@final
class Guide(Style):
    """Where a rule leaves a choice, it takes the lowest card and the first pile."""

    def __init__(self, departure: i64 = NOTHING) -> None:
        self.departure = departure

    def choose(self, sight: Sight) -> Move:
        layout = sight.layout
        sight.outlook.look(sight.rivals)
        wanted = sight.foundations.wanted & ~sight.left_alone
        fitting = builds_on(layout.tops) & ~sight.left_alone
        if self.departure == KEEPS_LAST_CARD:
            wanted &= ~layout.bases
        if self.departure == NEVER_BUILDS:
            fitting &= ~layout.waste
        if not layout.nerts_left:
            return self._call(sight, wanted)
        unheld = wanted & ~self._held_back(sight)
        return (
            self._win_race(sight, wanted)
            or self._play_nerts(layout, layout.nerts & ~sight.left_alone, unheld)
            or self._make_space(layout, unheld, fitting)
            or self._bridge(sight, unheld, fitting)
            or _send_up(layout.exposed() & unheld)
            or self._split(layout, unheld, fitting)
            or self._wait(sight)
            or self._build(layout, sight.foundations.wanted, fitting)
            or TURN
        )

    def _win_race(self, sight: Sight, wanted: Cards) -> Move:
        """Rule 1."""
        if self.departure == IGNORES_RACES:
            return NO_MOVE
        only_place = wanted & ~sight.foundations.wanted_twice()
        contested = sight.layout.exposed() & sight.outlook.exposed & only_place
        return _send_up(contested & sight.layout.nerts or contested)

    def _play_nerts(self, layout: Layout, nerts: Card, wanted: Cards) -> Move:
        """Rules 2 and 9."""
        if not nerts:
            return NO_MOVE
        scoring = layout.exposed() & wanted
        if self.departure == NERTS_LAST and scoring & ~nerts:
            return _send_up(scoring & ~nerts)
        if layout.spaces and self.departure == FILLS_FROM_WASTE and not layout.nerts_spaces:
            return to_pile(layout.waste, layout.first_space()) if layout.waste else TURN
        if layout.spaces and self.departure == SPENDS_SPACE:
            return to_pile(nerts, layout.first_space())
        if scoring & (nerts | previous_in_suit(nerts)):
            return to_foundation(scoring & nerts or previous_in_suit(nerts))
        holders = holders_of(nerts) & layout.tops
        if self.departure != BURIES:
            holders &= ~(layout.bases & wanted)
        if holders:
            return to_pile(nerts, layout.pile_with(holders))
        if layout.spaces and (self.departure != SAVES_SPACE or layout.idle >= _SAVING_TURNS):
            return to_pile(nerts, layout.first_space())
        return NO_MOVE

    def _make_space(self, layout: Layout, wanted: Cards, fitting: Cards) -> Move:
        """Rule 3."""
        if layout.bases & layout.tops & wanted:
            return _send_up(layout.bases & layout.tops & wanted)
        if layout.bases & fitting and self.departure != NEVER_MERGES:
            return build(layout, lowest(layout.bases & fitting))
        return NO_MOVE

    def _bridge(self, sight: Sight, wanted: Cards, fitting: Cards) -> Move:
        """Rules 4 and 9."""
        layout = sight.layout
        if self.departure == POINT_BEFORE_BRIDGE and layout.exposed() & wanted:
            return NO_MOVE
        if builds_on(layout.waste & fitting) & (layout.nerts | layout.bases):
            return self._build_waste(layout, sight.foundations.wanted, True)
        return NO_MOVE

    def _held_back(self, sight: Sight) -> Cards:
        """Rule 5's exception: what a lone rival's Nerts card waits for, if it is only a point."""
        layout = sight.layout
        heads_up = len(sight.rivals) == 1 and self.departure != NEVER_HOLDS_BACK
        if not (heads_up or self.departure == ALWAYS_HOLDS_BACK) or layout.stalled(1):
            return 0
        feeding = previous_in_suit(sight.outlook.nerts & ~sight.foundations.wanted)
        return feeding & ~(layout.nerts | layout.bases | previous_in_suit(layout.exposed()))

    def _split(self, layout: Layout, wanted: Cards, fitting: Cards) -> Move:
        """Rule 6."""
        buried = layout.built & ~layout.tops & wanted if self.departure != NEVER_SPLITS else 0
        while buried:
            card = lowest(buried)
            cover = layout.piles[layout.pile_with(card)] & builds_on(card)
            if cover & fitting & layout.movable():
                return build(layout, cover)
            buried ^= card
        return NO_MOVE

    def _wait(self, sight: Sight) -> Move:
        """Rule 7."""
        layout = sight.layout
        opening = layout.waste & sight.outlook.imminent(sight.foundations.wanted)
        if opening and not layout.stalled(1) and self.departure != NEVER_WAITS:
            return WAIT
        return NO_MOVE

    def _build(self, layout: Layout, wanted: Cards, fitting: Cards) -> Move:
        """Rules 8 and 9."""
        waste = layout.waste & fitting
        if not waste:
            return NO_MOVE
        if layout.stalled(1):
            return build(layout, waste)
        leads = leads_to(waste) & (layout.nerts | layout.bases) != 0
        if leads or self.departure == BUILDS_EVERYTHING:
            return self._build_waste(layout, wanted, False)
        return NO_MOVE

    def _build_waste(self, layout: Layout, wanted: Cards, as_bridge: bool) -> Move:
        holders = holders_of(layout.waste) & layout.tops
        if self.departure != BURIES:
            holders &= ~kept_clear(layout, wanted, as_bridge)
        return to_pile(layout.waste, layout.pile_with(holders)) if holders else NO_MOVE

    def _call(self, sight: Sight, wanted: Cards) -> Move:
        """Rule 10. With no rival to stop, it plays on."""
        if self.departure == CALLS_AT_ONCE:
            return CALL
        calls = self.departure != PLAYS_ON
        return self._win_race(sight, wanted) or usual_move(sight, True, True, calls)


def _send_up(cards: Cards) -> Move:
    return to_foundation(lowest(cards)) if cards else NO_MOVE
