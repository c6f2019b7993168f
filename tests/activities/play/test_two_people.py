"""Two people play one match to the end of a round, and each has a sheet and a review."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from nerts_cli.coach.review.luck import measure_luck
from nerts_cli.coach.review.rounds import LUCK_PLAYOUTS, review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.match.game import Game
from nerts_cli.match.match import Match
from nerts_cli.match.summary import summarise
from nerts_cli.ui.frame import read_page
from nerts_cli.ui.words.score_sheet import score_sheet
from tests.match.company import MUM, SAM, TOGETHER, match_for_two, move_by

STEP_MS = 1000
NAMES = {MUM: "Mum", SAM: "Sam"}
# Mum plays well. Sam is slower, and never merges two piles.
HABITS = {MUM: "sharp", SAM: "no-merge"}
RULES = {"rotate": STANDARD, "shuffle": Rules(stuck="shuffle")}
JAMS = 446  # the seed of one of the few rounds in which all four are stuck at once


def assert_only_face_up_cards(view, truth, seat):
    for hand, real in zip(view.hands, truth.hands[seat:] + truth.hands[:seat], strict=True):
        assert (hand.nerts_top, hand.waste_top) == (real.nerts_top, real.waste_top)
        assert hand.piles == real.piles and len(hand.cards) == len(real.cards)
        assert not any(hand.nerts[1:] + hand.waste[1:] + hand.stock)
    assert not any(hand.glimpsed for hand in view.rivals)


def play_out(rules, seed):
    match = match_for_two(rules, seed)
    round = match.game.round
    while not round.over:
        match.tick(STEP_MS)
        for seat, habit in HABITS.items():
            if round.record.clock_ms % TOGETHER.paces_ms[seat] == 0 and not round.over:
                seen = match.seen_by(seat)
                assert_only_face_up_cards(seen.view, round.record.latest_table().reveal(), seat)
                match.submit(seat, move_by(habit, seen))
    return match


@pytest.fixture(params=RULES)
def finished(request):
    match = play_out(RULES[request.param], JAMS)
    assert any(event.remedied for event in match.game.round.record.events)
    return match


def test_the_record_replays_to_the_same_table(finished):
    match = finished
    resumed = Match(Game(match.game.record), live=True)
    for seat in NAMES:
        assert resumed.seen_by(seat, recall=True) == match.seen_by(seat, recall=True)


def test_each_gets_a_sheet_and_a_summary_of_their_own(finished):
    match = finished
    round = match.game.round
    scores = round.scores()
    assert scores[MUM] != scores[SAM]
    for seat, other in ((MUM, SAM), (SAM, MUM)):
        said = " ".join(read_page(score_sheet(match.seen_by(seat)))).replace("minus ", "-")
        assert f"You scored {scores[seat]}:" in said and NAMES[seat] not in said
        assert f"{NAMES[other]} scored {scores[other]}:" in said
        assert ("A real table" in said) == (seat == SAM)
        assert ("You went out" in said) == (round.out == seat)
        summary = summarise(round.record, seat, 1, 1, datetime.now(UTC))
        assert summary.scores[0] == scores[seat] and (summary.went_out == 0) == (round.out == seat)
        assert summary.margin == pytest.approx(scores[seat] - (sum(scores) - scores[seat]) / 3)


@pytest.mark.many_playouts
def test_each_gets_a_review_of_their_own_moves(finished):
    record = finished.game.round.record
    reviews = {seat: finish(review_round(record, seat, playouts=12_000)) for seat in NAMES}
    for seat, review in reviews.items():
        assert review.judgement.decisions > 10
        assert review.speed.pace_ms == record.pace_ms(seat)
        for finding in review.findings:
            event = record.events[finding.event]
            assert (event.seat, event.move) == (seat, finding.played.moves[0])
            then = replace(record, events=record.events[: finding.event]).latest_table()
            assert_only_face_up_cards(finding.view, then.reveal(), seat)
    mum, sam = reviews[MUM], reviews[SAM]
    assert any(each.better.makes_space_for_nerts for each in sam.findings)
    assert sam.loss > mum.loss + 2 and sam.speed.cost.loss > 0 > mum.speed.cost.loss
    lucks = [finish(measure_luck(record.deal, seat, LUCK_PLAYOUTS)) for seat in record.seats]
    assert [mum.luck, sam.luck] == [lucks[MUM], lucks[SAM]]
    assert sum(lucks) == pytest.approx(0, abs=1e-6) and mum.luck != sam.luck
