from dataclasses import replace

from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.game import Pacing
from nerts_cli.match.levels import LEVELS
from tests.store.commands import nerts
from tests.store.playing import run_sql, stored_game


def test_with_no_games_it_says_where_to_start():
    assert "nerts play" in nerts("history").out


def test_each_game_has_one_line_with_its_result():
    demon = replace(PRESETS["racing-demon"], nerts_size=3)
    won = stored_game(rules=demon, max_rounds=1, pacing=Pacing.solo(LEVELS["beginner"], False, 100))
    lost = stored_game(max_rounds=1, pacing=Pacing.solo(LEVELS["expert"], False, 60_000))
    stored_game(moves=1, players=1)
    rows = [" ".join(line.split()[4:]) for line in nerts("history").out.splitlines()[1:4]]
    scores = [f"{game.totals()[0]} v {max(game.totals()[1:])}" for game in (won, lost)]
    assert rows == [
        f"racing-demon+ beginner 2 1 {scores[0]} won t",
        f"standard+ expert 2 1 {scores[1]} lost t",
        "standard+ - 0 0 - open",
    ]


def test_a_game_without_a_move_is_left_out():
    stored_game(moves=0)
    assert "No games yet" in nerts("history").out
    stored_game(moves=1)
    stored_game(moves=0)
    listed = nerts("history", "--last", 1).out
    assert listed.splitlines()[1].split()[0] == "2" and "--last" not in listed


def test_a_short_list_says_how_to_see_more():
    for _ in range(3):
        stored_game(moves=1)
    result = nerts("history", "--last", 2)
    assert [line.split()[0] for line in result.out.splitlines()[1:3]] == ["2", "3"]
    assert "--last" in result.out
    assert "--last" not in nerts("history", "--last", 3).out


def test_games_that_cannot_be_read_are_not_called_none(nerts_home):
    stored_game(moves=1)
    run_sql(nerts_home, "PRAGMA user_version = 99")
    result = nerts("history")
    assert (result.code, result.out) == (1, "")
    assert "newer release" in result.err
