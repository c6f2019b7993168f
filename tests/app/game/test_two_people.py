"""Two people play one match to the end of a round, each typing at a screen of their own."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from nerts_cli.app.activity import Context
from nerts_cli.app.frame import read_page
from nerts_cli.app.game.seat import SeatScreen, State
from nerts_cli.coach.review.luck import measure_luck
from nerts_cli.coach.review.rounds import LUCK_PLAYOUTS, review_round
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.match.game import Game
from nerts_cli.match.match import Match
from nerts_cli.match.summary import summarise
from nerts_cli.notation.commands import format_move
from nerts_cli.store.database import open_store
from nerts_cli.store.settings import Settings
from tests.app.contexts import screen
from tests.match.company import MUM, SAM, TOGETHER, match_for_two

STEP_MS = 1000
NAMES = {MUM: "Mum", SAM: "Sam"}
# Mum plays well. Sam is slower, and never merges two piles.
HABITS = {MUM: "sharp", SAM: "no-merge"}
RULES = {"rotate": STANDARD, "shuffle": Rules(stuck="shuffle")}
JAMS = 446  # the seed of one of the few rounds in which all four are stuck at once


def screens_at(match, **settings):
    context = Context(open_store(), Settings(**settings), on_screen=True)
    screens = {seat: SeatScreen(context) for seat in NAMES}
    for seat, each in screens.items():
        each.take_round(match, seat)
        each.tick(0)
    return screens


def let_pass(match, screens, ms):
    match.tick(ms)
    for each in screens.values():
        each.tick(each.now_ms + ms)


def line_for(seen, habit):
    move = STYLES[habit].choose(Sight(Table.of(seen.view), 0, Dice(0)))
    return "stuck" if seen.seems_stuck else format_move(move, seen.view.me)


def assert_only_face_up_cards(view, truth, seat):
    for hand, real in zip(view.hands, truth.hands[seat:] + truth.hands[:seat], strict=True):
        assert (hand.nerts_top, hand.waste_top) == (real.nerts_top, real.waste_top)
        assert hand.piles == real.piles and len(hand.cards) == len(real.cards)
        assert not any(hand.nerts[1:] + hand.waste[1:] + hand.stock)
    assert not any(hand.glimpsed for hand in view.rivals)


def play_out(rules, seed):
    match = match_for_two(rules, seed)
    screens, record = screens_at(match), match.game.round.record
    while not match.game.round.over:
        let_pass(match, screens, STEP_MS)
        for seat, each in screens.items():
            if record.clock_ms % TOGETHER.paces_ms[seat] == 0 and not match.game.round.over:
                assert_only_face_up_cards(
                    each.frame().body.view, record.latest_table().reveal(), seat
                )
                assert each.submit(line_for(each.seen, HABITS[seat]))
    let_pass(match, screens, STEP_MS)
    return match, screens


@pytest.fixture(params=RULES)
def finished(request):
    match, screens = play_out(RULES[request.param], JAMS)
    assert any(event.remedied for event in match.game.round.record.events)
    return match, screens


def test_the_record_replays_to_the_same_table(finished):
    match, _ = finished
    resumed = Match(Game(match.game.record), live=True)
    for seat in NAMES:
        assert resumed.seen_by(seat, recall=True) == match.seen_by(seat, recall=True)


def test_each_gets_a_sheet_and_a_summary_of_their_own(finished):
    match, screens = finished
    round = match.game.round
    scores = round.scores()
    assert scores[MUM] != scores[SAM]
    for seat, other in ((MUM, SAM), (SAM, MUM)):
        assert screens[seat].state is State.SHEET and NAMES[other] in screen(screens[seat])
        said = " ".join(read_page(screens[seat].frame().body)).replace("minus ", "-")
        assert f"You scored {scores[seat]}:" in said and NAMES[seat] not in said
        assert f"{NAMES[other]} scored {scores[other]}:" in said and "Seed" not in said
        assert ("A real table" in said) == (seat == SAM)
        assert ("You went out" in said) == (round.out == seat)
        summary = summarise(round.record, seat, 1, 1, datetime.now(UTC))
        assert summary.scores[0] == scores[seat] and (summary.went_out == 0) == (round.out == seat)
        assert summary.margin == pytest.approx(scores[seat] - (sum(scores) - scores[seat]) / 3)


@pytest.mark.many_playouts
def test_each_gets_a_review_of_their_own_moves(finished):
    record = finished[0].game.round.record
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


@pytest.mark.parametrize("line", ["pause", "u", "retry"])
def test_nobody_can_stop_or_turn_back_the_others_clock(line):
    match = match_for_two()
    screens = screens_at(match)
    assert screens[MUM].submit("turn") and not screens[MUM].submit(line)
    assert "With other people at the table" in screen(screens[MUM])
    assert [event.move for event in match.game.round.record.events] == [TURN]


def test_help_and_a_small_window_stop_no_clock_and_a_hint_marks_only_its_asker():
    match = match_for_two()
    screens = screens_at(match, coach="tutor")
    mum, sam = screens.values()
    assert mum.submit("why") and sam.submit("help")
    mum.suspend()
    let_pass(match, screens, 7000)
    assert mum.wake_ms() and sam.wake_ms() and "0:07" in screen(mum) and "assisted" in screen(mum)
    assert sam.submit("") and "0:07" in screen(sam) and "assisted" not in screen(sam)
