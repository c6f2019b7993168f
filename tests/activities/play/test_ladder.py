import json
import sys

import pytest

from nerts_cli.coach.patterns import Pattern
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.errors import InputError
from nerts_cli.match.game import Game, GameRecord, Pacing
from nerts_cli.match.ladder import RUNGS
from nerts_cli.match.levels import Level
from nerts_cli.store.database import open_store
from nerts_cli.store.ladder import next_rung, rungs_won
from nerts_cli.store.saving import start_game
from nerts_cli.training.seeing.progress import target_ms
from tests.benchmarks.ladder import play
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.players import Player
from tests.reviews import keep
from tests.store.commands import nerts
from tests.store.histories import living_in

LADDER = {"ladder": True}
OFFERED = {"ladder": True, "new": False, "seed": None}


def climber(setup=LADDER, **settings):
    return Player(setup=setup, **{"turns": True} | settings)


def finish(player):
    """Plays the match out: well enough, on these deals, to win the first rung but not the last."""
    while True:
        player.finish_round()
        if player.activity.game.over:
            return player
        player.type("next")


def store_match(number, wins=True, assisted=False):
    rung = RUNGS[number - 1]
    game = play(
        rung, "steady", rung.pace_ms // 3 if wins else rung.pace_ms * 2, True, 1000 + number
    )
    assert (game.winner == 0) == wins
    if assisted:
        game.record.rounds[0].assist(0)
    with open_store() as store:
        start_game(store, game.record).close()


def won():
    with open_store() as store:
        return rungs_won(store)


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.level)
def test_the_welcome_says_who_they_are_and_they_are_who_is_dealt_in(rung):
    if rung.number > 1:
        store_match(rung.number - 1)
    player = climber(deal=False, rules=PRESETS["family"])
    assert f"Rung {rung.number} of 10: {rung.name}." in player.words
    assert all(f"{r.habit}. {r.use}" in player.words for r in rung.rivals)
    assert max(map(len, player.screen.splitlines())) == 80
    player.type("")
    me, *rivals = player.round.view(0).hands
    assert [(h.name, h.style, h.pace_ms, len(h.nerts)) for h in rivals] == [
        (r.name, r.style, rung.pace_of(r), 13 + r.handicap) for r in rung.rivals
    ]
    assert me.pace_ms == rung.turn_pace_ms


def test_any_rung_can_be_tried_and_winning_it_wins_those_below():
    player = climber({"ladder": True, "rung": RUNGS[2]}, deal=False)
    assert "Rung 3 of 10" in player.words and "this rung and those below" in player.words
    player.type("")
    assert "Next is rung 4" in finish(player).words and won() == 3


def test_a_chosen_rung_is_offered_again_and_giving_it_up_brings_the_suggested_one():
    left = climber({"ladder": True, "rung": RUNGS[8]})
    left.type("turn")
    left.activity.close()
    player = climber(OFFERED, deal=False)
    assert "unfinished match. Rung 9" in player.words
    assert player.type("new") and "Rung 1 of 10" in player.words


@pytest.mark.parametrize("rung", [0, 11])
def test_there_are_only_ten_rungs_to_ask_for(rung):
    result = nerts("play", "--ladder", "--rung", rung)
    assert result.code == 2 and "from 1 to 10" in result.err


@pytest.mark.parametrize(("pace_ms", "rungs"), [(12_000, [1]), (3000, [4, 5, 6]), (1300, [8, 9])])
def test_live_results_suggest_a_rung_and_set_the_targets(pace_ms, rungs):
    for seed in range(5):
        game = Game(GameRecord(Rules(), 4, seed, 1))
        game.deal(Pacing.solo(Level("custom", "steady", pace_ms), live=True))
        SimulatedPlayer("steady", pace_ms, seed).finish(game.round)
        keep(game)
    stats = json.loads(nerts("stats", "--json").out)
    assert stats["rung"] in rungs and stats["rungs_won"] == 0
    rung = RUNGS[stats["rung"] - 1]
    assert stats["seeing"]["race"]["target"] == target_ms(Pattern.RACE, rung.pace_ms) / 1000
    assert f"Rung {rung.number} of 10" in climber(deal=False).words


def test_a_win_climbs_and_cannot_be_taken_back():
    player = finish(climber())
    assert "You win rung 1!" in player.words and "Next is rung 2" in player.words
    assert not player.type("u") and not player.type("retry") and won() == 1
    assert player.type("") and "Rung 2 of 10" in player.words


def test_a_loss_leaves_the_player_where_they_were():
    store_match(9)
    player = finish(climber())
    assert "wins the match." in player.words and "You stay on rung 10" in player.words
    assert player.type("") and "Rung 10 of 10" in player.words and won() == 9


@pytest.mark.parametrize("line", ["?", "why", "u", "retry"])
def test_help_is_told_at_once_and_once_only_and_the_win_does_not_climb(line):
    player = climber()
    assert player.type("turn") and "assisted" not in player.words
    assert player.type(line) and "no longer counts" in player.words
    assert player.type("turn") and "no longer counts" not in player.words
    finish(player)
    assert "You win the match, but with help." in player.words and "assisted ·" in player.words
    assert won() == 0


def test_new_gives_a_match_up_for_one_that_counts_and_the_old_is_not_offered_again():
    player = climber()
    assert player.type("?") and player.type("new") and "Rung 1 of 10" in player.words
    assert player.type("") and "assisted" not in player.words
    player.activity.close()
    assert "unfinished" not in climber(OFFERED, deal=False).words


