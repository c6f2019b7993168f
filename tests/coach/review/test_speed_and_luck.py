from dataclasses import replace

import pytest

from nerts_cli.coach.review.luck import measure_luck
from nerts_cli.coach.weighing import finish
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.match.dealing import completed_deal, fresh_deal
from tests.match.rounds import enter
from tests.reviews import IN_TURNS, LIVE, MERGE, idle_out, neglected, review_of, scripted
from tests.tables import cards, view_of

pytestmark = pytest.mark.many_playouts


def speed_at(my_pace_ms):
    return review_of(
        scripted(MERGE, "turn", pacing=replace(IN_TURNS, paces_ms={0: my_pace_ms}))
    ).speed


def test_time_costs_what_the_pace_gives_away():
    quick, even, slow = map(speed_at, (1500, 3000, 6000))
    assert quick.cost.loss < -5 and even.cost.loss == 0 and slow.cost.loss > 5
    assert words.pace([slow]) == "6 s a move against 3 s"


def test_reactions_run_from_when_the_chance_opened():
    game = scripted(MERGE, pacing=LIVE)
    record = game.round.record
    for time_ms, line in ((1000, "turn"), (4000, "14"), (6500, "n1")):
        record.clock_ms = time_ms
        enter(game.round, line)
    assert not game.round.submit(0, to_foundation(*cards("TC"))).landed
    speed = review_of(game).speed
    assert (speed.space_ms, speed.nerts_ms, speed.races_lost) == ((4000,), (2500,), 1)
    assert words.reactions([speed], STANDARD) == "2.5 s per Nerts play, 4 s per space, 1 race lost"


def test_a_round_in_turns_has_no_reaction_times():
    speed = review_of(scripted(MERGE, "turn", "14", "n1")).speed
    assert speed.nerts_ms == speed.space_ms == ()


def test_luck_is_the_worth_of_the_true_deal():
    def luck(nerts):
        view = view_of(f"rivals: 3; nerts: {nerts}; piles: 9S / 9C / 9H / 9D")
        return finish(measure_luck(completed_deal(view, 0), 0, 300))

    assert luck("AS 2S 3S 4S 5S AH 2H 3H 4H 5H AD 2D 3D") > 10
    assert luck("KS KC KH KD QS QC QH QD JS JC JH JD TS") < -5


def test_luck_evens_out_alone_and_under_first_out():
    for rules, players, near in ((STANDARD, 1, 12), (PRESETS["family"], 4, 0.1)):
        lucks = [finish(measure_luck(fresh_deal(rules, players, n), 0, 100)) for n in range(60)]
        assert min(lucks) < 0 < max(lucks)
        assert abs(sum(lucks) / len(lucks)) < near


def test_a_quick_review_finds_the_same_luck_as_a_long_one():
    game = idle_out(neglected())
    assert review_of(game, playouts=100).luck == review_of(game, playouts=1200).luck is not None
