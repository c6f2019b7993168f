"""What the drills deal."""

from itertools import islice, pairwise
from random import Random

import pytest

from nerts_cli.coach.patterns import Pattern, plays_in
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.table import Table
from nerts_cli.training.seeing.clips import PatternMix
from nerts_cli.training.seeing.drills import drill_for, spot

FIRST_FOUR = list(Pattern)[:4]


@pytest.mark.parametrize("wanted", [*Pattern, None])
def test_a_table_in_spot_holds_its_pattern_alone_and_a_race_one_other_point(wanted):
    for seed in range(4):
        (beat,) = spot.deal(wanted, PatternMix(list(Pattern), Pattern.RACE), Random(seed))
        plays = plays_in(Table.of(beat.view))
        assert beat.pattern is wanted
        assert beat.answers == (tuple(move for move in plays if plays[move] is wanted) or (TURN,))
        assert len(plays) - len(beat.card_moves) == (wanted is Pattern.RACE)
        assert bool(beat.racers) == (wanted is Pattern.RACE)


@pytest.mark.parametrize(
    ("patterns", "focus"),
    [(FIRST_FOUR, Pattern.WASTE_UP), (FIRST_FOUR, Pattern.PILE_UP)]
    + [(list(Pattern), each) for each in (Pattern.BRIDGE, Pattern.RACE)],
)
def test_a_moving_table_asks_for_every_play_that_opens_and_shows_no_hidden_card(patterns, focus):
    dealt = list(
        islice(drill_for(focus).clips(PatternMix(patterns, focus), Random(1), lambda: 1), 4)
    )
    asked = {beat.pattern for clip in dealt for beat in clip} - {None}
    assert focus in asked and asked <= set(patterns)
    for clip in dealt:
        assert not clip[0].card_moves and not clip[-1].answers
        for beat, then in pairwise(clip):
            table = Table.of(beat.view)
            assert beat.follows or plays_in(table) == dict.fromkeys(beat.card_moves, beat.pattern)
            assert not any(any(h.nerts[1:] + h.waste[1:] + h.stock) for h in beat.view.hands)
            assert all(table.allows(0, move) for move in beat.answers)
            if beat.card_moves:
                table.play(0, beat.answers[0])
                assert table.reveal().me.piles == then.view.me.piles
                assert table.reveal().foundations == then.view.foundations
            elif not beat.answers:
                assert then.view.me == beat.view.me and then.plays[:-1] == beat.plays
