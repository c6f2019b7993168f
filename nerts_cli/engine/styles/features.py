"""What the `sharp` style looks at: each feature of a move, times its weight.

Keep every term a weight times a number from 0 to 63. The fitting script relies on that.
"""

from typing import Final

from mypy_extensions import i64

from nerts_cli.engine.cards import (
    ACES,
    DECK,
    KINGS,
    Card,
    Cards,
    builds_on,
    count,
    holders_of,
    next_in_suit,
    previous_in_suit,
)
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.styles.weights import Weights

_UP_TO_FOURS: Final = 0xF_FFF0
_FROM_TENS: Final = 0xFF_FF00_0000_0000
_FEW_LEFT: Final = 3


def _any(cards: Cards) -> i64:
    return i64(cards != 0)


def layout_value(w: Weights, layout: Layout, wanted: Cards) -> i64:
    """How promising a layout is. A Nerts or waste card that has just moved leaves none showing."""
    tops, bases, nerts, waste = layout.tops, layout.bases, layout.nerts, layout.waste
    lone, buried = tops & bases, layout.built & ~tops
    to_come = DECK & ~layout.built & ~layout.home & ~nerts
    fitting = builds_on(tops)
    takers = fitting & to_come  # cards still to come that will have a place
    next_takers = builds_on(takers) & to_come
    soon = next_in_suit(wanted) & ~wanted
    later = next_in_suit(soon | next_in_suit(soon)) & ~wanted & ~soon
    space = _any(layout.spaces)
    clearable = bases & fitting | lone & wanted
    has_place = _any(nerts & (wanted | fitting)) | space & _any(nerts)
    waiting = nerts * (1 - has_place)

    value = w.space * layout.spaces
    value += w.nerts_has_place * has_place
    value += w.nerts_scores * _any(nerts & wanted)
    value += w.nerts_fits * _any(nerts & fitting)
    value += w.nerts_gets_space * _any(waiting) * _any(clearable)
    value += w.nerts_takes_pile * _any(builds_on(nerts) & bases) * has_place
    value += w.nerts_bridges * count(holders_of(waiting) & takers)
    value += w.nerts_long_bridge * _any(holders_of(waiting) & next_takers)
    value += w.nerts_scores_soon * _any(waiting & soon)
    value += w.nerts_scores_later * _any(waiting & later)
    value += w.nerts_follows_own * _any(previous_in_suit(nerts) & (tops | waste) & wanted)
    value += w.blind_takers * count(takers) * (1 - _any(nerts))
    value += w.blind_space * _any(layout.spaces | clearable) * (1 - _any(nerts))

    value += w.merges * count(bases & fitting)
    value += w.merge_bridges * count(holders_of(bases) & takers)
    value += w.piles_near_merge * count(bases & builds_on(takers))
    value += w.piles_far_from_merge * count(bases & builds_on(next_takers))
    value += w.open_bases * count(holders_of(bases) & to_come)
    value += w.takers * count(takers)
    value += w.next_takers * count(next_takers)

    value += w.built * count(layout.built)
    value += w.lone * count(lone)
    value += w.pairs * count(tops & builds_on(bases & ~lone) & ~lone)
    value += w.lone_low * count(lone & _UP_TO_FOURS)
    value += w.lone_high * count(lone & _FROM_TENS)
    value += w.low_bases * count(bases & _UP_TO_FOURS)
    value += w.high_bases * count(bases & _FROM_TENS)
    value += w.king_bases * count(bases & KINGS)
    value += w.ace_tops * count(tops & ACES)

    value += w.tops_wanted * count(tops & wanted)
    value += w.tops_soon * count(tops & soon)
    value += w.tops_later * count(tops & later)
    value += w.lone_wanted * count(lone & wanted)
    value += w.lone_soon * count(lone & soon)
    value += w.lone_later * count(lone & later)
    value += w.buried_wanted * count(buried & wanted)
    value += w.buried_soon * count(buried & soon)
    value += w.buried_later * count(buried & later)
    value += w.bases_wanted * count(bases & buried & wanted)
    value += w.bases_soon * count(bases & buried & soon)
    value += w.next_to_score * _any(holders_of(tops & wanted) & buried & wanted)
    value += w.to_come_wanted * count(to_come & wanted)
    value += w.to_come_soon * count(to_come & soon)

    value += w.waste_scores * _any(waste & wanted)
    value += w.waste_fits * _any(waste & fitting)
    value += w.waste_bridges_nerts * _any(waste & fitting & holders_of(waiting))
    return value + w.waste_bridges_pile * _any(waste & fitting & holders_of(bases))


def move_value(w: Weights, sight: Sight, card: Card, scores: bool, wanted_after: Cards) -> i64:
    """What a move is worth beside the layout it leaves: its kind, its timing, and the rivals."""
    layout = sight.layout
    their_nerts: Cards = 0
    their_last: Cards = 0
    their_lone: Cards = 0
    their_shown: Cards = 0
    fewest = layout.nerts_left + 20
    for rival in sight.rivals:
        their_nerts |= rival.nerts
        their_last |= rival.nerts * i64(rival.nerts_left <= _FEW_LEFT)
        their_lone |= rival.tops & rival.bases
        their_shown |= rival.tops | rival.waste
        fewest = min(fewest, rival.nerts_left)
    ending = max(0, 6 - min(fewest, layout.nerts_left))
    behind = min(8, max(0, layout.nerts_left - fewest))
    from_nerts, from_waste = _any(card & layout.nerts), _any(card & layout.waste)
    from_pile = 1 - from_nerts - from_waste

    value = w.nerts_when_ending * from_nerts * ending
    value += w.nerts_when_behind * from_nerts * behind
    value += w.last_nerts * from_nerts * i64(layout.nerts_left == 1)
    value += w.waste_when_idle * from_waste * min(layout.idle, 15)
    value += w.waste_with_space * from_waste * _any(layout.spaces)
    if not scores:
        value += w.build_nerts * from_nerts + w.build_waste * from_waste + w.build_pile * from_pile
        value += w.build_when_stalled * i64(layout.stalled(1))
        value += w.build_when_behind * from_waste * behind
        return value + w.build_when_ending * from_waste * ending

    contested = card & ~sight.foundations.wanted_twice()
    opened = wanted_after & ~sight.foundations.wanted
    value += w.score_nerts * from_nerts + w.score_waste * from_waste + w.score_pile * from_pile
    value += w.score_when_ending * ending
    value += w.score_ace * _any(card & ACES)
    value += w.score_low * _any(card & _UP_TO_FOURS)
    value += w.score_high * _any(card & _FROM_TENS)
    value += w.score_only_place * _any(contested)
    value += w.score_only_place_from_waste * _any(contested) * from_waste
    value += w.blocks_nerts * _any(contested & their_nerts)
    value += w.blocks_last_nerts * _any(contested & their_last)
    value += w.blocks_shown * _any(contested & their_shown)
    value += w.blocks_lone * _any(contested & their_lone)
    value += w.opens * _any(opened)
    value += w.opens_nerts * _any(opened & their_nerts)
    value += w.opens_nerts_heads_up * _any(opened & their_nerts) * i64(len(sight.rivals) == 1)
    value += w.opens_last_nerts * _any(opened & their_last)
    value += w.opens_shown * _any(opened & their_shown)
    value += w.opens_lone * _any(opened & their_lone)
    value += w.opens_for_both * _any(opened & layout.exposed() & (their_nerts | their_shown))
    return value + w.nears_their_nerts * _any(next_in_suit(opened) & their_nerts)
