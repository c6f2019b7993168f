from dataclasses import replace

import pytest

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words import reviews as words
from tests.reviews import neglected, review_of
from tests.tables import moves_of, view_of

pytestmark = pytest.mark.many_playouts


@pytest.fixture(scope="module")
def finding_of():
    (some,) = review_of(neglected()).findings

    def make(position, played, better, theme):
        view = view_of(position, unseen_rivals=3)
        played, better = (plan_of(view, moves_of(line, view)) for line in (played, better))
        return replace(some, view=view, played=played, better=better, theme=theme)

    return make


def test_a_card_put_in_a_space_is_not_said_to_bury_one(finding_of):
    found = finding_of("nerts: QS +5; piles: 2D / 9D / - / 3D", "n3", "turn", Theme.NO_BURY)
    assert words.fault(found) == "a space filled too soon"
    assert "Q♠ blocked a space" in words.why(found) and "cover" not in words.moral(found)


def test_a_missed_split_names_the_card_beneath(finding_of):
    position = "foundations: 8S; nerts: KD +5; piles: 9C / TD 9S 8H / 2C / 2S"
    found = finding_of(position, "turn", "21, 2", Theme.SPLIT)
    assert words.why(found) == "8♥ covered 9♠, which a foundation wanted."


@pytest.mark.parametrize(("top", "waiting"), [("5H", True), ("QC", False)])
def test_the_lesson_speaks_of_a_rivals_nerts_card_only_if_one_waited(finding_of, top, waiting):
    position = (
        "foundations: 3H; nerts: KD +5; waste: 4H +5; piles: 9C / TS / 2C / 2S;"
        f" [rival]; nerts: {top} +3"
    )
    found = finding_of(position, "w", "turn", Theme.HOLD_BACK)
    assert ("rival's Nerts card" in words.moral(found)) == waiting
