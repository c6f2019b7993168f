from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.rules import PRESETS
from nerts_cli.errors import InputError
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.notation.positions import parse_position
from nerts_cli.store.database import Store, open_store
from nerts_cli.store.games import has_played, load_game
from nerts_cli.store.saving import start_game, unfinished_game
from nerts_cli.store.summaries import latest_summaries
from nerts_cli.ui.words.notices import take_warnings
from tests.benchmarks.simulated_player import SimulatedPlayer
from tests.store.playing import MEDIUM, SHORT, begin, play, stored_game


@pytest.fixture
def store():
    with open_store() as store:
        yield store


def take_step(game, step, player, pacing):
    if step == "undo":
        game.round.undo(0)
    elif step == "retry":
        game.retry()
    elif game.round.over:
        if not game.over:
            game.deal(pacing)
    elif step == "finish":
        player.finish(game.round)
    elif step == "think":
        game.round.advance_to(game.round.record.clock_ms + 1700)
    elif step == "hint":
        game.round.record.assist(0)
    else:
        player.act(game.round)


STEPS = st.sampled_from(["move", "move", "move", "think", "undo", "retry", "hint", "finish"])


@pytest.mark.slow
@given(
    preset=st.sampled_from(sorted(PRESETS)),
    players=st.integers(1, 4),
    seed=st.integers(0, 2**62 - 1),
    live=st.booleans(),
    steps=st.lists(
        st.tuples(STEPS, st.sampled_from(["", "save", "stop"])), min_size=5, max_size=20
    ),
)
def test_resuming_equals_never_stopping(preset, players, seed, live, steps):
    rules, pacing = replace(PRESETS[preset], nerts_size=3, target=20), replace(MEDIUM, live=live)
    unbroken = Game(GameRecord(rules, players, seed))
    unbroken.deal(pacing)
    with TemporaryDirectory() as home, Store(Path(home, "nerts.db")) as store:
        saved, game = begin(store, seed, rules, players, pacing=pacing)
        for number, (step, then) in enumerate(steps):
            for each in (unbroken, game):
                take_step(each, step, SimulatedPlayer(seed=number), pacing)
            if then:
                saved.save(game)
                assert load_game(store) == unbroken.record
            if then == "stop" and not game.over:
                saved.close()
                store.close()
                saved = unfinished_game(store)
                game = Game(saved.record)
            assert game.round.view(0, recall=True) == unbroken.round.view(0, recall=True)
            assert game.round.next_due_ms == unbroken.round.next_due_ms
            assert game.score_sheet() == unbroken.score_sheet()
        saved.save(game)
        saved.close()
        tables = [played.latest_table() for played in unbroken.record.rounds]
        assert [list(summary.scores) for summary in latest_summaries(store, 99)] == [
            table.scores() for table in tables if table.over
        ]
        assert take_warnings(store) == []


def test_a_deal_from_a_position_is_kept_whole(store):
    view = parse_position(
        "foundations: 2S\nidle: 4\nturn-by: 1\nnerts: 7H +2\nwaste: 9D ? 3S\n"
        "pile 1: KS QH\npile 2: 8S\npile 3: -\npile 4: 5D\n[rival Zoë]\npace: 1.5\nnerts: 6H +2"
    ).view
    saved = start_game(store, GameRecord(view.rules, 2, seed=5))
    game = Game(saved.record)
    game.deal(MEDIUM, view, own_paces=True)
    saved.save(game)
    deal = load_game(store).rounds[0].deal
    assert deal == game.round.record.deal
    assert (deal.rivals[0].name, deal.rivals[0].pace_ms, deal.turn_by) == ("Zoë", 1500, 1)
    assert deal.me.glimpsed and any(hand.home for hand in deal.hands)


def test_a_save_writes_only_what_is_new(store):
    saved, game = begin(store)
    play(saved, game, moves=6)

    def rows_written():
        before = store.read(lambda db: db.total_changes, None)
        saved.save(game)
        return store.read(lambda db: db.total_changes, None) - before

    assert rows_written() == 0
    game.round.advance_to(game.round.next_due_ms)
    assert rows_written() <= 4


def test_a_game_that_was_never_dealt_leaves_no_trace(store):
    saved = start_game(store, GameRecord(SHORT, 2, seed=1))
    saved.save(Game(saved.record))
    saved.close()
    assert not has_played(store)
    assert unfinished_game(store) is None
    with pytest.raises(InputError, match="nerts play"):
        load_game(store)


def test_a_finished_game_is_not_offered_unless_its_end_is_undone(store, nerts_home):
    saved, game = begin(store, max_rounds=1)
    play(saved, game)
    saved.close()
    assert has_played(store)
    assert unfinished_game(store) is None
    assert not list(nerts_home.glob("locks/game-*"))
    game.round.undo(0)
    saved.save(game)
    assert unfinished_game(store).record == game.record
    assert latest_summaries(store, 5) == []


def test_the_latest_game_is_the_one_played_last(store):
    first, first_game = begin(store, seed=1)
    second, _ = begin(store, seed=2)
    play(first, first_game, moves=1)
    assert load_game(store).seed == 1
    assert load_game(store, second.id).seed == 2


def test_a_game_without_a_move_can_be_passed_over(store):
    stored_game(moves=1, seed=1)
    stored_game(moves=0, seed=2)
    assert unfinished_game(store, moved=True).record.seed == 1
    assert unfinished_game(store).record.seed == 2


@pytest.mark.parametrize("game_id", [0, 2, -1, 10**30])
def test_a_missing_game_is_named(store, game_id):
    stored_game(moves=1)
    with pytest.raises(InputError, match=f"no game {game_id}:"):
        load_game(store, game_id)


def test_a_style_that_this_release_lacks_does_not_stop_a_game(store):
    game = stored_game(moves=3)
    store.write(lambda db: db.execute("UPDATE rounds SET style = 'grandmaster'"))
    assert Game(load_game(store)).round.view(0) == game.round.view(0)
