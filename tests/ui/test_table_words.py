"""`look foundations`, `look rivals` and `look piles`."""

import copy

import pytest

from nerts_cli.activities.puzzle.series import Series
from nerts_cli.match.record import REAL
from nerts_cli.terminal.narration import Narrator
from tests.contexts import combination, context_at, enter, screen
from tests.players import Player

TABLE = """foundations: 3H; nerts: QC +8; piles: KS QH JS / 8S / - / 2C; waste: 4S +2
[rival Ada]; nerts: 9D +1; waste: 5C; piles: 9S 8H / 6C / JD / KC"""
PARTS = {
    "look foundations": [
        "Foundations in spades take Ace.",
        "Foundations in hearts take Ace or 4.",
        "Foundations in clubs take Ace.",
        "Foundations in diamonds take Ace.",
    ],
    "look rivals": [
        "Ada's Nerts: 9 of diamonds, 2 left.",
        "Ada's waste: 5 of clubs. Piles: 9 of spades down to 8 of hearts, 6 of clubs, "
        "Jack of diamonds, King of clubs.",
    ],
    "Look  Piles": [
        "Pile 1: King of spades, Queen of hearts, Jack of spades.",
        "Pile 2: 8 of spades.",
        "Pile 3: space.",
        "Pile 4: 2 of clubs.",
        "Your Nerts: Queen of clubs, 9 left.",
        "Waste: 4 of spades. Stock: 34.",
    ],
}


@pytest.mark.parametrize("line", PARTS)
def test_line_by_line_only_that_part_is_said_as_often_as_asked_and_no_time_passes(line):
    player, narrator = Player(TABLE, screen=False), Narrator()
    narrator.news(player.activity.frame())
    before = copy.deepcopy(player.round.record)
    for _ in range(2):
        assert player.type(line)
        said = narrator.news(player.activity.frame())
        assert said == PARTS[line]
    assert player.round.record == before


@pytest.mark.parametrize("table", ["sorted", REAL])
@pytest.mark.parametrize("line", PARTS)
def test_on_a_crowded_screen_the_whole_answer_fits(line, table):
    player = Player(opponents=7, turns=True, table=table)
    for _ in range(20):
        player.type(player.steady_line())
    assert player.type(line) and player.activity.notes
    screen(player.activity)


def test_a_puzzle_says_its_parts_too():
    puzzle = Series(context_at(), "drill", [combination()])
    assert "Pile 1: 6♠-5♦." in enter(puzzle, "look piles") and not puzzle.outcomes


def test_a_part_is_not_said_while_the_cards_are_face_down_or_away():
    player = Player(TABLE, deal=False)
    assert not player.type("look piles") and "No cards are on show" in player.words
    player.type("")
    assert not player.type("p, look piles") and "Q♣" not in player.words


def test_alone_there_are_no_rivals_and_the_help_names_each_part():
    player = Player(opponents=0)
    assert player.type("look rivals") and "no rivals" in player.words
    assert player.type("help") and all(line.lower().split()[1] in player.words for line in PARTS)
