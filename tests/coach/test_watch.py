from dataclasses import replace

import pytest

from nerts_cli.coach.watch import NUDGE_POINTS, SURE_ERRORS, Watch
from nerts_cli.coach.weighing import finish
from nerts_cli.engine.moves import TURN
from tests.players import MERGE
from tests.tables import cards, moves_of, view_of

pytestmark = pytest.mark.many_playouts

VIEW = view_of(MERGE, unseen_rivals=3)


def test_a_chance_is_overdue_after_three_turns_and_is_spoken_of_once():
    watch = Watch()
    assert watch.overdue(VIEW, 0) == watch.overdue(VIEW, 3600) == []
    overdue = watch.overdue(VIEW, 5400)
    assert overdue == moves_of("32", VIEW)
    gain = finish(watch.missed_chance(VIEW, overdue)).gain
    assert gain.loss > max(NUDGE_POINTS, SURE_ERRORS * gain.error)
    assert watch.overdue(VIEW, 60_000) == watch.overdue(VIEW, 120_000) == []


def test_turning_past_the_same_chance_is_one_mistake_whatever_the_waste_shows():
    watch, view = Watch(), view_of(f"foundations: AC; {MERGE}", unseen_rivals=3)
    assert finish(watch.blunder(view, TURN)).advice.best.plan.makes_space_for_nerts
    turned = replace(view, hands=(replace(view.me, waste=cards("AH ? ?")), *view.rivals))
    assert finish(Watch().blunder(turned, TURN))
    assert finish(watch.blunder(turned, TURN)) is None


def test_small_differences_get_no_word():
    view = view_of("nerts: 9C +8; piles: KS / 3S / 3C / KC; waste: 2H +2", unseen_rivals=3)
    for line in ("w2", "w3", "turn"):
        assert finish(Watch().blunder(view, *moves_of(line, view))) is None
    assert finish(Watch().missed_chance(view, moves_of("w2", view))) is None
