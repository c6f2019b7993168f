"""What a phone is told between rounds."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from nerts_cli.coach.review import rounds
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.notation.cards import parse_card, show_card
from nerts_cli.room.messages import Add, Admit, Leave, Pair, Ready, Remove, SetHandicap, Start
from nerts_cli.room.visit import TurnedAway
from nerts_cli.ui.frame import read_page
from tests.room.rooms import Evening, dealt, token_of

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


def own_row(page):
    grid = page.blocks[0]
    return dict(zip(grid.headings, map(str, grid.rows[grid.chosen]), strict=True))


def said(wire):
    return " ".join([*read_page(wire.state.page), *map(str, wire.state.notes)])


def test_each_has_their_own_sheet_and_a_lesson_on_their_own_cards(finished):
    evening, mum, sam, gran = finished
    evening.teach()
    for wire in (mum, sam):
        row = own_row(wire.state.page)
        assert (row[""], int(row["round"])) == ("You", wire.me.score)
    assert [row[0] for row in gran.state.page.blocks[0].rows].count("You") == 0
    lesson = sam.state.lesson
    assert gran.state.lesson is None and lesson != mum.state.lesson and lesson.better
    named = {show_card(parse_card(card)) for side in lesson.sides for card in side.named}
    assert named and named == set(re.findall(r"(?:10|\w)[♠♣♥♦]", " ".join(lesson.sentences)))
    for side in lesson.sides:
        cards = side.cards
        assert {*side.named} <= {cards.nerts, cards.waste, *(c for p in cards.piles for c in p)}


def test_everybody_is_told_how_the_next_deal_differs_and_who_is_waiting(finished):
    evening, mum, sam, gran = finished
    assert "You are in the next deal." in said(gran) and "Gran is in the next deal." in said(mum)
    for order in ((Pair, "Sam", "Gran"), (SetHandicap, "Mum", 3), (Add, "", "steady", 2000, -2)):
        evening.host.order(*order)
    assert "Sam and Gran are a pair" in said(mum) and "You and Sam are a pair" in said(gran)
    assert "The higher of the two totals goes on." in said(sam)
    assert "Ada (a virtual rival) is in the next deal." in said(sam)
    assert "From the next deal, you have 16 Nerts cards and Ada 11." in said(mum)
    for wire in (evening.host, mum):
        wire.order(Ready, True)
    assert "Alex and Mum are waiting for you." in said(sam)
    evening.host.order(Remove, "Mum")
    assert "The host has taken Mum off the table." in said(sam)


def test_a_partner_who_leaves_is_not_dealt_in_and_the_other_is_told_their_total():
    evening = Evening(Rules(nerts_size=2))
    mum, sam = evening.join("Mum", page=True), evening.join("Sam")
    evening.host.order(Pair, "Mum", "Sam")
    evening.deal()
    assert "You and Sam are both" in str(mum.state.notes)
    evening.play_round({evening.host: "steady", sam: "steady"})
    sam.send(Leave)
    assert f"You play alone from the next deal, with a total of {mum.me.score}." in said(mum)
    evening.deal()
    assert mum.me.name == "Mum" and "Sam" not in str(mum.state.notes)
    evening.join("Sam")
    assert [chair.name for chair in mum.state.chairs] == ["Alex", "Mum/Sam"]


def test_a_leader_who_sits_a_round_out_still_leads_the_sheet():
    evening = Evening(Rules(nerts_size=2))
    sam = evening.join("Sam", page=True)
    evening.join("Mum").drop()
    evening.room.saved.points["mum"] = 60
    evening.host.order(Start)
    evening.wait(3000)
    evening.play_round({evening.host: "steady"})
    mum = evening.join("Mum", page=True)
    assert (sam.state.page.outcome, mum.state.page.outcome) == ("Mum leads.", "You lead.")
    assert sam.state.page.blocks[0].rows[0][0] == "Mum" and own_row(sam.state.page)[""] == "You"


def test_somebody_who_is_let_back_in_starts_again_and_a_closed_table_has_no_next_deal(finished):
    evening, mum, *_ = finished
    evening.host.order(Remove, "Sam")
    with pytest.raises(TurnedAway):
        evening.join("Sam")
    evening.host.order(Admit, "Sam")
    evening.join("Sam")
    assert "Sam starts again with no points." in said(mum) and "taken" not in said(mum)
    evening.room.close()
    evening.tell()
    assert "next deal" not in said(mum)


def test_the_hosts_phone_has_buttons_to_start_and_to_admit():
    evening = Evening()
    phone = evening.join("", page=True, key=token_of("Alex"), token=token_of("phone"))
    mum, _ = evening.join("Mum", page=True), evening.join("Sam")
    evening.join("Dad").drop()
    phone.order(Remove, "Sam")
    with pytest.raises(TurnedAway):
        evening.join("Gran")
    for wire in (phone, mum):
        wire.order(Ready, True)
    labels = [[button.label for button in wire.state.buttons] for wire in (phone, mum)]
    assert labels == [["Not ready after all", "Deal without Dad", "Let Gran join"], labels[0][:1]]


def test_under_first_out_the_wins_are_counted():
    evening = Evening(replace(PRESETS["family"], nerts_size=2))
    mum, winners = evening.join("Mum", page=True), Counter()
    for _ in range(3):
        evening.deal()
        evening.play_round({evening.host: "steady", mum: "steady"})
        winners[("Alex", "you")[mum.state.table.winner]] += 1
    counts = ", ".join(f"{name} {games}" for name, games in winners.most_common())
    assert f"Games won so far: {counts}." in said(mum)


def test_long_names_that_begin_alike_are_told_apart():
    names = ["Christopher", "Christina", "Great-grandmother Jo", "Great-grandmother Flo"]
    names += ["Grandma Joan", "Grandma Josephine"]
    evening, *_ = dealt(*names)
    short = evening.join("Gran", page=True).state.names
    assert short[1:5] == ["Christopher", "Christina", "Great-gr…Jo", "Great-g…Flo"]
    assert short[5:] == ["Grandm…Joan", "Grand…Josep"]


def test_the_next_deal_does_not_wait_for_a_lesson(finished):
    evening, *_ = finished
    assert evening.lessons.jobs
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
    page = mum.state.page
    assert "the game" in page.heading.lower() and "went out" in page.outcome
    assert own_row(page)["total"] == str(mum.me.total + mum.me.score)
