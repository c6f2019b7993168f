from dataclasses import replace
from unittest.mock import patch

import pytest

from nerts_cli.activities.play.pacing import next_auto_pacing
from nerts_cli.engine.moves import TURN, WAIT
from nerts_cli.engine.rules import PRESETS
from nerts_cli.match.auto_level import AUTO
from nerts_cli.match.game import Pacing
from nerts_cli.match.record import REAL
from nerts_cli.store.database import open_store
from nerts_cli.store.games import has_played, load_game
from nerts_cli.store.history import latest_games
from nerts_cli.store.saving import start_game, unfinished_game
from nerts_cli.store.summaries import latest_summaries
from tests.benchmarks.big_store import copy_games
from tests.match.company import MUM, SAM, match_for_two
from tests.store.commands import nerts
from tests.store.histories import living_in
from tests.store.playing import MEDIUM, SHORT, begin, play, stored_game


def test_a_summary_tells_how_the_round_went():
    game = stored_game()
    scores = game.round.scores()
    with open_store() as store:
        (summary,) = latest_summaries(store, 5)
    assert (summary.level, summary.style, summary.pace_ms) == ("medium", "steady", 3000)
    assert (summary.players, summary.live, summary.assisted) == (3, True, False)
    assert list(summary.scores) == scores
    assert summary.margin == summary.card_margin == scores[0] - sum(scores[1:]) / 2
    assert summary.went_out == game.round.out
    assert summary.duration_ms == game.round.record.clock_ms
    assert summary.player_pace_ms == game.round.record.pace_ms(0)


def test_the_card_margin_is_the_same_under_any_scoring():
    for name in ("family", "racing-demon"):
        stored_game(rules=replace(PRESETS[name], nerts_size=3))
    stored_game(rules=replace(SHORT, call="auto"))
    with open_store() as store:
        family, demon, standard = latest_summaries(store, 5)
    assert family.card_margin == demon.card_margin == standard.margin != demon.margin


def test_kinds_of_round_are_kept_apart():
    for seed, live in enumerate([True, False, True, True]):
        stored_game(seed=seed, pacing=replace(MEDIUM, live=live))
    stored_game(players=1)
    stored_game(moves=1)
    with open_store() as store:

        def games(limit, **kind):
            return [summary.game for summary in latest_summaries(store, limit, **kind)]

        assert games(9) == [1, 2, 3, 4, 5]
        assert games(2, live=True, rivals=True) == [3, 4]
        assert games(9, live=False) == [2]
        assert games(9, assisted=True) == games(9, level="hard") == games(0) == []


@pytest.mark.parametrize("players", [1, 3])
def test_the_work_of_starting_does_not_grow_with_the_store(players):
    def steps(store):
        counted = []
        store.read(lambda db: db.set_progress_handler(lambda: counted.append(1), 10), None)
        has_played(store)
        unfinished_game(store)
        load_game(store)
        latest_games(store, 15)
        latest_summaries(store, 15)
        next_auto_pacing(store, True, None)
        next_auto_pacing(store, False, None)
        return len(counted)

    stored_game(max_rounds=1, players=players, pacing=Pacing.solo(AUTO, live=True))
    with open_store() as store:
        store.write(lambda db: [copy_games(db, 1, copy) for copy in range(1, 30)])
        few = steps(store)
        store.write(lambda db: [copy_games(db, 1, copy) for copy in range(30, 600)])
        assert steps(store) < 1.2 * few


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("writable", [True, False])
def test_auto_follows_the_player_and_says_so(nerts_home, writable):
    if not writable:
        nerts_home.write_text("a file")
    with open_store() as store:
        pacing, said = next_auto_pacing(store, True, None)
        assert (pacing, said) == (Pacing.solo(AUTO, live=True), "")
        saved, game = begin(store, rules=PRESETS["standard"], pacing=pacing)
        for pace_ms in (3500, 1750):
            play(saved, game, pace_ms=300)
            pacing, said = next_auto_pacing(store, True, None)
            assert pacing.level.pace_ms == pytest.approx(pace_ms, abs=50)
            assert f"speed up: {pacing.level.pace_ms / 1000} s" in said
            game.deal(pacing)
        game.round.record.assist(0)
        play(saved, game, pace_ms=300)
        assert next_auto_pacing(store, True, None)[0].level.pace_ms == pacing.level.pace_ms
        assert next_auto_pacing(store, False, None) == (Pacing.solo(AUTO, False, AUTO.pace_ms), "")


def test_by_turns_the_players_pace_stays_while_the_rivals_moves():
    with open_store() as store:
        play(*begin(store, rules=PRESETS["standard"], pacing=Pacing.solo(AUTO, False, 500)))
        pacing, _ = next_auto_pacing(store, False, 500)
    assert (pacing.level.pace_ms, pacing.paces_ms[0]) == (3500, 500)


@pytest.mark.parametrize("waits", [0, 3])
def test_a_round_in_which_the_player_never_moved_says_nothing_of_them(waits):
    with open_store() as store:
        saved, game = begin(store, pacing=Pacing.solo(AUTO, live=not waits))
        for _ in range(waits):
            game.round.submit(0, WAIT)
        game.round.advance_to(10**7)
        saved.save(game)
        assert game.round.over and latest_summaries(store, 5) == []


def test_the_latest_is_what_was_played_last_although_the_clock_was_once_ahead():
    with patch("nerts_cli.store.saving.now", lambda: "2099-01-01T00:00:00.000000+00:00"):
        stored_game(seed=1)
    game = stored_game(seed=2)
    with open_store() as store:
        assert load_game(store) == unfinished_game(store).record == game.record
        assert [each.game for each in latest_summaries(store, 5)] == [1, 2]
        assert [each.id for each in latest_games(store, 5)] == [1, 2]


def test_the_player_may_sit_anywhere_and_have_company(tmp_path):
    match = match_for_two(SHORT, max_rounds=1)
    match.submit(SAM, TURN)
    match.assist(MUM)
    match.tick(10**6)
    record, scores = match.game.record, match.game.round.scores()
    with open_store() as store:
        start_game(store, record, SAM).close()
    nerts("export", tmp_path / "all.jsonl")
    with living_in(tmp_path / "laptop"):
        assert nerts("import", tmp_path / "all.jsonl").out.startswith("Added 1 game.")
        with open_store() as store:
            (summary,) = latest_summaries(store, 5)
            assert load_game(store) == record
    assert (summary.scores[0], summary.table, summary.assisted) == (scores[SAM], REAL, False)
