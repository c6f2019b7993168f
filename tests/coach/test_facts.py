"""A hint is out of date when one of its facts is."""

import pytest

from nerts_cli.coach import facts
from nerts_cli.coach.advice import Advice
from nerts_cli.coach.cases import cases
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap, Option
from tests.tables import cards, mid_round, moves_of, view_of

TABLE = (
    "foundations: {}; nerts: KC +4; waste: 9S +5; piles: KS / 5H / JC / 9C;"
    "[rival Ada]; nerts: {}; piles: QC / QS / {} / QD"
)


def table(foundations="4H", nerts="2C +3", pile="QH"):
    return view_of(TABLE.format(foundations, nerts, pile))


def advice_of(view, case):
    return Advice(view, (Option(case.plan, Theme.TURN, Gap(0, 0)),), case.reason, 0)


def hint(view, first):
    """As if the plan that starts so were clearly best."""
    argued = cases(Situation.of(view))
    (case,) = [each for each in argued if [each.plan.moves[0]] == moves_of(first, view)]
    return advice_of(view, case)


def test_a_race_is_over_once_the_rivals_card_is_covered_or_has_a_place_of_its_own():
    racing = hint(table(pile="5H"), "2")
    assert facts.Race(*cards("5H"), rival=0) in racing.reason
    assert racing.holds(table(pile="5H", nerts="3D +2"))
    assert not racing.holds(table(pile="5H 4S"))
    assert not racing.holds(table(pile="5H", foundations="4H 4H"))


def test_holding_back_ends_when_the_card_that_waited_has_gone():
    holding = hint(table(nerts="6H +3"), "turn")
    assert holding.reason == (facts.HelpsRival(*cards("6H"), by=cards("5H")[0], rival=0),)
    assert holding.holds(table(nerts="6H +3", pile="QH JS"))
    assert not holding.holds(table(nerts="2C +2"))


@pytest.mark.parametrize(
    ("foundations", "holds"),
    [("4H AS", True), ("5H", False), ("4H 8S", False)],
    ids=["nothing of the player's", "the place is taken", "another card can go up"],
)
def test_what_a_rival_sends_up(foundations, holds):
    assert hint(table(), "2").holds(table(foundations)) == holds


def test_a_rivals_copy_of_a_card_that_the_hint_names_is_nothing_to_it():
    assert hint(table(pile="KC"), "2").holds(table(pile="KC QH"))


def test_every_hint_holds_of_its_own_table():
    for seed in range(300):
        view = mid_round(seed, 1 + seed % 4, steps=20 + seed % 150).view(0)
        assert all(advice_of(view, case).holds(view) for case in cases(Situation.of(view)))
