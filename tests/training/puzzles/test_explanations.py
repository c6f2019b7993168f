"""Holds what each shipped combination's explanation says to its cards."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from nerts_cli.coach.steps import Source, path, practice_table, steps_of
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.moves import to_foundation, to_pile
from nerts_cli.engine.solver import solve
from nerts_cli.notation.cards import show_card
from nerts_cli.training.puzzles import PuzzleKind, daily, shipped
from nerts_cli.training.puzzles.combinations.against_guide import keeps_to_guide
from nerts_cli.training.puzzles.combinations.key_idea import key_idea_of
from nerts_cli.training.puzzles.combinations.words import LONGEST, explain, idea
from nerts_cli.training.puzzles.export import as_json
from tests.contexts import combination
from tests.tables import moves_of, view_of
from tests.training.puzzles.loaded import in_use_of

pytestmark = pytest.mark.slow

CARD = r"(?:10|[2-9AJQK])[♠♣♥♦]"


@pytest.fixture(scope="module")
def solved():
    """Each puzzle with its key idea, its words, and each step with the table before it."""
    rows = []
    for puzzle in in_use_of(PuzzleKind.COMBINATION):
        table = practice_table(puzzle.view)
        tables = [then for then, _ in path(table, puzzle.solution)]
        walk = list(zip(tables, steps_of(table, puzzle.solution), strict=True))
        rows.append((puzzle, key_idea_of(puzzle), explain(puzzle), walk))
    return rows


def made(position, line, theme):
    view = view_of(position)
    goal = sum(typed.startswith("n") for typed in line.split(", "))
    return replace(
        combination(), view=view, goal=goal, solution=moves_of(line, view), themes=(theme,)
    )


def fills_space_from_waste(step):
    return step.fills_space and step.source is Source.WASTE


@pytest.mark.parametrize(
    ("position", "line", "theme", "words"),
    [
        (
            "nerts: QC +5; piles: KS / 8S / 7H / 2C",
            "32, n3",
            Theme.MERGE,
            "7♥ merges onto 8♠, and your Q♣ gets the space.",
        ),
        (
            "foundations: 3C 4H; nerts: JS +5; piles: KH / 8D / 5H 4C / 8H",
            "3, 3, n3",
            Theme.PLAY_OUT,
            "4♣ and 5♥ go up to play out pile 3, and your J♠ gets the space.",
        ),
        (
            "nerts: 7C +5; waste: 8H +5; piles: JD / 4C / 9S / 2H",
            "w3, n3",
            Theme.BRIDGE,
            "8♥ from the waste goes on 9♠ as a bridge. Then your 7♣ goes on 8♥.",
        ),
        (
            "nerts: JC 9C +5; waste: QH TD +5; piles: 8S / 8C / 3H / -",
            "w4, n4, w4, n4",
            Theme.BRIDGE,
            "Q♥ from the waste takes a space. Then your J♣ goes on Q♥, 10♦ goes on it, and your "
            "9♣ goes on 10♦. That pays only because you can see 10♦ and 9♣ coming.",
        ),
        (
            "nerts: KD +5; waste: 8H AS +5; piles: 9S / 2S / JC / JD",
            "w1, w, 2, n2",
            Theme.PLAY_OUT,
            "8♥ from the waste goes on 9♠ just to uncover A♠. Then A♠ and 2♠ go up to play out "
            "pile 2, and your K♦ gets the space. That pays only because you can see A♠ coming.",
        ),
    ],
)
def test_an_explanation_tells_the_key_step_and_the_nerts_card_that_it_frees(
    position, line, theme, words
):
    assert explain(made(position, line, theme)) == words


def test_every_explanation_is_short_exported_and_about_its_own_cards(solved):
    for puzzle, key_idea, words, walk in solved:
        me = puzzle.view.me
        own = {show_card(card) for card in (*me.nerts, *me.waste, *sum(me.piles, ())) if card}
        named = set(re.findall(CARD, words))
        assert len(named) >= 2 and named <= own and len(words) <= LONGEST, puzzle.id
        assert as_json(puzzle)["explanation"] == words
        steps = iter(step for _, step in walk)
        assert all(step in steps for step in key_idea.chain), puzzle.id  # in the solution's order
        assert key_idea.chain[-1].source is Source.NERTS
        assert show_card(key_idea.chain[-1].card) in named


CLAIMS = {
    rf"({CARD}) merges onto ({CARD})": lambda step: step.merges and (step.card, step.onto),
    rf"({CARD}) (?:from the waste )?goes on ({CARD})": lambda s: s.onto and (s.card, s.onto),
    rf"({CARD}) go(?:es)? up": lambda step: step.scores and (step.card,),
    rf"({CARD}) (?:from the waste )?(?:gets the|takes a|borrows a) space": lambda step: (
        step.fills_space and (step.card,)
    ),
    rf"({CARD}) moves [^.,]*? to uncover ({CARD})": lambda s: s.splits and (s.card, s.uncovers),
    rf"({CARD}) from the waste": lambda step: step.source is Source.WASTE and (step.card,),
}


@pytest.mark.parametrize("claim", CLAIMS)
def test_every_move_that_is_told_is_made(solved, claim):
    told = 0
    for puzzle, _, words, walk in solved:
        facts = [CLAIMS[claim](step) for _, step in walk]
        made = {tuple(map(show_card, cards)) for cards in facts if cards}
        for match in re.finditer(claim, words):
            assert match.groups() in made, puzzle.id
            told += 1
    assert told >= 100


def test_a_move_that_could_be_made_is_open_and_one_that_breaks_a_rule_loses(solved):
    for puzzle, key_idea, _, walk in solved:
        if not (tempting := key_idea.tempting):
            continue
        goes = to_foundation(tempting.card) if tempting.scores else None
        move = goes or to_pile(tempting.card, tempting.to_pile)
        reaches = []
        for table in (table.copy() for table, _ in walk if table.allows(0, move)):
            table.play(0, move)
            gone = len(puzzle.view.me.nerts) - table.seats[0].layout.nerts_left
            reaches.append(gone + solve(table.reveal(), turns=False).cleared)
        assert reaches, puzzle.id
        if key_idea.breaks_rule or puzzle.themes[0] is not Theme.KEEP_LINK:
            assert min(reaches) < puzzle.goal, puzzle.id


def test_the_cards_that_are_coming_are_ones_that_a_game_would_hide(solved):
    for puzzle, key_idea, words, walk in solved:
        me = puzzle.view.me
        assert set(key_idea.coming) <= {*me.nerts[1:], *me.waste[1:]} & {s.card for _, s in walk}
        assert ("only because you can see" in words) == bool(key_idea.coming), puzzle.id
        assert key_idea.breaks_rule or "pays" not in words


def test_a_waste_card_in_a_space_never_passes_without_a_word(solved):
    lent = [row for row in solved if any(fills_space_from_waste(step) for _, step in row[3])]
    assert len(lent) >= 500
    for puzzle, key_idea, words, _ in lent:
        assert key_idea.breaks_rule and "That pays only because you can see" in words, puzzle.id
        assert not keeps_to_guide(puzzle)


@pytest.mark.parametrize("name", ["c4mf5n", "c57ye3", "cshgwy"])
def test_a_line_that_a_game_would_not_reward_says_so(name):
    assert "That pays only because you can see" in explain(shipped().find(name))


def test_a_break_that_pays_with_the_cards_in_sight_gets_no_warning():
    puzzle = shipped().find("c3dzfb")  # 7♣ and 8♣ go up, and 6♥ has a space instead of 7♣
    assert key_idea_of(puzzle).breaks_rule and "pays" not in explain(puzzle)


def test_the_first_hint_names_no_card_and_no_habit_that_the_line_breaks(solved):
    for puzzle, key_idea, _, _ in solved:
        assert not re.search(CARD, idea(puzzle))
        assert (idea(puzzle) == puzzle.themes[0].lesson) != key_idea.breaks_rule


def test_the_easy_daily_breaks_no_rule_however_often_the_list_goes_round():
    first = date(2026, 12, 27)
    for name in {daily(first + timedelta(days)).easy for days in range(1500)}:
        assert keeps_to_guide(shipped().find(name)), name
    assert daily(date(2026, 12, 25)).easy == "c4mf5n"  # past days keep theirs


def test_a_card_that_is_coming_is_one_that_the_story_tells_of(solved):
    for puzzle, _, words, _ in solved:
        story, _, caution = words.partition("That pays only")
        assert all(card in story for card in re.findall(CARD, caution)), puzzle.id


def test_a_build_that_only_digs_says_for_what():
    assert explain(shipped().find("cc7vbm")).startswith("10♠ goes on J♥ to uncover 5♠, then")