def test_the_ladder_offers_its_own_match_and_a_resumed_one_still_climbs():
    for setup in (LADDER, {"seed": 4}):
        left = climber(setup)
        left.type("turn")
        left.activity.close()
    player = climber(OFFERED, deal=False)
    assert "unfinished match. Rung 1 of 10" in player.words
    assert player.type("") and player.type("")
    assert "You win rung 1!" in finish(player).words


def test_a_match_resumed_without_the_flag_is_still_the_ladders():
    left = climber()
    left.type("turn")
    left.activity.close()
    player = Player(screen=False, setup={"resume": True}, coach="tutor", my_pace=0.1)
    finish(player)
    assert {r.deal.me.pace_ms for r in player.activity.game.record.rounds} == {
        RUNGS[0].turn_pace_ms
    }
    assert won() == 1 and player.type("new") and player.round.record.level == "rung 2"


def test_a_live_round_cannot_be_finished_in_turns_for_the_rung():
    left = climber(turns=False)
    left.type("turn")
    left.activity.close()
    player = climber({"ladder": True, "resume": True}, screen=False)
    assert "a move in turns will count as help" in str(player.activity.notes)
    assert player.type("turn") and "no longer counts" in str(player.activity.notes)


def test_only_a_ladder_match_is_resumed_as_one():
    other = Player(turns=True)
    other.type("turn")
    other.activity.close()
    with pytest.raises(InputError, match="no ladder match to resume"):
        climber({"ladder": True, "resume": True})


def test_deals_that_have_been_seen_do_not_count():
    climber().activity.close()
    player = climber(deal=False)
    assert "had this seed's deals before" in player.words
    player.type("")
    assert "but with help" in finish(player).words and won() == 0


def test_settings_that_would_change_the_rung_are_set_aside_but_not_how_cards_move():
    own = Rules("family", stacks="whole", flip="1", scoring="first-out", nerts_size=1, penalty=0)
    player = climber(rules=own, my_pace=0.1, handicap=-5, against=["Mum=easy"], opponents=1)
    rules, view = player.activity.game.record.rules, player.round.view(0)
    assert rules == Rules("family", stacks="whole", flip="1", target=10)
    assert (len(view.hands), len(view.me.nerts), view.me.pace_ms) == (4, 13, RUNGS[0].turn_pace_ms)
    nudged = climber({"ladder": True, "seed": 8}, coach="nudge")
    assert not any(r.people[0].assisted for r in finish(nudged).activity.game.record.rounds)


@pytest.mark.parametrize(
    "flag",
    [
        "--my-pace=0.1",
        "--level=easy",
        "--against=easy",
        "--handicap=-3",
        "--coach=tutor",
        "--rounds=1",
        "--from=x",
        "--target=1",
        "--nerts-size=1",
        "--opponents=0",
    ],
)
def test_a_flag_that_would_change_the_rung_is_refused_by_name(flag):
    result = nerts("play", "--ladder", flag)
    assert result.code == 2 and f"does not go with {flag.partition('=')[0]}:" in result.err


def test_line_by_line_the_rivals_are_introduced_before_each_match():
    player = finish(climber(screen=False))
    assert not player.type("turn") and "Type new for rung 2" in str(player.activity.notes)
    assert player.type("new")
    assert all(rival.use in str(player.activity.notes) for rival in RUNGS[1].rivals)


def test_the_top_rung_can_be_played_again():
    store_match(10)
    with open_store() as store:
        assert (rungs_won(store), next_rung(store)) == (10, RUNGS[-1])
    player = climber(deal=False)
    assert "to win this rung again" in player.words
    player.type("")
    assert "No rung is higher" in finish(player).words


def test_the_climb_goes_on_where_nothing_can_be_saved(nerts_home):
    nerts_home.write_text("a file, not a folder")
    player = finish(climber())
    assert player.type("") and "Rung 2 of 10" in player.words


def test_the_rung_travels_in_an_export_and_is_named_in_the_history(tmp_path):
    store_match(1)
    store_match(2, assisted=True)
    store_match(2, wins=False)
    assert "standard rung 2 3" in nerts("history").words
    (file := tmp_path / "all.jsonl").write_text(nerts("export").out)
    with living_in(tmp_path / "laptop"):
        assert won() == 0 and nerts("import", file).code == 0 and won() == 1


def test_finding_the_rung_takes_no_more_work_with_many_other_games():
    def steps():
        counted = []
        with open_store() as store:
            store.read(lambda db: db.set_progress_handler(lambda: counted.append(1), 1), None)
            assert rungs_won(store) == 2
        return len(counted)

    store_match(2)
    few = steps()
    for seed in range(20):
        Player(setup={"seed": seed}).activity.close()
    assert steps() <= few + len(RUNGS)


def test_the_pace_that_a_rung_gives_in_turns_is_not_charged():
    store_match(9)
    player = climber()
    player.type("turn")
    player.activity.close()
    assert "Speed cost nothing" in nerts("review").words
    assert json.loads(nerts("review", "--json").out)["work_on"] != "speed"


def test_a_hint_in_another_terminal_is_help(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    player = climber()
    player.type("turn")
    assert "wins no rung" in nerts("hint", "--playouts", 50).words
    player.type("turn")
    assert "no longer counts" in player.words
    assert "You win the match, but with help." in finish(player).words and won() == 0
