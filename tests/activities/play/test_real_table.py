"""`--table real`: the player does their own seeing, and a misfit costs a beat."""

import copy
import json

import pytest

from nerts_cli.match.record import REAL, SORTED
from nerts_cli.terminal.narration import describe
from tests.players import MERGE, Player
from tests.store.commands import nerts

RACE = "foundations: 6H; nerts: 7H +8; piles: KS / 8S / 2C / 4C; [rival Ada]; nerts: 7H +1"


def test_nothing_is_marked_or_previewed():
    player = Player(MERGE, table=REAL)
    scene = player.activity.frame().body
    assert scene.real and not scene.marked
    assert player.activity.preview("32") == player.activity.preview("n1") == ""
    assert not player.type("marks") and "no marks" in player.words


def test_foundations_are_said_in_the_order_that_they_began():
    player = Player("nerts: AH 2H +8; piles: AS / AD / 9C / 9S", opponents=0, table=REAL)
    assert "Foundations: none yet." in describe(player.activity.frame().body)
    assert player.type("2, n, 1, n")
    said = describe(player.activity.frame().body)
    assert [line for line in said if "Foundation" in line] == [
        "Foundation 1: Ace of diamonds.",
        "Foundation 2: 2 of hearts.",
        "Foundation 3: Ace of spades.",
    ]
    assert not any("take" in line or "open to you" in line for line in said)


@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("line", ["3", "31", "n1", "7h4", "w"])
def test_a_misfit_costs_what_a_turn_does_and_never_says_where_else(line, turns):
    player, waiting = (Player(MERGE, table=REAL, turns=turns) for _ in range(2))
    assert not player.type(line) and "That cost you a beat: 1.8 s." in player.words
    assert "type 32" not in player.words
    fumble, *since = player.round.record.events
    assert fumble.fumbled and not fumble.lost_race
    assert since == waiting.round.advance_to(1800) != []
    assert player.round.record.clock_ms == 1800 and not player.round.record.people[0].assisted


@pytest.mark.parametrize("line", ["hlep", "n5", "9d", "33", "nerts", "w to nerts", "3 to pile"])
def test_a_slip_that_is_no_move_costs_nothing(line):
    player = Player(MERGE, table=REAL, turns=True)
    before = copy.deepcopy(player.round.record)
    assert not player.type(line) and "type 32" not in player.words
    assert player.round.record == before


def test_a_sorted_table_still_helps_for_nothing():
    player = Player(MERGE, turns=True)
    assert not player.type("3") and "For a work pile, type 32." in player.words
    assert player.round.record.clock_ms == 0


def test_a_lost_race_is_no_misfit():
    player = Player(RACE, table=REAL)
    while not player.round.record.events:
        player.idle(100)
    clock_ms = player.round.record.clock_ms
    assert not player.type("n") and "Too late" in player.words
    assert player.round.record.clock_ms == clock_ms


def test_a_chain_pays_for_its_moves_and_for_the_misfit_that_stops_it():
    player = Player(MERGE, table=REAL, turns=True)
    assert not player.type("32, n1, n3") and "Stopped there." in player.words
    assert player.round.record.clock_ms == 3000 + 1800


def test_a_rival_can_go_out_during_the_beat():
    text = "call: auto; nerts: QC +8; piles: KS / 8S / 7H / 2C; [rival Ada]; nerts: AH"
    player = Player(text, table=REAL, turns=True, my_pace=20)
    assert not player.type("n") and "Ada went out" in player.words


def test_misfits_make_the_measured_pace_slower():
    clean, clumsy = Player(MERGE, table=REAL), Player(MERGE, table=REAL)
    clumsy.type("n")
    for player in (clean, clumsy):
        player.idle(3000)
        player.type("32")
    assert clumsy.round.record.pace_ms(0) > clean.round.record.pace_ms(0)


def test_undo_takes_back_the_misfits_since_the_move():
    player = Player(MERGE, table=REAL, turns=True)
    before = player.round.view(0)
    player.type("32, n1")
    assert player.type("u") and player.round.view(0) == before
    assert (player.round.record.events, player.round.record.clock_ms) == ([], 0)


def test_the_advice_to_say_stuck_does_not_give_a_play_away():
    text = "nerts: QC +8; piles: KS / 8S / 5C / AC; stock: 9C 9S 4C"
    for table in (SORTED, REAL):
        player = Player(text, opponents=0, table=table)
        player.type("turn, turn, turn, turn")
        assert ("type stuck" in player.words) is (table == REAL)


@pytest.mark.parametrize(("began", "now"), [(REAL, SORTED), (SORTED, REAL)])
def test_a_game_keeps_its_table_through_resuming_retrying_and_later_rounds(began, now):
    whole, broken = (Player(screen=False, table=began) for _ in range(2))
    for player in (whole, broken):
        assert not player.type("n1, n2, n3")
        player.type("turn")
    broken.activity.close()
    resumed = Player(screen=False, table=now, setup={"resume": True})
    assert f"stays at the {began} table" in resumed.words
    for player in (whole, resumed):
        player.finish_round()
        assert player.type("next") and player.type("retry")
    assert resumed.activity.game.record == whole.activity.game.record
    assert [played.people[0].table for played in resumed.activity.game.record.rounds] == [began] * 3


def test_each_table_has_its_own_auto_pace_which_starts_from_the_others():
    def pace_ms(table, finish=False):
        player = Player(screen=False, level="auto", table=table)
        if finish:
            player.finish_round()
        player.activity.close()
        return player.round.record.deal.rivals[0].pace_ms

    first = pace_ms(SORTED, finish=True)
    second = pace_ms(SORTED)
    assert pace_ms(REAL, finish=True) == second != first
    assert pace_ms(SORTED) == second != pace_ms(REAL)


def test_the_review_names_the_table_and_counts_misfits_as_no_moves(quick_reviews):
    player = Player(f"{MERGE}; [rival Ada]; pace: 30; nerts: AS", table=REAL, turns=True, my_pace=3)
    player.type("turn, n1")
    player.type("n2")
    while not player.round.over:
        player.type("turn")
    moves = sum(event.seat == 0 and event.landed for event in player.round.record.events)
    assert player.type("r") and "at a real table" in player.words
    assert "2 moves did not fit" in player.words
    assert player.type("forward") and f"move 1 of {moves} " in player.words
    player.activity.close()
    (reviewed,) = json.loads(nerts("review", "--json").out)["rounds"]
    assert (reviewed["table"], reviewed["speed"]["races_lost"]) == (REAL, 0)
