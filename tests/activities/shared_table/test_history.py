"""A hosted game is one game to the player, however its seats changed."""

import csv
import json
from random import Random

import pytest

from nerts_cli.activities.review.last_round import review_last_round
from nerts_cli.activities.shared_table.history import History
from nerts_cli.activities.shared_table.received import FinishedRound
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.seat_view import SeatView
from nerts_cli.room import messages
from nerts_cli.room.records import game_of
from nerts_cli.store.database import Store, open_store
from nerts_cli.store.history import latest_games
from nerts_cli.store.settings import Settings
from nerts_cli.ui.activity import Context
from tests.match.company import move_by
from tests.reviews import idle_out, keep, neglected
from tests.room.rooms import DECK
from tests.store.commands import nerts

RULES = Rules(nerts_size=2, target=1000)
# Who sat in each round, with any handicap. Mum, whose history it is, comes late and misses one.
SEATINGS = ["Alex Sam", "Alex Mum", "Alex Mum", "Alex Mum+1", "Alex Sam", "Alex Sam Mum"]
HER_ROUNDS = [2, 3, 4, 6]


def played_out(seatings=SEATINGS, game_seed=7):
    """Mum's rounds as her terminal hears them, and everybody's totals at the end."""
    random, totals, received = Random(game_seed), {}, []
    for number, seating in enumerate(seatings, start=1):
        seats = []
        for name, _, extra in (each.partition("+") for each in seating.split()):
            state = (int(extra or 0), totals.get(name, 0), random.sample(DECK, len(DECK)))
            seats.append(messages.SentSeat(name, [name], "", 3000, *state))
        record = messages.SentRound(game_seed, random.getrandbits(40), number, len(seatings), seats)
        game, names, dice = Game(game_of(record, RULES)), [each.name for each in seats], Dice(1)
        while not game.round.over:
            for seat in (seat for seat in range(len(seats)) if not game.round.over):
                game.round.submit(seat, move_by("steady", SeatView.of(game, seat), dice))
        totals |= zip(names, game.totals(), strict=True)
        if "Mum" in names:
            people = tuple((name,) for name in names)
            received.append(FinishedRound(game.record, names.index("Mum"), people, "Mum"))
    return received, totals


def context_of(store=None):
    return Context(store or open_store(), Settings(), True, random=Random(0))


def kept(received, store=None):
    history = History(context_of(store))
    *_, saved = map(history.keep, received)
    history.close()
    return saved


def reviewed(*game):
    review = json.loads(nerts("review", *game, "--json").out)
    return review["game"], [each["round"] for each in review["rounds"]]


def test_it_has_one_row_with_the_last_totals_and_the_result():
    received, totals = played_out()
    kept(received)
    (game,) = latest_games(open_store(), 5)
    assert (game.id, game.rounds, game.finished) == (1, len(HER_ROUNDS), True)
    assert game.totals == (totals["Mum"], totals["Alex"], totals["Sam"])
    listed = nerts("history").words
    assert listed.count(f"{totals['Mum']} v {max(game.totals[1:])}") == listed.count(" v ") - 1 == 1
    assert "`nerts review 1`" in listed


def test_its_review_has_every_round_under_the_number_that_the_table_gave_it(quick_reviews):
    saved = kept(played_out()[0])
    assert saved.id == 3 and reviewed() == reviewed(1) == reviewed(3) == (1, HER_ROUNDS)
    last = finish(review_last_round(context_of(), saved))
    assert last.frame().body.heading.startswith("Game 1, round 6")


def test_a_missed_round_keeps_its_number_though_no_seat_or_total_changed(quick_reviews):
    first, second = played_out(["Alex Mum"] * 2)[0]
    second.game.first_round = 3
    kept([first, second])
    assert reviewed() == (1, [1, 3])


def test_a_part_keeps_its_first_round_though_nobody_carried_a_point_into_it(quick_reviews):
    (only,) = played_out(["Alex Mum"])[0]
    only.game.first_round, only.game.carried = 3, ()
    kept([only])
    assert reviewed() == (1, [3])


def test_the_parts_that_release_2_stored_are_joined_and_numbered_on(quick_reviews):
    kept(played_out()[0])
    assert open_store().write(
        lambda db: db.execute("UPDATE games SET seats = json_remove(seats, '$[0].first_round')")
    )
    assert reviewed(2) == (1, [1, 2, 3, 4]) and len(latest_games(open_store(), 5)) == 1


def test_other_games_stay_apart_even_with_the_same_seed_and_each_counts_once_in_a_limit():
    received, _ = played_out()
    kept(received[:2])
    for _ in range(2):
        solo = idle_out(neglected(2))
        solo.record.seed = received[0].game.seed
        keep(solo)
    kept(received[2:])
    kept(played_out(game_seed=8)[0])
    assert [game.id for game in latest_games(open_store(), 9)] == [2, 3, 1, 6]
    assert [game.id for game in latest_games(open_store(), 3)] == [3, 1, 6]


def test_a_spreadsheet_and_the_list_of_backups_have_one_game():
    kept(played_out()[0])
    rows = csv.DictReader(nerts("export", "--csv").out.splitlines())
    assert [(row["game"], int(row["round"])) for row in rows] == [("1", n) for n in HER_ROUNDS]
    assert json.loads(nerts("restore", "--json").out)["backups"][0]["games"] == 1


@pytest.mark.parametrize(
    ("own", "said"),
    [(slice(0), "Added 1 game"), (slice(2), "further play in 1 game"), (slice(1, 2), "in 1 game")],
)
def test_an_import_counts_it_once_and_repeats_no_round(tmp_path, quick_reviews, own, said):
    if received := played_out()[0][own]:
        kept(received)
    kept(played_out()[0], Store(laptop := tmp_path / "laptop" / "nerts.db"))
    assert said in nerts("import", laptop).words
    assert [game.rounds for game in latest_games(open_store(), 5)] == [len(HER_ROUNDS)]
    assert reviewed() == (1, HER_ROUNDS)
