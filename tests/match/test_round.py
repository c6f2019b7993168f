from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.moves import STUCK, TURN, WAIT, to_foundation
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.record import HumanSeat
from nerts_cli.match.round import Round
from nerts_cli.match.seat_view import RACE_WINDOW_MS, beaten_to
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.match.rounds import BY_TURNS, PACE_MS, dealt_game, enter, game_of, next_event
from tests.tables import cards

SEEDS = st.integers(0, 2**62 - 1)
# Both hold the 2 of spades, and one foundation wants it.
RACE = """foundations: AS; nerts: 2S +5; piles: 9H / 8S / KC / KD
[rival]; nerts: 2S +5; piles: 9H / 9D / KC / KD"""
TWO_OF_SPADES = to_foundation(*cards("2S"))


@pytest.mark.parametrize(
    ("line", "paces"),
    [("n", 1), ("turn", 0.6), ("wait", 0.6), ("stuck", 0.6), ("21, n2", 1.5), ("21, n2, 2", 2)],
)
def test_what_the_players_moves_cost(line, paces):
    round = game_of(RACE, pacing=replace(BY_TURNS, paces_ms={0: 400})).round
    round.spend(0, enter(round, line))
    assert round.record.events[0].time_ms == 0
    assert round.record.clock_ms == paces * 400


def test_by_turns_the_player_goes_at_the_rivals_pace_unless_told():
    round = game_of(RACE, pacing=BY_TURNS).round
    round.spend(0, enter(round, "n"))
    assert round.record.clock_ms == PACE_MS


def test_a_rival_who_loses_a_race_keeps_the_card_and_has_spent_a_whole_move():
    round, unopposed = game_of(RACE).round, game_of(RACE).round
    enter(round, "n")
    lost, won = next_event(round), next_event(unopposed)
    assert (lost.lost_race, won.scored) == (True, True)
    assert (lost.move, lost.time_ms) == (TWO_OF_SPADES, won.time_ms)
    assert round.view(0).rivals[0].nerts_top == cards("2S")[0]


def test_a_player_who_loses_a_race_keeps_the_card_and_learns_to_whom():
    game = game_of(RACE)
    round = game.round
    winning = next_event(round)
    before = round.view(0).me
    assert beaten_to(TWO_OF_SPADES, 0, round.record.events, round.record.clock_ms) == winning
    assert round.submit(0, TWO_OF_SPADES).lost_race
    assert replace(round.view(0).me, pace_ms=before.pace_ms) == before
    round.advance_to(winning.time_ms + RACE_WINDOW_MS + 1)
    assert beaten_to(TWO_OF_SPADES, 0, round.record.events, round.record.clock_ms) is None


@given(SEEDS, st.lists(st.integers(0, 20_000), max_size=20))
def test_how_the_time_is_sliced_changes_nothing(seed, times):
    sliced, whole = dealt_game(seed).round, dealt_game(seed).round
    events = [event for time_ms in [*times, 20_000] for event in sliced.advance_to(time_ms)]
    assert events == whole.advance_to(20_000)
    assert sliced.record == whole.record


def test_the_clock_stops_with_the_round_and_nothing_lands_after():
    round = dealt_game().round
    last = round.advance_to(10**7)[-1]
    assert (round.over, round.record.clock_ms, round.next_due_ms) == (True, last.time_ms, None)
    scores = round.scores()
    assert not round.submit(0, TURN).landed
    assert (round.advance_to(10**8), round.scores()) == ([], scores)


@given(SEEDS, st.integers(0, 12))
def test_undo_takes_the_whole_table_back_and_the_rivals_play_as_they_would_have(seed, moves):
    round, player = dealt_game(seed).round, SimulatedPlayer(pace_ms=PACE_MS)
    for _ in range(moves):
        player.act(round)
    untouched = Round(deepcopy(round.record))
    made = round.submit(0, player.choose(round))
    round.advance_to(round.record.clock_ms + 5000)
    assert round.undo(0) == made
    assert round.record == replace(untouched.record, people={0: HumanSeat(assisted=True)})
    assert round.view(0, recall=True) == untouched.view(0, recall=True)
    assert round.advance_to(30_000) == untouched.advance_to(30_000)


