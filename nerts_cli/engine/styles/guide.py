"""The guide: the numbered rules of docs/strategy.md, as a style.

It can depart from one rule, so that the benchmark can measure what that rule is worth.
"""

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
from nerts_cli.engine.styles.ways import left_clear, pointless, spared, worth_waiting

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
HOLDS_BACK: Final = 9  # the card that a rival's Nerts card is waiting for
SENDS_EVERYTHING: Final = 10  # although points do not count
NEVER_SPLITS: Final = 11
NEVER_WAITS: Final = 12
BUILDS_EVERYTHING: Final = 13
NEVER_BUILDS: Final = 14  # not even a bridge
BUILDS_ON_LONE: Final = 15
CALLS_AT_ONCE: Final = 16
PLAYS_ON: Final = 17
MERGES_ANYWAY: Final = 18  # these three cover a lone card whose way up can be seen
BRIDGES_ANYWAY: Final = 19
NERTS_ANYWAY: Final = 20

_SAVING_TURNS: Final = 3


@final
class Guide(Style):
    """Plays by the first rule that gives a move.

    Where a rule leaves a choice, it takes the lowest card.
    """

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
        kept = spared(layout, sight.foundations.wanted, layout.exposed() | sight.outlook.exposed)
        return (
            self._win_race(sight, wanted)
            or self._play_nerts(sight, unheld, kept)
            or self._make_space(sight, unheld, fitting, kept)
            or self._bridge(sight, unheld, fitting, kept)
            or _send_up(layout.exposed() & unheld & ~self._left_down(sight))
            or self._split(layout, unheld, fitting)
            or self._wait(sight)
            or self._build(sight, fitting)
            or TURN
        )

    def _win_race(self, sight: Sight, wanted: Cards) -> Move:
        """Rule 1."""
        if self.departure == IGNORES_RACES:
            return NO_MOVE
        only_place = wanted & ~sight.foundations.wanted_twice()
        contested = sight.layout.exposed() & sight.outlook.exposed & only_place
        return _send_up(contested & sight.layout.nerts or contested)

    def _play_nerts(self, sight: Sight, wanted: Cards, kept: Cards) -> Move:
        """Rule 2."""
        layout = sight.layout
        nerts = layout.nerts & ~sight.left_alone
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
        if move := _onto(sight, nerts, kept & wanted if self.departure == NERTS_ANYWAY else kept):
            return move
        if layout.spaces and (self.departure != SAVES_SPACE or layout.idle >= _SAVING_TURNS):
            return to_pile(nerts, layout.first_space())
        return NO_MOVE

    def _make_space(self, sight: Sight, wanted: Cards, fitting: Cards, kept: Cards) -> Move:
        """Rule 3."""
        layout = sight.layout
        if layout.bases & layout.tops & wanted:
            return _send_up(layout.bases & layout.tops & wanted)
        if self.departure == NEVER_MERGES:
            return NO_MOVE
        if self.departure == MERGES_ANYWAY:
            kept = 0
        return _onto(sight, lowest(layout.bases & fitting & builds_on(layout.tops & ~kept)), kept)

    def _bridge(self, sight: Sight, wanted: Cards, fitting: Cards, kept: Cards) -> Move:
        """Rule 4."""
        layout = sight.layout
        if self.departure == POINT_BEFORE_BRIDGE and layout.exposed() & wanted:
            return NO_MOVE
        if builds_on(layout.waste & fitting) & (layout.nerts | layout.bases):
            return _onto(sight, layout.waste, 0 if self.departure == BRIDGES_ANYWAY else kept)
        return NO_MOVE

    def _left_down(self, sight: Sight) -> Cards:
        """The cards that rule 5 does not send up, where only going out counts."""
        return 0 if self.departure == SENDS_EVERYTHING else pointless(sight)

    def _held_back(self, sight: Sight) -> Cards:
        """The cards to hold back: none, except under the departure `HOLDS_BACK`."""
        layout = sight.layout
        if self.departure != HOLDS_BACK or layout.stalled(1):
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
        return WAIT if self.departure != NEVER_WAITS and worth_waiting(sight) else NO_MOVE

    def _build(self, sight: Sight, fitting: Cards) -> Move:
        """Rule 8."""
        layout = sight.layout
        waste = layout.waste & fitting
        if layout.stalled(1):
            return _onto(sight, waste, 0)
        leads = leads_to(waste) & (layout.nerts | layout.bases) != 0
        if not leads and self.departure != BUILDS_EVERYTHING:
            return NO_MOVE
        kept = left_clear(layout, sight.foundations.wanted)
        return _onto(sight, waste, 0 if self.departure == BUILDS_ON_LONE else kept)

    def _call(self, sight: Sight, wanted: Cards) -> Move:
        """The move once the Nerts pile is empty. With no rival to stop, it plays on."""
        if self.departure == CALLS_AT_ONCE:
            return CALL
        calls = self.departure != PLAYS_ON
        return self._win_race(sight, wanted) or usual_move(sight, True, True, calls)


def _onto(sight: Sight, card: Card, kept: Cards) -> Move:
    """`card` onto a pile whose top is not `kept`: of two, the one that is further from going up."""
    holders = holders_of(card) & sight.layout.tops & ~kept
    near = sight.foundations.wanted
    while holders & (holders - 1) and holders & ~near:
        holders &= ~near
        near |= next_in_suit(near)
    return to_pile(card, sight.layout.pile_with(holders)) if holders else NO_MOVE


def _send_up(cards: Cards) -> Move:
    return to_foundation(lowest(cards)) if cards else NO_MOVE
