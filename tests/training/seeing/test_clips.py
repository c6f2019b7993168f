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
        (shot,) = spot.deal(wanted, PatternMix(list(Pattern), Pattern.RACE), Random(seed))
        plays = plays_in(Table.of(shot.view))
        assert shot.pattern is wanted
        assert shot.answers == (tuple(move for move in plays if plays[move] is wanted) or (TURN,))
        assert len(plays) - len(shot.card_moves) == (wanted is Pattern.RACE)
        assert bool(shot.racers) == (wanted is Pattern.RACE)


@pytest.mark.parametrize(
    ("patterns", "focus"),
    [(FIRST_FOUR, Pattern.WASTE_UP), (FIRST_FOUR, Pattern.PILE_UP)]
    + [(list(Pattern), each) for each in (Pattern.BRIDGE, Pattern.RACE)],
)
def test_a_moving_table_asks_for_every_play_that_opens_and_shows_no_hidden_card(patterns, focus):
    dealt = list(
        islice(drill_for(focus).clips(PatternMix(patterns, focus), Random(1), lambda: 1), 4)
    )
    asked = {shot.pattern for clip in dealt for shot in clip} - {None}
    assert focus in asked and asked <= set(patterns)
    for clip in dealt:
        assert not clip[0].card_moves and not clip[-1].answers
        for shot, then in pairwise(clip):
            table = Table.of(shot.view)
            assert shot.follows or plays_in(table) == dict.fromkeys(shot.card_moves, shot.pattern)
            assert not any(any(h.nerts[1:] + h.waste[1:] + h.stock) for h in shot.view.hands)
            assert all(table.allows(0, move) for move in shot.answers)
            if shot.card_moves:
                table.play(0, shot.answers[0])
                assert table.reveal().me.piles == then.view.me.piles
                assert table.reveal().foundations == then.view.foundations
            elif not shot.answers:
                assert then.view.me == shot.view.me and then.plays[:-1] == shot.plays
