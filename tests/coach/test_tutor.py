from dataclasses import replace

import pytest

from nerts_cli.coach.choosing import Chooser
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.tutor import RoundWatcher, nudge
from nerts_cli.coach.weighing import finish
from nerts_cli.coach.words import hints
from nerts_cli.coach.words.hints import where_to_look
from nerts_cli.engine.cards import DECK
from nerts_cli.engine.moves import TURN
from tests.players import MERGE
from tests.reviews import scripted
from tests.tables import cards, mid_round, moves_of, option_for, view_of

pytestmark = pytest.mark.many_playouts

VIEW = view_of(MERGE, unseen_rivals=3)
SLIGHT = "rivals: 3; nerts: 9C +8; piles: KS / 3S / 3C / KC; waste: 2H +2"


def test_a_play_is_overdue_after_three_turns_and_for_as_long_as_it_stands():
    watch = RoundWatcher()
    assert watch.overdue(VIEW, 0) == watch.overdue(VIEW, 3600) == 0
    assert watch.overdue(VIEW, 5400) == watch.overdue(VIEW, 60_000) == sum(cards("7H"))
    assert watch.overdue(view_of(SLIGHT), 61_000) == watch.overdue(VIEW, 62_000) == 0


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("nerts: AH +8; piles: KS / 8S / 3H / 2D", "Your Nerts card has a place."),
        (MERGE, "One of your piles can merge onto another."),
        ("nerts: 9C +8; piles: KS / AS / 5H / 2C", "One of your piles can be played out."),
        ("nerts: 9C +8; piles: KS / 2H AS / 5H / 7C", "One of your cards can go up."),
        ("nerts: 9C +8; waste: TH +5; piles: KS / JS / 5H / 2C", "Your waste card is a bridge."),
    ],
)
def test_any_plain_play_gets_a_nudge_however_little_it_is_worth(position, words):
    view = view_of(position, unseen_rivals=3)
    assert where_to_look(view.rules, finish(nudge(view, DECK))) == words


def test_a_nudge_points_at_the_hints_move_or_at_nothing():
    views = [mid_round(n, 2 + n % 3, steps=10 + n).view(0) for n in range(40)]
    hints = [finish(Chooser().choose(view)).plan for view in views]
    found = [finish(nudge(view, DECK, recall=True)) for view in views]
    assert [each and each.plan for each in found] == [h if h.steps else None for h in hints]
    assert 5 < found.count(None) < 35
    assert finish(nudge(view_of(SLIGHT), DECK)) is None


def test_turning_past_the_same_chance_is_one_mistake_whatever_the_waste_shows():
    position = f"rivals: 3; foundations: AC; {MERGE}"
    once, twice = (scripted(position, *["turn"] * n).round.record for n in (1, 2))
    watch = RoundWatcher()
    blunder = finish(watch.blunder(once, 0))
    assert blunder.advice.best.plan.moves == blunder.finding.better.moves
    assert option_for(blunder.advice, TURN).gap == blunder.finding.gap
    assert blunder.finding.better.makes_space_for_nerts
    assert finish(RoundWatcher().blunder(twice, 0)) and finish(watch.blunder(twice, 0)) is None


def test_small_differences_get_no_stop():
    for line in ("w2", "w3", "turn"):
        assert finish(RoundWatcher().blunder(scripted(SLIGHT, line).round.record, 0)) is None


def test_a_split_can_be_planned_for_a_player_who_has_said_stuck():
    position = (
        "rules: family; rivals: 1; foundations: JH; idle: 9; nerts: KH +1; waste: JD +3;"
        " piles: KS QH JC / KC QD / 9H / 6S"
    )
    view = view_of(position)
    view = replace(view, turn_by=1, hands=(replace(view.me, stuck=True), *view.rivals))
    assert finish(nudge(view, DECK)).plan.plays_nerts


@pytest.mark.parametrize(
    ("shown", "pile", "promised"), [("7S", "8C", True), ("7C", "8C", False), ("7C", "9D 8C", True)]
)
def test_no_bridge_is_promised_that_the_hint_would_then_refuse(shown, pile, promised):
    view = view_of(
        f"foundations: 5C; nerts: QS +9; piles: 6S 5H / KC / {pile} / JC;"
        f"[rival]; nerts: 6C +5; waste: {shown} +2"
    )
    said = hints.reason(view, plan_of(view, moves_of("turn", view)))
    assert ("a red 7 to put on 8♣" in said) == promised
