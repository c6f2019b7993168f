from dataclasses import replace

import pytest

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.rules import STANDARD
from tests.tables import moves_of, view_of

FOUR_HEARTS = "foundations: 3H; nerts: KD +5; waste: 4H +5; piles: 9C / TS / 2C / 2S; [rival Ada]"


def finding_of(position, played, better):
    view = view_of(position, unseen_rivals=3)
    played, better = (plan_of(view, moves_of(line, view)) for line in (played, better))
    return Finding(0, 0, view, played, better, Theme.TURN, Gap(1, 0), 1, 0)


@pytest.mark.parametrize(
    ("position", "played", "better", "label", "why"),
    [
        (
            "foundations: 8S; nerts: KD +5; piles: 9C / TD 9S 8H / 2C / 2S",
            *("turn", "21, 2", "a missed split"),
            "9♠ could have gone up, but stayed buried under 8♥.",
        ),
        (
            f"{FOUR_HEARTS}; nerts: 5H +3",
            *("w", "turn", "a gift to a rival"),
            "4♥ opened a place for Ada's Nerts card 5♥.",
        ),
        (
            "nerts: 2H +5; waste: 6C +5; piles: 7D / KH / 6S / QH",
            *("w1", "31, n3", "a missed merge"),
            "6♠ could have merged onto 7♦, and your Nerts card 2♥ was waiting for the space;"
            " 6♣ buried 7♦.",
        ),
        (
            "nerts: JS +5; waste: JC +5; piles: KS / TH 9S / - / 2C",
            *("w3", "n3, 23", "a wasted space"),
            "J♣ took the space that your Nerts card J♠ could have had.",
        ),
        (
            "nerts: 9D +5; piles: KS / TS / - / 2C",
            *("n3", "n2", "a wasted space"),
            "Your Nerts card 9♦ could have gone on 10♠, and left the space for the next one.",
        ),
        (
            "foundations: 9S; nerts: 9D +5; piles: KS / JH TS / 3C / 2C",
            *("2", "n2", "a card sent up too soon"),
            "10♠ was the only card that your Nerts card 9♦ fitted on.",
        ),
        (
            "foundations: 7C; nerts: KD +5; waste: 9H +5; piles: KS / TC / 3C / 2C",
            *("w2", "turn", "a buried card"),
            "9♥ buried 10♣, which needed only 8♣ and 9♣ to go up first.",
        ),
        (
            "foundations: QD; nerts: -; piles: QC / KD / 3C / 2C; [rival]; nerts: 5H +3",
            *("2", "nerts", "a late call"),
            "You could have called with 4 Nerts cards still out, and each move gave time to play"
            " them.",
        ),
        (
            "nerts: 6C; waste: JH +5; piles: KC / QS / 6D / 8H 7C",
            *("w2", "34, n3", "a missed merge"),
            "6♦ could have merged onto 7♣, and your Nerts card 6♣, your last, was waiting for the"
            " space.",
        ),
        (
            "foundations: 7D; nerts: 7S +5; waste: 8D +5; piles: KC / 9C / 2D / 2C",
            *("w", "w2, n2", "a missed bridge"),
            "8♦ was the bridge for your Nerts card 7♠, but went up instead.",
        ),
        (
            "foundations: 3H; nerts: KC +5; waste: 6S +5; piles: 6C 5H / 4H / TH / KH",
            *("turn", "2, 1", "a pile not played out"),
            "4♥ could have gone up, making a space for your Nerts card K♣.",
        ),
    ],
)
def test_a_fault_is_told_in_its_cards(position, played, better, label, why):
    found = finding_of(position, played, better)
    assert (words.fault(found), words.why(found)) == (label, why)


@pytest.mark.parametrize(
    ("position", "played"),
    [("nerts: QS +5; piles: 2D / 9D / - / 3D", "n3"), (f"{FOUR_HEARTS}; nerts: QC +3", "w")],
)
def test_a_loss_with_no_cause_in_the_cards_has_no_fault_and_a_stored_one_claims_none(
    position, played
):
    found = replace(finding_of(position, played, "turn"), theme=Theme.NO_BURY)
    assert found.fault is None and words.fault(found) == "a costly move"
    assert "buried" not in words.why(found) and "rival" not in words.why(found)


