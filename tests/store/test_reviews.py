import json
from datetime import UTC, datetime, timedelta

import pytest

from nerts_cli.activities.review.rounds import reviewed, rounds_to_review
from nerts_cli.activities.stats.loading import load_stats
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import STANDARD
from nerts_cli.store.database import open_store
from nerts_cli.store.games import load_game
from nerts_cli.store.progress import save_attempt
from nerts_cli.store.reviews.games import latest_games_played, stored_review
from nerts_cli.store.reviews.mistakes import load_mistake, waiting_mistakes
from nerts_cli.store.reviews.stats import latest_rounds
from nerts_cli.store.saving import start_game
from nerts_cli.training.attempts import Attempt, Grade, Outcome
from nerts_cli.training.stats import RoundKind
from tests.match.rounds import enter
from tests.reviews import IN_TURNS, LIVE, MERGE, idle_out, keep, neglected, scripted
from tests.store.commands import nerts
from tests.store.playing import run_sql

pytestmark = pytest.mark.usefixtures("quick_reviews")


def last_subject(store, game_id=1):
    return rounds_to_review(load_game(store, game_id), game_id, 0)[-1]


def test_a_review_comes_back_as_it_was_made_and_is_exported():
    keep(neglected())
    with open_store() as store:
        assert stored_review(store, last_subject(store)) is None
        review = finish(reviewed(store, last_subject(store)))
    with open_store() as store:
        assert review.findings and stored_review(store, last_subject(store)) == review
    rows = [json.loads(line) for line in nerts("export").out.splitlines()[1:]]
    (finding,) = (each["row"] for each in rows if each["table"] == "findings")
    assert finding["better"] == {"moves": ["6S>4", "KD>1"], "left_alone": []}
    assert finding["played"] == {"moves": ["turn"], "left_alone": ["6S"]}


def test_a_round_that_has_changed_is_reviewed_afresh():
    game = idle_out(neglected())
    with open_store() as store:
        saved = start_game(store, game.record)
        finish(reviewed(store, last_subject(store)))
        assert latest_rounds(store, 9)[0].reviews

        game.round.undo(0)
        saved.save(game)
        assert stored_review(store, last_subject(store)) is None
        assert finish(reviewed(store, last_subject(store))).luck is None

        enter(game.round, "wait")
        saved.save(idle_out(game))
        assert stored_review(store, last_subject(store)) is None
        assert not latest_rounds(store, 9)[0].reviews
        saved.close()


def test_a_review_overtaken_by_play_is_not_kept():
    game = neglected()
    with open_store() as store:
        saved = start_game(store, game.record)
        old = last_subject(store)
        saved.save(idle_out(game))
        assert finish(reviewed(store, old)).findings
        assert not latest_rounds(store, 9)[0].reviews
        saved.close()


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE reviews SET themes = '[1]'",
        "UPDATE reviews SET speed = 'null'",
        "UPDATE findings SET theme = 'of-a-later-release'",
        "UPDATE findings SET event = 9999",
        """UPDATE findings SET better = '{"moves": ["KD>F"], "left_alone": []}'""",
    ],
)
def test_a_stored_review_that_makes_no_sense_is_redone_and_costs_no_game(nerts_home, spoil):
    keep(idle_out(neglected()))
    first = nerts("review", "--json")
    run_sql(nerts_home, spoil)
    assert nerts("stats").code == 0
    assert nerts("review", "--json") == first
    assert not list(nerts_home.glob("damaged-*"))


@pytest.mark.parametrize("still_found", [True, False])
def test_a_mistake_that_was_served_outlives_a_new_method(nerts_home, still_found):
    keep(idle_out(neglected()))
    first, now = nerts("review", "--json"), datetime.now(UTC)
    run_sql(nerts_home, "UPDATE reviews SET digest = 'of an earlier method'")
    event = "event" if still_found else "event + 1"
    run_sql(nerts_home, f"UPDATE findings SET puzzle = 'mine-00000000', event = {event}")
    with open_store() as store:
        missed = Outcome(Grade.MISSED, True)
        save_attempt(store, Attempt(load_mistake(store, "mine-00000000"), "mistakes", now, missed))
    for _ in range(2):
        assert nerts("review", "--json").out == first.out
    with open_store() as store:
        assert load_mistake(store, "mine-00000000")
        waiting = waiting_mistakes(store, now + timedelta(days=1))
    assert waiting[0] == "mine-00000000" and len(waiting) == (1 if still_found else 2)


def test_a_retry_shares_its_number_and_totals_with_the_first_try():
    game = idle_out(neglected())
    game.retry()
    scores = tuple(idle_out(game).totals())
    game.deal(IN_TURNS)
    assert len(rounds_to_review(game.record, 1, 0)) == 2  # the new deal has no move yet
    enter(game.round, "turn")
    found = [(each.row, each.number, each.totals) for each in rounds_to_review(game.record, 1, 0)]
    assert found == [(1, 1, (0,) * 4), (2, 1, (0,) * 4), (3, 2, scores)]


def test_a_game_that_was_only_dealt_is_not_the_last_game():
    keep(neglected())
    keep(scripted(MERGE))
    with open_store() as store:
        assert latest_games_played(store) == [1]


def test_kinds_of_round_are_kept_apart_and_the_window_is_bounded():
    for pacing, assisted in [(LIVE, False)] * 3 + [(IN_TURNS, False), (LIVE, True)]:
        game = neglected(pacing=pacing)
        if assisted:
            game.round.record.assist(0)
        keep(idle_out(game))
    with open_store() as store:
        games = {r.kind: [p.summary.game for p in r.played] for r in latest_rounds(store, 2)}
        assert games == {RoundKind.LIVE: [2, 3], RoundKind.TURNS: [4], RoundKind.ASSISTED: [5]}
        assert (
            load_stats(store, datetime.now(UTC), STANDARD).practise_next().command
            == "nerts review 5"
        )
