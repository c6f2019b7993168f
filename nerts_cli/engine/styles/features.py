"""What the `sharp` style looks at: each feature of a move, times its weight.

Keep every term a weight times a number from 0 to 63. The fitting script relies on that.
A Nerts or waste card that has just moved leaves none showing.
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
from nerts_cli.engine.styles.outlook import Outlook
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.styles.weights import Weights

_UP_TO_FOURS: Final = 0xF_FFF0
_FROM_TENS: Final = 0xFF_FF00_0000_0000


def _any(cards: Cards) -> i64:
    return i64(cards != 0)


def _to_come(layout: Layout) -> Cards:
    """The player's cards that are still out of sight."""
    return DECK & ~layout.built & ~layout.home & ~layout.nerts


def _waiting(layout: Layout, wanted: Cards) -> Card:
    """The Nerts card, if it has no place."""
    return layout.nerts & ~(wanted | builds_on(layout.tops)) & _any(layout.spaces) - 1


def building_value(w: Weights, layout: Layout, wanted: Cards) -> i64:
    """How near the work piles are to taking the Nerts card, or to merging."""
    tops, bases, nerts, waste = layout.tops, layout.bases, layout.nerts, layout.waste
    lone, to_come, waiting = tops & bases, _to_come(layout), _waiting(layout, wanted)
    fitting = builds_on(tops)
    takers = fitting & to_come  # cards still to come that will have a place
    next_takers = builds_on(takers) & to_come
    clearable = _any(bases & fitting | lone & wanted)
    has_place, blind = _any(nerts ^ waiting), 1 - _any(nerts)
    last = i64(layout.nerts_left == 1)

    value = w.space * layout.spaces
    value += w.nerts_has_place * has_place
    value += w.last_nerts_has_place * has_place * last
    value += w.nerts_fits * _any(nerts & fitting)
    value += w.nerts_gets_space * _any(waiting) * clearable
    value += w.nerts_takes_pile * _any(builds_on(nerts) & bases) * has_place
    value += w.nerts_bridges * count(holders_of(waiting) & takers)
    value += w.last_nerts_bridges * count(holders_of(waiting | bases) & takers) * last
    value += w.nerts_long_bridge * count(holders_of(waiting) & next_takers)
    value += w.blind_takers * count(takers) * blind
    value += w.blind_space * (_any(layout.spaces) | clearable) * blind

    value += w.merges * count(bases & fitting)
    value += w.merge_bridges * count(holders_of(bases) & takers)
    value += w.merge_long_bridges * count(holders_of(bases) & next_takers)
    value += w.piles_near_merge * count(bases & builds_on(takers))
    value += w.lone_near_merge * count(lone & builds_on(takers))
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

    value += w.waste_fits * _any(waste & fitting)
    value += w.waste_bridges_nerts * _any(waste & fitting & holders_of(waiting))
    value += w.waste_nears_merge * _any(waste & fitting & holders_of(holders_of(bases | nerts)))
    return value + w.waste_bridges_pile * _any(waste & fitting & holders_of(bases))


