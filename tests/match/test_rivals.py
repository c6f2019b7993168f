from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.moves import CALL, TURN, moved_card, to_foundation
from nerts_cli.engine.rules import STANDARD
from nerts_cli.engine.styles import STYLES
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.match.record import HumanSeat, RoundRecord
from nerts_cli.match.rivals import rivals_of
from nerts_cli.match.round import Round
from nerts_cli.notation.commands.requests import Place
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.saving import start_game
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.match.rounds import LIVE, PACE_MS, dealt_game, enter, game_of, next_event
from tests.tables import cards, view_of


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
        world = Round(
            RoundRecord(replace(truth, hands=hands), seed, "test", style, True, {0: HumanSeat()})
        )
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
    assert first.scored and first.seat != 0
    assert next_event(round).move == CALL


def test_each_seat_keeps_its_own_name_style_and_pace_through_the_store_and_the_rounds():
    view = view_of("nerts: AS +5; piles: KS / KH / KC / KD; rivals: 2")
    hands = (view.me, replace(view.hands[1], name="Zed", style="sharp", pace_ms=500), view.hands[2])
    game = Game(GameRecord(STANDARD, 3, 0))
    game.deal(LIVE, replace(view, hands=hands), own_paces=True)
    me, zed, other = game.round.view(0).hands
    assert (me.name, zed.name, zed.style, zed.pace_ms) == ("you", "Zed", "sharp", 500)
    assert (other.name, other.style, other.pace_ms) == ("Ada", "steady", 3000)

    alike = tuple(replace(hand, style="") for hand in game.round.record.deal.hands)
    steady = Round(replace(game.round.record, deal=replace(view, hands=alike), events=[]))
    assert game.round.advance_to(600_000) != steady.advance_to(600_000)
    with open_store() as store:
        saved = start_game(store, game.record)
        assert load_game(store, saved.id) == game.record
    game.deal(LIVE)
    assert [rival.style for rival in rivals_of(game.round.record).values()] == ["sharp", "steady"]


def test_events_say_where_a_card_came_from_and_when_the_remedy_came():
    round = game_of("nerts: AS +5; waste: 2S; stock: 9H; piles: KS / KH / 3S / KD").round
    enter(round, "n, w, 3, turn, stuck")
    events = round.record.events
    assert [event.source for event in events] == [Place.NERTS, Place.WASTE, 2, None, None]
    assert [event.remedied for event in events] == [False] * 4 + [True]
