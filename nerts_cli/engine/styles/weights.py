"""The worth of each feature in `features`, in thousandths of a point.

The numbers are written by `python -m benchmarks.fit_sharp`. Features overlap, so one weight says
little by itself.
"""

from typing import final

from mypy_extensions import i64


@final
class Weights:
    space: i64 = 967
    nerts_has_place: i64 = 1210
    nerts_scores: i64 = 1094
    nerts_fits: i64 = 128
    nerts_gets_space: i64 = 689
    nerts_takes_pile: i64 = 173
    nerts_bridges: i64 = 208
    nerts_long_bridge: i64 = 7
    nerts_scores_soon: i64 = 197
    nerts_scores_later: i64 = -24
    nerts_follows_own: i64 = 485
    blind_takers: i64 = -34
    blind_space: i64 = -2
    merges: i64 = 261
    merge_bridges: i64 = 222
    piles_near_merge: i64 = 5
    piles_far_from_merge: i64 = 117
    open_bases: i64 = 10
    takers: i64 = 0
    next_takers: i64 = -6
    built: i64 = 529
    lone: i64 = 212
    pairs: i64 = 25
    lone_low: i64 = 131
    lone_high: i64 = -225
    low_bases: i64 = -139
    high_bases: i64 = 250
    king_bases: i64 = 72
    ace_tops: i64 = 65
    tops_wanted: i64 = 412
    tops_soon: i64 = 80
    tops_later: i64 = -167
    lone_wanted: i64 = 123
    lone_soon: i64 = 141
    lone_later: i64 = 192
    buried_wanted: i64 = -144
    buried_soon: i64 = -371
    buried_later: i64 = -318
    bases_wanted: i64 = 46
    bases_soon: i64 = 27
    next_to_score: i64 = -68
    to_come_wanted: i64 = 304
    to_come_soon: i64 = 16
    waste_scores: i64 = 47
    waste_fits: i64 = 124
    waste_bridges_nerts: i64 = -467
    waste_bridges_pile: i64 = -430
    nerts_when_ending: i64 = 45
    nerts_when_behind: i64 = -5
    last_nerts: i64 = -16
    waste_when_idle: i64 = 7
    waste_with_space: i64 = -248
    build_nerts: i64 = 2209
    build_waste: i64 = -294
    build_pile: i64 = 58
    build_when_stalled: i64 = 302
    build_when_behind: i64 = -19
    build_when_ending: i64 = -6
    score_nerts: i64 = 4018
    score_waste: i64 = 1200
    score_pile: i64 = 1402
    score_when_ending: i64 = 11
    score_ace: i64 = -277
    score_low: i64 = -122
    score_high: i64 = -135
    score_only_place: i64 = -117
    score_only_place_from_waste: i64 = 222
    blocks_nerts: i64 = 2045
    blocks_last_nerts: i64 = -343
    blocks_shown: i64 = 1166
    blocks_lone: i64 = 579
    opens: i64 = -336
    opens_nerts: i64 = -291
    opens_nerts_heads_up: i64 = -2587
    opens_last_nerts: i64 = -80
    opens_shown: i64 = -277
    opens_lone: i64 = -278
    opens_for_both: i64 = -275
    nears_their_nerts: i64 = -245