def scoring_value(w: Weights, layout: Layout, wanted: Cards, rivals: Outlook) -> i64:
    """How near the player's cards are to the foundations, and how near the rivals' are."""
    tops, nerts, waste = layout.tops, layout.nerts, layout.waste
    lone, buried, waiting = tops & layout.bases, layout.built & ~tops, _waiting(layout, wanted)
    bases, to_come = layout.bases & buried, _to_come(layout)
    going = rivals.going_up(wanted)
    imminent = next_in_suit(going) & ~wanted
    alive = ~(rivals.played_by_all & layout.home)  # somebody still holds it
    soon = next_in_suit(wanted & alive) & ~wanted
    later = next_in_suit(soon & alive) & ~wanted & ~soon
    distant = next_in_suit(later | next_in_suit(later)) & ~(wanted | soon | later)
    likely = next_in_suit(wanted & ~rivals.played_by_any & ~ACES) & ~wanted
    own_next = next_in_suit(layout.exposed() & wanted) & ~wanted

    value = w.nerts_wanted * _any(nerts & wanted)
    value += w.nerts_contested * _any(nerts & going)
    value += w.nerts_imminent * _any(nerts & imminent)
    value += w.nerts_soon * _any(waiting & soon)
    value += w.nerts_later * _any(waiting & later)
    value += w.nerts_distant * _any(waiting & distant)
    value += w.nerts_follows_own * _any(nerts & own_next)
    value += w.nerts_follows_stock * _any(previous_in_suit(waiting) & wanted & to_come)

    value += w.tops_wanted * count(tops & wanted)
    value += w.tops_contested * count(tops & going)
    value += w.tops_imminent * count(tops & imminent)
    value += w.tops_follow_own * count(tops & own_next)
    value += w.tops_soon * count(tops & soon)
    value += w.tops_later * count(tops & later)
    value += w.tops_distant * count(tops & distant)
    value += w.lone_wanted * count(lone & wanted)
    value += w.lone_contested * count(lone & going)
    value += w.lone_imminent * count(lone & imminent)
    value += w.lone_follow_own * count(lone & own_next)
    value += w.lone_likely * count(lone & likely)
    value += w.lone_soon * count(lone & soon)
    value += w.lone_later * count(lone & later)
    value += w.lone_distant * count(lone & distant)
    value += w.buried_wanted * count(buried & wanted)
    value += w.buried_soon * count(buried & soon)
    value += w.buried_later * count(buried & later)
    value += w.bases_wanted * count(bases & wanted)
    value += w.bases_soon * count(bases & (soon | later))
    value += w.next_to_score * _any(holders_of(tops & wanted) & buried & wanted)
    value += w.pair_soon * _any(holders_of(tops & (wanted | soon)) & bases & (wanted | soon))
    value += w.to_come_wanted * count(to_come & wanted)
    value += w.to_come_soon * count(to_come & soon)
    value += w.waste_wanted * _any(waste & wanted)
    value += w.waste_contested * _any(waste & going)
    value += w.waste_imminent * _any(waste & imminent)
    value += w.waste_follows_own * _any(waste & own_next)

    value += w.they_score * count(going)
    value += w.they_score_nerts * count(going & rivals.nerts)
    value += w.they_score_last_nerts * count(going & rivals.last_nerts)
    value += w.they_score_lone * count(going & rivals.lone)
    value += w.they_score_waste * count(going & rivals.waste)
    value += w.they_have_it_buried * count(wanted & rivals.built & ~going)
    value += w.they_all_hold_it * count(wanted & ~rivals.played_by_any)
    value += w.they_have_none * count(wanted & rivals.played_by_all)
    value += w.their_nerts_soon * count(soon & rivals.nerts & ~going)
    value += w.their_nerts_later * count(later & rivals.nerts & ~going)
    return value + w.their_lone_soon * count(soon & rivals.lone & ~going)


def move_value(w: Weights, sight: Sight, card: Card, scores: bool, wanted_after: Cards) -> i64:
    """What a card move is worth for its kind and timing, apart from the table that it leaves."""
    layout, rivals = sight.layout, sight.outlook
    ending = max(0, 6 - min(rivals.fewest_left, layout.nerts_left))
    behind = min(8, max(0, layout.nerts_left - rivals.fewest_left))
    from_nerts, from_waste = _any(card & layout.nerts), _any(card & layout.waste)
    from_pile = 1 - from_nerts - from_waste
    blocked = _any(_waiting(layout, sight.foundations.wanted))

    value = w.nerts_when_ending * from_nerts * ending
    value += w.nerts_when_behind * from_nerts * behind
    value += w.last_nerts * from_nerts * i64(layout.nerts_left == 1)
    value += w.waste_when_idle * from_waste * min(layout.idle, 15)
    value += w.waste_when_blocked * from_waste * blocked
    value += w.waste_when_few * from_waste * (layout.talon_size >> 2)
    if not scores:
        value += w.build_nerts * from_nerts + w.build_waste * from_waste + w.build_pile * from_pile
        value += w.build_when_stalled * i64(layout.stalled(1))
        value += w.build_when_behind * from_waste * behind
        return value + w.build_when_ending * from_waste * ending

    contested = card & ~sight.foundations.wanted_twice()
    opened = wanted_after & ~sight.foundations.wanted
    heads_up = i64(len(sight.rivals) == 1)
    value += w.score_nerts * from_nerts + w.score_waste * from_waste + w.score_pile * from_pile
    value += w.score_when_ending * ending
    value += w.score_when_behind * behind
    value += w.score_ace * _any(card & ACES)
    value += w.score_low * _any(card & _UP_TO_FOURS)
    value += w.score_high * _any(card & _FROM_TENS)
    value += w.score_only_place * _any(contested)
    value += w.score_only_place_from_waste * _any(contested) * from_waste
    value += w.blocks * _any(contested & rivals.exposed)
    value += w.blocks_nerts * _any(contested & rivals.nerts)
    value += w.blocks_for_nerts * _any(contested & rivals.exposed) * from_nerts
    value += w.opens * _any(opened)
    value += w.opens_second * _any(next_in_suit(card) & ~opened & rivals.exposed)
    value += w.opens_heads_up * _any(opened & rivals.exposed) * heads_up
    return value + w.opens_nerts_heads_up * _any(opened & rivals.nerts) * heads_up
