import pytest

from nerts_cli.training.puzzles import Choice, Judgement
from nerts_cli.training.puzzles.kinds import Stakes
from nerts_cli.training.puzzles.verdicts import explain_answer
from tests.tables import cards, moves_of, view_of

MERGE = "foundations: 2S; nerts: KD +8; piles: 9H / TC / {}"


def explained(position, emptying, declining, hurt):
    view = view_of(position, unseen_rivals=3)
    choices = (
        Choice(tuple(moves_of(emptying, view)), 2.55, 0.1, True),
        Choice(tuple(moves_of(declining, view)), 0.0, 0.1, False, *cards("9H")),
    )
    stakes = Stakes(-0.2, *cards(hurt), 40, 90)
    return explain_answer(
        Judgement(
            id="j1", themes=(), rating=0, view=view, choices=choices, left_alone_ms=0, stakes=stakes
        )
    )


@pytest.mark.parametrize(
    ("piles", "declining", "hurt", "cause"),
    [
        ("3S / 6S", "3", "6S", "rivals time to take the place of 3♠ on the way to 6♠"),
        ("4D 3S / 6C", "3", "4D", "rivals time to take the place of 3♠, a card that covers 4♦"),
        ("3S / 6S", "3", "3S", "you should be racing with 3♠"),
        ("4S / 6C", "turn", "4S", "a place is about to open for 4♠"),
        ("QC / 6S", "turn", "QC", "it buries 10♣ on the way to Q♣"),
    ],
)
def test_odds_come_with_their_cause(piles, declining, hurt, cause):
    text = explained(MERGE.format(piles), "12, n1", declining, hurt)
    assert text.endswith(f"{cause}, which then scores in 40% of rounds instead of 90%.")


def test_sending_a_low_card_up_lets_rivals_run_its_suit():
    position = "foundations: 2S; nerts: KD +8; piles: 9H / 3S / 7S / QC"
    assert "3♠ lets rivals run that suit up" in explained(position, "2, n2", "turn", "7S")


@pytest.mark.parametrize(("declining", "hurt"), [("turn", "6D"), ("3", "6D"), ("3", "AD")])
def test_no_odds_are_given_without_a_cause_and_nobody_races_an_ace(declining, hurt):
    text = explained(MERGE.format("AD / 6D"), "12, n1", declining, hurt)
    assert "%" not in text and "it covers 10♣" in text and "ends up no shorter" in text
