"""What a page is sent after a round."""

from functools import partial

import pytest

from nerts_cli.app.room.messages import Ready
from nerts_cli.coach.review import rounds
from nerts_cli.engine.rules import Rules
from tests.app.room.rooms import Evening

pytestmark = pytest.mark.many_playouts


@pytest.fixture
def finished(monkeypatch):
    monkeypatch.setattr(rounds, "review_round", partial(rounds.review_round, playouts=8000))
    evening = Evening(seed=2)
    mum, sam = evening.join("Mum", page=True), evening.join("Sam", page=True)
    evening.deal()
    gran = evening.join("Gran", page=True)
    evening.play_round({evening.host: "steady", mum: "guide", sam: "waste-filler"})
    return evening, mum, sam, gran


def test_each_has_their_own_sheet_and_a_lesson_on_their_own_cards(finished):
    evening, mum, sam, gran = finished
    evening.teach()
    for wire in (mum, sam):
        sheet = wire.state.sheet
        row = dict(zip(sheet.headings, sheet.rows[sheet.own], strict=True))
        assert (row[""], int(row["round"])) == ("You", wire.me.score)
    assert "You" not in str(gran.state.sheet) and "Alex" in str(gran.state.sheet)
    lesson, hand = sam.state.lesson, evening.record.deal.hands[2]
    assert gran.state.lesson is None and lesson != mum.state.lesson
    shown = {lesson.cards.nerts, lesson.cards.waste, *(c for p in lesson.cards.piles for c in p)}
    assert lesson.better[0][:2] in shown or lesson.played[0][:2] in shown
    assert lesson.cards.nerts_size <= len(hand.nerts) and lesson.sentences[0].startswith("You ")


def test_the_next_deal_does_not_wait_for_a_lesson(finished):
    evening, *_ = finished
    assert evening.sheets.jobs
    for wire in evening.wires:
        wire.order(Ready, True)
    evening.wait(3000)
    assert evening.room.phase == "playing" and evening.wires[1].state.lesson is None


def test_the_last_round_of_several_says_who_has_won_the_game():
    evening = Evening(Rules(nerts_size=3), rounds=2)
    mum = evening.join("Mum", page=True)
    for _ in range(2):
        evening.deal()
        evening.play_round({evening.host: "steady", mum: "steady"})
    sheet = mum.state.sheet
    assert "the game" in sheet.outcome.lower()
    assert sheet.rows[sheet.own][-1] == str(mum.me.total + mum.me.score)
