"""A match with two people at it."""

from dataclasses import replace

import pytest

from nerts_cli.engine.moves import STUCK, TURN, to_foundation
from nerts_cli.match.game import Game
from nerts_cli.match.match import Match
from nerts_cli.match.record import HumanSeat
from nerts_cli.match.seat_view import beaten_to
from nerts_cli.notation.commands import Refused
from tests.match.company import MUM, SAM, TOGETHER, match_for_two
from tests.tables import cards

BOTH_HAVE_THE_TWO = """foundations: AS; nerts: 9H +5; piles: KS / KH / KC / KD
[rival]; nerts: 2S +5; piles: KS / KH / KC / KD
[rival]; nerts: 9H +5; piles: KS / KH / KC / KD
[rival]; nerts: 2S +5; piles: KS / KH / KC / KD"""


def test_the_later_of_two_people_loses_the_race_and_sees_to_whom():
    match, move = match_for_two(position=BOTH_HAVE_THE_TWO), to_foundation(*cards("2S"))
    match.submit(SAM, move)
    match.submit(MUM, move)
    mum, sam = match.seen_by(MUM), match.seen_by(SAM)
    events = match.game.round.record.events
    assert beaten_to(move, MUM, events, 0).seat == SAM and not beaten_to(move, SAM, events, 0)
    assert (len(mum.view.me.nerts), len(sam.view.me.nerts)) == (6, 5)
    assert [(each.seat, each.landed) for each in mum.events] == [(2, True), (0, False)]


def test_only_a_tick_moves_the_clock():
    match = match_for_two()
    for seat in (MUM, SAM):
        match.submit(seat, STUCK)
        assert match.end_chain(seat, [STUCK]) == 0
    assert match.seen_by(MUM).clock_ms == 0
    assert match.tick(700) == 0 and match.seen_by(MUM).clock_ms == 700


def test_undo_retry_misfits_and_turns_are_for_one_person():
    match = match_for_two()
    match.submit(MUM, TURN)
    before = match.seen_by(MUM)
    for deed in (
        lambda: match.undo(MUM),
        match.retry,
        lambda: match.fumble(SAM),
        lambda: match.deal(replace(TOGETHER, live=False)),
        lambda: Match(match.game, live=False),
    ):
        with pytest.raises(Refused, match="other people at the table"):
            deed()
    assert match.seen_by(MUM) == before


def test_nobody_moves_for_a_virtual_rival():
    with pytest.raises(Refused, match="not a person's seat"):
        match_for_two().submit(0, TURN)


def test_each_has_their_own_pace_table_and_help():
    match = match_for_two()
    match.assist(MUM)
    mum, sam = match.seen_by(MUM), match.seen_by(SAM)
    assert (mum.view.me.pace_ms, mum.real, mum.assisted) == (2000, False, True)
    assert (sam.view.me.pace_ms, sam.real, sam.assisted) == (4000, True, False)
    assert [hand.name for hand in sam.view.hands] == ["you", "Ada", "Mum", "Bo"]
    assert [hand.style for hand in sam.view.hands] == ["", "steady", "", "steady"]


def test_a_game_with_people_in_any_seats_picks_up_from_its_record():
    match = match_for_two()
    match.tick(9000)
    match.submit(SAM, TURN)
    record = match.game.record
    copy = replace(record, rounds=[replace(each, events=[*each.events]) for each in record.rounds])
    resumed = Match(Game(copy), live=True)
    for each in (match, resumed):
        each.tick(20_000)
    assert resumed.seen_by(SAM) == match.seen_by(SAM)
    assert copy.rounds[0].people[MUM] == HumanSeat()
