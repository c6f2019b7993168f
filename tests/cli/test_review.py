import json
import subprocess
import sys
from dataclasses import replace

import pytest

from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.game import Pacing
from nerts_cli.notation.positions import parse_position
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from tests.match.rounds import dealt_game, enter
from tests.reviews import MERGE, idle_out, keep, neglected, scripted
from tests.store.commands import nerts
from tests.tables import moves_of

pytestmark = pytest.mark.usefixtures("quick_reviews")


def test_json_has_the_promised_keys_and_playable_moves():
    keep(neglected())
    result = nerts("review", "--json")
    answer = json.loads(result.out)
    (played,) = answer["rounds"]
    (finding,) = played["findings"]
    assert (answer["unit"], answer["work_on"], finding["theme"]) == ("points", None, "merge")
    assert played["loss_per_decision"] * played["decisions"] == pytest.approx(
        finding["loss"], abs=0.001
    )
    assert (finding["played"], finding["better"]) == (["turn"], ["14", "n1"])
    assert len(moves_of("14, n1", parse_position(finding["position"]).view)) == 2
    assert "Reviewing" in result.err
    assert nerts("review", "--json", 1) == result._replace(err="")


def test_piped_it_prints_the_moment_and_what_to_work_on():
    keep(idle_out(neglected()))
    result = nerts("review")
    assert max(map(len, result.out.splitlines())) <= 80
    for words in (
        "a missed merge: round 1, 0:00",
        "w waste",
        "The better move: 14, n1",
        "Luck the deal was worth",
        "No habit to work on: that takes the same mistake in 3 rounds.",
    ):
        assert words in result.words
    spoken = nerts("review", "--plain").words
    assert "Pile 4: 8 of clubs, 7 of hearts." in spoken and "w waste" not in spoken


def test_a_habit_that_shows_over_short_games_is_the_one_that_stats_names():
    for game in (1, 2, 3):
        keep(idle_out(neglected()))
        said = nerts("review", game).words
        assert ("No habit to work on" in said) == (game < 3)
    assert "Work on merging piles, as your recent rounds show." in said
    assert "Work on merging piles" in nerts("stats").words
    assert json.loads(nerts("review", "--json").out)["work_on"] == "merge"


def test_a_missing_game_is_an_error_and_an_unplayed_one_is_not():
    assert nerts("review") == (
        2,
        "",
        "nerts: there is no game to review yet: play one with `nerts play`\n",
    )
    keep(scripted(MERGE))
    assert "no move in game 1" in nerts("review", 1).out
    assert json.loads(nerts("review", 1, "--json").out)["rounds"] == []
    for game in (2, 10**30):
        assert nerts("review", game).code == 2 and "`nerts history`" in nerts("review", game).err


@pytest.mark.parametrize(("flag", "summed_up"), [("--plain", True), ("--json", False)])
def test_a_summary_follows_the_round_except_for_a_script(flag, summed_up):
    command = [sys.executable, "-m", "nerts_cli", "play", flag, "--seed", "4", "--rounds", "1"]
    command += ["--level", "medium", "--my-pace", "9"]
    out = subprocess.run(command, input="turn\n" * 80, capture_output=True, text=True).stdout
    assert "went out" in out
    assert ("Lesson: " in out) == summed_up


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_keys_step_and_play_on_from_the_true_table():
    from tests.pseudo_terminal import Terminal

    game = neglected()
    keep(game)
    with Terminal("review") as terminal:
        terminal.wait_for("No habit to work on")
        terminal.enter()
        terminal.wait_for("1 of 1: a missed merge")
        terminal.press("\x1b[C..,")
        terminal.wait_for("move 3 of 30")
        terminal.enter("play")
        terminal.wait_for("assisted")
        terminal.enter("14")
        terminal.wait_for("onto 7♥")
        terminal.enter("quit")
        terminal.wait_for("move 3 of 30")
        terminal.enter("q")
        assert terminal.wait_for_exit() == 0 and terminal.restored and "Saved." in terminal.text
    with open_store() as store:
        (again,) = load_game(store, 2).rounds
        assert load_game(store, 1).rounds[0].events == game.round.record.events
    first = game.round.record.deal
    assert again.people[0].assisted and not again.live
    assert (again.deal.me.nerts, again.deal.me.stock) == (first.me.nerts, first.me.stock[6:])
    assert again.deal.out_of_game().rivals == first.rivals
    assert {rival.style for rival in again.deal.rivals} == {again.style}


@pytest.mark.parametrize(("my_pace_ms", "blamed"), [(AUTO.pace_ms, False), (9000, True)])
def test_the_pace_that_auto_gives_in_turns_is_not_something_to_work_on(my_pace_ms, blamed):
    game = dealt_game(pacing=Pacing.solo(replace(AUTO, pace_ms=2000), False, my_pace_ms))
    enter(game.round, "turn")
    keep(idle_out(game))
    assert (json.loads(nerts("review", "--json").out)["work_on"] == "speed") == blamed
    report = nerts("review").words
    assert ("Speed cost nothing" in report) != blamed and ("9 s a move" in report) == blamed
    assert "handicap" not in report.lower()
    assert nerts("stats", "--detail").words.endswith("`nerts puzzle spot`.") == blamed


@pytest.mark.parametrize(("level", "blamed"), [("auto", False), ("custom", True)])
def test_rivals_whom_auto_has_quickened_do_not_make_speed_the_lesson(level, blamed):
    game = dealt_game(pacing=Pacing.solo(replace(AUTO, name=level, pace_ms=1000), live=True))
    for _ in range(4):
        game.round.advance_to(game.round.record.clock_ms + 4000)
        enter(game.round, "turn")
    keep(idle_out(game))
    assert (json.loads(nerts("review", "--json").out)["work_on"] == "speed") == blamed


def test_without_the_compiled_engine_the_review_says_that_it_is_rough(monkeypatch):
    keep(neglected())
    for compiled in (True, False):
        monkeypatch.setattr("nerts_cli.activities.review.pages.COMPILED", compiled)
        assert ("only large mistakes show" in nerts("review").words) != compiled


def test_a_race_names_the_rival_even_once_the_review_is_stored():
    race = (
        "foundations: 4H; nerts: 9C +8; waste: 5H 2C +5; piles: KS / 7S 6H / 8S 7H / JS TH;"
        " [rival Ada]; nerts: 5H +6; piles: KD / QD / JD / 9D"
    )
    keep(scripted(race, "turn"))
    for _ in range(2):
        (finding,) = json.loads(nerts("review", "--json").out)["rounds"][0]["findings"]
        assert finding["theme"] == "score"
        assert finding["reason"] == (
            "You flipped past 5♥. It can go up before Ada's Nerts card 5♥ takes its place."
        )