def test_a_better_plan_with_other_cards_says_what_to_do_with_the_one_played():
    position = "nerts: KD +5; waste: 3C +5; piles: 5C 4D / QS / 9C / 6D"
    assert words.better(finding_of(position, "w1", "14, n1")).startswith(
        "Keep 3♣ where it is. Move"
    )
    assert words.better(finding_of(position, "turn", "14, n1")).startswith("Move 5♣")


def test_a_card_that_a_split_still_frees_is_not_buried():
    position = "foundations: TC; nerts: KH +2; waste: 9S +5; piles: 4D / JS / QH JC TH / 2C"
    found = finding_of(position, "w3", "32, 3")
    assert "buried J♣" not in words.why(found)


def test_a_better_plan_that_leaves_the_wasted_space_open_says_what_it_is_for():
    position = "foundations: 2C; nerts: TS +5; waste: QC +5; piles: 4D 3C / 9C / 6D / -"
    said = words.better(finding_of(position, "w4", "1"))
    assert said == "Send 3♣ up. Keep the space for your Nerts card."


def test_a_card_that_can_go_straight_up_buries_nothing():
    position = "foundations: 4C 3D; nerts: JC +5; piles: 5C / 7C 6D / JH / 8C"
    assert finding_of(position, "12", "1, n1").fault is None


def test_a_wait_says_what_it_is_for():
    position = "foundations: 5C 4D; nerts: KD +2; waste: 6D +5; piles: 7C / 4H / KH / 8C"
    found = finding_of(f"{position}; [rival Ada]; nerts: 5D +3", "w1", "wait")
    assert "Ada's Nerts card 5♦" in words.better(found)


def test_a_gift_names_the_card_between_where_the_rival_shows_it():
    position = "nerts: 4C +5; waste: AD +5; piles: 6C / 4S / 8H / JH; [rival Ada]; nerts: 3D +3"
    found = finding_of(f"{position}; piles: 3S 2D / KS QH / KC QD / 9C 8D", "w", "turn")
    assert words.why(found) == "A♦ let 2♦ follow it up, and then Ada's Nerts card 3♦."


@pytest.mark.parametrize(("cost", "level"), [(-0.5, False), (-0.01, True), (0.3, True)])
def test_a_quicker_pace_is_given_no_cost_that_is_nil_or_the_wrong_way(cost, level):
    assert words.is_level([Speed(2800, 3000, Gap(cost, 0.3), 0)], STANDARD) == level


RACED = "foundations: 4H; nerts: QC +8; piles: KS / 8S / 7H / 6C 5H; [rival Ada]; nerts: 5H +3"


@pytest.mark.parametrize(
    ("position", "move", "better", "label", "why"),
    [
        (
            RACED,
            "turn",
            "4",
            "a pile top not sent up",
            "5♥ could have gone up ahead of Ada's Nerts card 5♥.",
        ),
        (
            RACED,
            "32",
            "4",
            "a race not run",
            "You were racing Ada for the only place that took 5♥, so that had to go first.",
        ),
        (
            "foundations: 4H; nerts: 6H +8; waste: 5H +5; piles: KS / 8S / JH / 4C",
            "turn",
            "w, n",
            "a waste card not sent up",
            "5♥ could have gone up, and opened a place for your Nerts card 6♥; turning buried 5♥.",
        ),
    ],
)
def test_a_mistake_is_named_by_what_was_not_seen_and_costed_by_what_it_lost(
    position, move, better, label, why
):
    finding = finding_of(position, move, better)
    assert (words.fault(finding), words.why(finding)) == (label, why)


def test_a_chance_that_moves_to_another_pile_is_not_spoiled():
    position = "nerts: 9S +7; waste: TH +5; piles: KC QD JC / KS / 7H 6C / 9C"
    fault = finding_of(position, "qd2", "w1, n1").fault
    assert not (fault and fault.missed)


def test_a_space_that_takes_two_moves_says_what_the_first_is():
    position = "foundations: TD; nerts: KH +3; waste: 2H +5; piles: 3D / JH / 8C / QS JD"
    why = words.why(finding_of(position, "turn", "4, 24, n2"))
    assert why.startswith("After J♦ had gone up, J♥ could have merged onto Q♠, and your")
