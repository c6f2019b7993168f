"""How quickly each pattern was played in a round, and which were overlooked."""

from dataclasses import replace

import pytest

from nerts_cli.activities.review import json_output, pages
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, rounds_to_review
from nerts_cli.coach.patterns import Pattern, Sighting
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import to_foundation
from nerts_cli.engine.rules import STANDARD
from tests.match.rounds import enter, game_of
from tests.reviews import LIVE, MERGE, neglected, review_of
from tests.tables import cards


def played(position, *timed_lines):
    game = game_of(position, pacing=LIVE)
    for time_ms, line in timed_lines:
        game.round.record.clock_ms = time_ms
        enter(game.round, line)
    return game


def test_a_play_is_timed_from_the_last_card_and_a_chain_only_once():
    position = "rivals: 3; nerts: KD AS +7; waste: AH +9; piles: 6S 5D 4C / QH JC / TC / 8C 7H"
    game = played(position, (2000, "w"), (5500, "14, n1"), (6400, "n"))
    assert review_of(game, 300).sightings == (
        Sighting(Pattern.WASTE_UP, 2000),
        Sighting(Pattern.MERGE, 3500),
        Sighting(Pattern.NERTS_UP, 900),
    )


def test_a_play_put_off_for_one_turn_is_slow_and_not_overlooked():
    game = played(MERGE.replace("AS AC KS", "AS AC 6H"), (2000, "turn"), (5000, "14"))
    assert review_of(game, 300).sightings == (Sighting(Pattern.MERGE, 5000),)


@pytest.mark.parametrize(("stood_ms", "counted"), [(9000, True), (500, False)])
def test_a_race_that_a_rival_won_counts_only_if_it_stood_long(stood_ms, counted):
    game = played("foundations: 6H; nerts: 7H +5; piles: KS / KC / 4S / 4C; [rival]; nerts: 7H +9")
    game.round.record.clock_ms = stood_ms
    game.round.submit(1, to_foundation(*cards("7H")))
    enter(game.round, "wait")
    assert review_of(game, 300).sightings == (Sighting(Pattern.RACE, stood_ms),) * counted


def test_an_overlooked_play_is_counted_once_and_costs_a_part_of_judgement():
    game = neglected(turns=12)
    review = review_of(game)
    assert [(each.pattern, each.seen) for each in review.sightings] == [(Pattern.MERGE, False)]
    assert 0.5 < review.overlooked_loss <= review.loss
    whole = GameReview(1, STANDARD, [ReviewedRound(*rounds_to_review(game.record, 1, 0), review)])
    loss = review.overlooked_loss
    assert dict(pages.parts(whole).rows)["Overlooked"] == f"1 merge cost {loss:.1f} points"
    (told,) = json_output.as_json(whole)["rounds"]
    assert told["overlooked"] == {"loss": round(loss, 4), "plays": ["merge"]}


@pytest.mark.parametrize(
    ("missed", "said"),
    [
        ([], ""),
        (["nerts-up", "nerts-pile"], "2 Nerts plays"),
        (["race", "merge", "merge"], "2 merges and 1 race"),
        (["race", "merge", "merge", "bridge"], "2 merges and 2 other plays"),
    ],
)
def test_the_costliest_kind_is_named(missed, said):
    sightings = tuple(Sighting(Pattern(each), 0, False, 1.0) for each in missed)
    review = replace(review_of(neglected(turns=1), 100), sightings=sightings)
    assert words.overlooked([review]) == said
