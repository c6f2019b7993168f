from dataclasses import replace
from itertools import product

import pytest

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.rules import STANDARD
from tests.tables import cards, moves_of, view_of

FOUR_HEARTS = "foundations: 3H; nerts: KD +5; waste: 4H +5; piles: 9C / TS / 2C / 2S; [rival Ada]"


def finding_of(position, played, better):
    view = view_of(position, unseen_rivals=3)
    played, better = (plan_of(view, moves_of(line, view)) for line in (played, better))
    return Finding(0, 0, view, played, better, Theme.TURN, Gap(1, 0), 1, 0)


@pytest.mark.parametrize(
    ("position", "played", "better", "label", "why"),
    [
        (
            "nerts: KD +5; waste: 5D +5; piles: 6C / 4C 3H / 9S / QS",
            *("turn", "w1, 21, n2", "a waste card not used"),
            "You flipped past 5♦. It fits on 6♣; your 4♣ pile could then move onto it, and leave a"
            " space for your Nerts card K♦.",
        ),
        (
            "foundations: 8S; nerts: KD +5; piles: 9C / TD 9S 8H / 2C / 2S",
            *("turn", "21, 2", "a missed split"),
            "Your 8♥ fits on 9♣; your 9♠ under it could then go up, for a point. You flipped the"
            " stock instead.",
        ),
        (
            "foundations: AD; nerts: KD +5; piles: 2S / 3D / 9C / JC; [rival Ada]; nerts: 2D +3",
            *("12", "turn", "a buried card"),
            "You moved your 2♠ pile onto 3♦. That buried 3♦, which could have gone up after Ada's"
            " Nerts card 2♦ and left you a space. It was better to flip the stock.",
        ),
        (
            "nerts: 2H +5; waste: 6C +5; piles: 7D / KH / 6S / QH",
            *("w1", "31, n3", "a missed merge"),
            "Your 6♠ pile fits on 7♦, which would leave a space for your Nerts card 2♥. You put 6♣"
            " on 7♦ instead.",
        ),
        (
            "nerts: JS +5; waste: JC +5; piles: KS / 8H 7S / - / 2C",
            *("w3", "n3", "a wasted space"),
            "You put J♣ in the space. Your Nerts card J♠ needed that space.",
        ),
        (
            "nerts: 9D +5; piles: KS / TS / - / 2C",
            *("n3", "n2", "a wasted space"),
            "You put your Nerts card 9♦ in the space. That used up a space that a later Nerts card"
            " could have had. You had a better move: your Nerts card 9♦ fits on 10♠, which would"
            " leave 5 cards in your Nerts pile.",
        ),
        (
            "foundations: 9S; nerts: 9D +5; piles: KS / JH TS / 3C / 2C",
            *("2", "n2", "a card sent up too soon"),
            "You sent 10♠ up. That was the only card that your Nerts card 9♦ fitted on.",
        ),
        (
            "foundations: 7C; nerts: KD +5; waste: 9H +5; piles: KS / TC / 3C / 2C",
            *("w2", "turn", "a buried card"),
            "You put 9♥ on 10♣. That buried 10♣, when it was only 2 cards from going up. It was"
            " better to flip the stock.",
        ),
        (
            "foundations: QD; nerts: -; piles: QC / KD / 3C / 2C; [rival Ada]; nerts: 5H +3",
            *("2", "nerts", "a late call"),
            "Your Nerts pile is empty, so you can call Nerts while Ada still has 4 Nerts cards to"
            " play. You sent K♦ up instead.",
        ),
        (
            "nerts: 6C; waste: JH +5; piles: KC / QS / 6D / 8H 7C",
            *("w2", "34, n3", "a missed merge"),
            "Your 6♦ pile fits on 7♣, which would leave a space for your last Nerts card 6♣. You"
            " put J♥ on Q♠ instead.",
        ),
        (
            "foundations: 7D; nerts: 7S +5; waste: 8D +5; piles: KC / 9C / 2D / 2C",
            *("w", "w2, n2", "a waste card not used"),
            "Your 8♦ fits on 9♣; your Nerts card 7♠ could then go on it. You sent 8♦ up instead.",
        ),
        (
            "foundations: 3H; nerts: KC +5; waste: 6S +5; piles: 6C 5H / 4H / TH / KH",
            *("turn", "2, 1", "a pile not played out"),
            "Your 4♥ can go up; your 5♥ could then go up too, and leave a space for your Nerts card"
            " K♣. You flipped the stock instead.",
        ),
    ],
)
def test_a_fault_is_told_in_its_cards(position, played, better, label, why):
    found = finding_of(position, played, better)
    assert (words.label(found), words.why(found)) == (label, why)


@pytest.mark.parametrize(
    ("position", "played"),
    [("nerts: QS +5; piles: 2D / 9D / - / 3D", "n3"), (f"{FOUR_HEARTS}; nerts: QC +3", "w")],
)
def test_a_loss_with_no_cause_in_the_cards_has_no_fault_and_a_stored_one_claims_none(
    position, played
):
    found = replace(finding_of(position, played, "turn"), theme=Theme.NO_BURY)
    assert found.difference is None and words.label(found) == "a costly move"
    assert "buried" not in words.why(found) and "rival" not in words.why(found)


