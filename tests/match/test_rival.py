from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.moves import CALL, TURN, moved_card, to_foundation
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.match.record import PLAYER, RoundRecord
from nerts_cli.match.round import Round
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.match.rounds import PACE_MS, dealt_game, enter, game_of, next_event
from tests.tables import cards


def test_rivals_vary_around_their_pace_and_turn_faster():
    gaps = {True: [], False: []}
    for seed in range(10):
        times = dict.fromkeys(range(4), 0)
        for event in dealt_game(seed).round.advance_to(40_000):
            gaps[bool(moved_card(event.move))].append(event.time_ms - times[event.seat])
            times[event.seat] = event.time_ms
    assert mean(gaps[True]) == pytest.approx(PACE_MS, rel=0.05)
    assert mean(gaps[False]) == pytest.approx(0.6 * PACE_MS, rel=0.05)
    assert min(gaps[True]) < 0.7 * PACE_MS < 1.3 * PACE_MS < max(gaps[True])


@pytest.mark.parametrize(("lead_ms", "noticed"), [(290, False), (300, True)])
def test_a_rival_notices_a_new_foundation_card_late(lead_ms, noticed):
    round = game_of(
        """nerts: AS +5; piles: KS / KH / KC / KD
        [rival]; nerts: 2S +5; stock: 9C 9D 9H +39; piles: KS / KH / KC / KD"""
    ).round
    round.advance_to(round.next_due_ms - lead_ms)
    enter(round, "n")
    assert next_event(round).move == TURN
    assert (next_event(round).move == to_foundation(*cards("2S"))) == noticed


@given(st.integers(0, 10**9), st.sampled_from(sorted(STYLES)), st.randoms(use_true_random=False))
def test_hidden_cards_change_no_rivals_move(seed, style, random):
    round = Round(replace(dealt_game(seed).round.record, style=style))
    player = SimulatedPlayer(pace_ms=PACE_MS)
    for _ in range(random.randrange(15)):
        player.act(round)
    truth = round.record.latest_table().reveal()

    def shuffled(hand):
        hidden = [*hand.nerts[1:], *hand.waste[1:], *hand.stock]
        random.shuffle(hidden)
        nerts, waste = (
            (*pile[:1], *(hidden.pop() for _ in pile[1:])) for pile in (hand.nerts, hand.waste)
        )
        return replace(hand, nerts=nerts, waste=waste, stock=tuple(hidden))

    def first_moves(hands):
        world = Round(RoundRecord(replace(truth, hands=hands), seed, "test", style, live=True))
        # Later moves may rightly follow from cards that these have turned up.
        events = world.advance_to(5000)
        return [next(e for e in events if e.seat == seat) for seat in {e.seat for e in events}]

    ours, others = first_moves(truth.hands), first_moves(tuple(map(shuffled, truth.hands)))
    assert [(e.seat, e.time_ms, e.move) for e in ours] == [
        (e.seat, e.time_ms, e.move) for e in others
    ]


OUT = """nerts: 9S +5; piles: KS / KH / KC / KD
[rival]; nerts: -; stock: +48; piles: KS / KH / KC / KD"""


def test_a_rival_with_no_nerts_cards_calls():
    round = game_of(OUT).round
    assert next_event(round).move == CALL
    assert (round.over, round.out) == (True, 1)


@pytest.mark.parametrize(
    ("totals", "calls"), [([120, 90], False), ([120, 110], True), ([111, 0], True)]
)
def test_a_rival_does_not_call_to_hand_over_the_game(totals, calls):
    round = Round(game_of(OUT).round.record, totals)
    assert round.scores() == [-12, 0]
    assert (next_event(round).move == CALL) == calls
    round.advance_to(10**7)
    assert round.over


def test_a_rival_scores_a_card_in_hand_before_calling():
    round = game_of(OUT[:-2] + "AD", STANDARD).round
    first = next_event(round)
    assert first.scored and first.seat != PLAYER
    assert next_event(round).move == CALL