def test_with_nothing_to_undo_nothing_changes():
    round = dealt_game().round
    round.advance_to(5000)
    before = deepcopy(round.record)
    assert round.undo(0) is None
    assert round.record == before


def test_a_replay_never_asks_a_rival_again():
    round = dealt_game().round
    round.advance_to(20_000)
    replayed = Round(replace(round.record, style="careless", seed=99))
    assert replayed.view(0).out_of_game() == round.view(0).out_of_game()


def test_stuck_is_suggested_after_two_passes_and_only_saying_it_brings_the_remedy():
    round = game_of("nerts: 9S +3; stock: +6; piles: KS / KH / KC / KD; idle: 0").round
    for _ in range(3):
        enter(round, "turn")
    assert not round.seems_stuck(0)
    for _ in range(30):
        enter(round, "turn")
    assert (round.seems_stuck(0), round.remedies) == (True, 0)
    enter(round, "stuck")
    assert (round.seems_stuck(0), round.remedies) == (False, 1)


def test_the_players_pace_is_measured_live_and_a_break_hardly_counts():
    def pace_after(gaps_ms):
        round = dealt_game(players=1).round
        for gap_ms in gaps_ms:
            round.advance_to(round.record.clock_ms + gap_ms)
            enter(round, "turn")
        return round.record.pace_ms(0)

    assert pace_after([]) == PACE_MS
    assert pace_after([3000] * 200) == pytest.approx(5000, rel=0.05)
    assert pace_after([3000] * 200 + [10**7]) == pytest.approx(5000, rel=0.05)


def plays_well(round, player):
    player.act(round)


def only_says_stuck(round, _):
    if not round.view(0).me.stuck:
        round.submit(0, STUCK)
    if round.next_due_ms is None and not round.over:
        round.submit(0, TURN)
    round.advance_to(round.record.clock_ms + 20 * PACE_MS)


def idles_until_prompted(round, _):
    round.submit(0, STUCK if round.seems_stuck(0) else WAIT)
    round.advance_to(round.record.clock_ms + 5 * PACE_MS)


@pytest.mark.parametrize("person", [plays_well, only_says_stuck, idles_until_prompted])
@pytest.mark.parametrize("preset", PRESETS)
def test_every_round_ends(preset, person):
    for players in range(1, 9):
        level = replace(list(LEVELS.values())[players % len(LEVELS)], pace_ms=PACE_MS)
        round = dealt_game(players, players, PRESETS[preset], Pacing.solo(level, live=True)).round
        player = SimulatedPlayer(pace_ms=PACE_MS)
        for _ in range(2000):
            if not round.over:
                person(round, player)
        assert round.over, players


@pytest.mark.parametrize("preset", PRESETS)
def test_with_nobody_at_the_keys_a_round_ends_or_says_that_it_waits(preset):
    waited = 0
    for seed, players in enumerate([2, 2, 2, *range(2, 9)]):
        round = dealt_game(seed, players, PRESETS[preset]).round
        assert not round.waits_for(0)
        round.advance_to(400 * PACE_MS)
        if not round.over:
            waited += 1
            assert round.waits_for(0)
            round.submit(0, STUCK)
            assert not round.waits_for(0)
            round.advance_to(4000 * PACE_MS)
        assert round.over
    assert waited


def test_stuck_rivals_do_not_turn_without_end_in_one_very_slow_move():
    pacing = Pacing.solo(replace(LEVELS["medium"], pace_ms=10), live=False, pace_ms=3_600_000)
    text = "nerts: 5S +1; piles: KS / KH / KC / KD; stock: -"
    round = game_of(f"{text}; [rival]; {text}", pacing=pacing).round
    assert len(round.spend(0, [WAIT])) < 2000 and round.waits_for(0)