def test_a_card_that_a_split_still_frees_is_not_buried():
    position = "foundations: TC; nerts: KH +2; waste: 9S +5; piles: 4D / JS / QH JC TH / 2C"
    found = finding_of(position, "w3", "32, 3")
    assert "buried J♣" not in words.why(found)


AUTO = "rules: racing-demon; "
LAST = "foundations: 2C 8S; nerts: 3D; waste: JH +5; piles: 4C / KS / 9S / 7H"


@pytest.mark.parametrize("rules", ["", AUTO, "rules: family; "])
@pytest.mark.parametrize(
    ("position", "played"),
    [
        (LAST, "n1"),  # on a card that is one from going up
        ("foundations: 2C; nerts: KD; piles: 4C / 3D / 9S / 7H", "21"),  # to make its space
        ("foundations: 3H; nerts: 4H; piles: KC / 3S / 9S / 7H; [rival]; nerts: 5H +3", "n"),
    ],
)
def test_going_out_is_not_blamed_for_what_no_longer_matters(rules, position, played):
    assert finding_of(rules + position, played, "turn").difference is None


def test_the_last_nerts_card_has_no_later_one_to_save_a_space_for():
    assert finding_of("nerts: 9D; piles: KS / TS / - / 2C", "n3", "n2").difference is None


def test_going_out_too_soon_is_blamed_for_the_points_that_it_left():
    found = finding_of(AUTO + LAST, "n1", "3")
    assert words.label(found) == "an early finish"
    assert words.explain(found).lines == [
        "You put your last off-pile card 3♦ on 4♣.",
        "That ended the round with points still to take.",
        "You had a better move: your 9♠ can go up, for a point.",
    ]


def test_the_last_nerts_card_can_bury_a_point_that_was_there_to_take_before_calling():
    found = finding_of(LAST.replace("2C 8S", "3C"), "n1", "1")
    assert words.label(found) == "a buried card"


def test_a_card_that_can_go_straight_up_buries_nothing():
    position = "foundations: 4C 3D; nerts: JC +5; piles: 5C / 7C 6D / JH / 8C"
    assert finding_of(position, "12", "1, n1").difference is None


def test_a_wait_says_what_it_is_for():
    position = "foundations: 5C 4D; nerts: KD +2; waste: 6D +5; piles: 7C / 4H / KH / 8C"
    found = finding_of(f"{position}; [rival Ada]; nerts: 5D +3", "w1", "wait")
    assert "Ada's Nerts card 5♦" in words.why(found)


def test_a_lesson_gives_the_owner_of_each_card_that_it_names():
    position = "foundations: AD; nerts: KD +5; piles: 2S / 3D / 9C / JC; [rival Ada]; nerts: 2D +3"
    named = words.explain(finding_of(position, "12", "turn")).cards
    assert named == {*product([0], cards("2S 3D")), (1, *cards("2D"))}


@pytest.mark.parametrize("better", ["turn", "w2"])
def test_not_to_keep_a_card_back_is_no_fault(better):
    position = "foundations: 3H; nerts: 5D +5; waste: 8H +5; piles: 5C 4H / 9S / KC / KS"
    assert finding_of(f"{position}; [rival Ada]; nerts: 5H +3", "1", better).difference is None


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
            "Your 5♥ can go up before Ada's Nerts card 5♥ takes its place. You flipped the stock"
            " instead.",
        ),
        (
            RACED,
            "32",
            "4",
            "a race not run",
            "Your 5♥ can go up, but so can Ada's Nerts card 5♥, and there is room for only one. You"
            " moved your 7♥ pile onto 8♠ first, which gave Ada time to beat you to it.",
        ),
        (
            "foundations: 4H; nerts: 6H +8; waste: 5H +5; piles: KS / 8S / JH / 4C",
            "turn",
            "w, n",
            "a waste card not sent up",
            "You flipped past 5♥. It can go up; your Nerts card 6♥ could then go up too.",
        ),
    ],
)
def test_a_mistake_is_named_by_what_was_not_seen_and_costed_by_what_it_lost(
    position, move, better, label, why
):
    finding = finding_of(position, move, better)
    assert (words.label(finding), words.why(finding)) == (label, why)


def test_a_chance_that_moves_to_another_pile_is_not_spoiled():
    position = "nerts: 9S +7; waste: TH +5; piles: KC QD JC / KS / 7H 6C / 9C"
    difference = finding_of(position, "qd2", "w1, n1").difference
    assert not (difference and difference.missed)


def test_a_space_that_takes_two_moves_says_what_the_first_is():
    position = "foundations: TD; nerts: KH +3; waste: 2H +5; piles: 3D / JH / 8C / QS JD"
    why = words.why(finding_of(position, "turn", "4, 24, n2"))
    assert why.startswith("Your J♦ can go up; your J♥ pile could then move onto Q♠, and leave")
