"""Proves the puzzles that ship."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from nerts_cli.coach.steps import after, is_open
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.engine.solver import solve
from nerts_cli.engine.worlds import Worlds
from nerts_cli.training.drill import draw
from nerts_cli.training.mining.choosing import Originals
from nerts_cli.training.mining.combinations import steady_clears
from nerts_cli.training.mining.rounds import id_of
from nerts_cli.training.mining.themes import themes_of
from nerts_cli.training.puzzles import PuzzleKind, coming, daily, shipped
from nerts_cli.training.puzzles.combinations.proofs import Proof
from nerts_cli.training.puzzles.combinations.words import explain
from nerts_cli.training.puzzles.lines import entry_of
from nerts_cli.training.puzzles.schedule import parse_day
from tests.training.puzzles.loaded import in_use_of, sample

pytestmark = pytest.mark.slow

FIRST_DAY = date(2026, 12, 1)


@pytest.fixture(scope="module")
def combinations():
    return in_use_of(PuzzleKind.COMBINATION)


@pytest.fixture(scope="module")
def judgements():
    return in_use_of(PuzzleKind.JUDGEMENT)


def test_there_are_enough_and_none_is_nearly_another(combinations, judgements):
    assert len(combinations) >= 1500
    assert len(judgements) >= 800
    originals = Originals()
    assert [puzzle.id for puzzle in combinations + judgements if not originals.admit(puzzle)] == []
    for puzzles in (combinations, judgements):
        stacks = Counter(puzzle.view.rules.stacks for puzzle in puzzles)
        assert stacks["any"] > stacks["whole"] >= 50


def test_ids_and_lines_follow_from_the_content(combinations, judgements):
    for puzzle in sample(combinations + judgements, 300, 50):
        assert puzzle.id == id_of(puzzle.kind, puzzle.view)
        assert entry_of(puzzle) == shipped().entries[puzzle.id]


def test_every_goal_is_the_maximum_and_every_par_the_shortest(combinations):
    for puzzle in combinations:
        found = solve(puzzle.view, turns=False)
        assert (found.proved, found.cleared, len(found.moves)) == (True, puzzle.goal, puzzle.par)


def test_every_solution_works_whatever_the_hidden_cards_are(combinations):
    for seed, puzzle in enumerate(combinations):
        alone = replace(puzzle.view, hands=(puzzle.view.me,))
        table = after(Worlds(alone, seed).sample(), puzzle.solution)
        assert table.seats[0].layout.nerts_left == len(alone.me.nerts) - puzzle.goal
        assert TURN not in puzzle.solution


def test_no_face_down_card_is_shown_unless_it_moves(combinations):
    for puzzle in combinations:
        me = puzzle.view.me
        shown = {*me.nerts, *me.waste[1:], *me.stock} - {0}
        assert shown <= {moved_card(move) for move in puzzle.solution}


def test_themes_are_those_that_the_solution_needs(combinations):
    for puzzle in sample(combinations, 1000, 100):
        assert puzzle.themes == themes_of(Proof(puzzle.view, puzzle.goal, puzzle.solution))


def test_steady_play_falls_short_in_most_combinations(combinations):
    short = sum(steady_clears(puzzle.view) < puzzle.goal for puzzle in combinations)
    assert short >= len(combinations) / 2


def test_400_days_are_pinned_with_no_repeat():
    entries = shipped().entries
    days = [[entries[name] for name in daily(FIRST_DAY + timedelta(n))] for n in range(400)]
    assert len({entry.id for day in days for entry in day}) == 1200
    for easy, hard, judgement in days:
        assert easy.kind is hard.kind is PuzzleKind.COMBINATION
        assert judgement.kind is PuzzleKind.JUDGEMENT
        assert easy.rating < 1200 < 1350 <= hard.rating
    for slot in (0, 1):
        same = sum(a[slot].themes[0] == b[slot].themes[0] for a, b in pairwise(days))
        assert same <= 20


def test_drills_keep_plenty_of_every_theme_and_rating():
    free = shipped().select(without=coming(FIRST_DAY))
    themes = Counter(theme for entry in free for theme in entry.themes)
    assert len(themes) >= 10
    assert set(themes) == set(shipped().themes())
    assert min(themes.values()) >= 50
    bands = Counter(entry.rating // 200 * 200 for entry in free)
    assert min(bands[rating] for rating in range(600, 2000, 200)) >= 50


def released(name):
    return Path(__file__).with_name(name).read_text().splitlines()


def test_every_day_that_could_be_played_keeps_its_puzzles():
    days = dict(map(parse_day, released("released-days.txt")))
    assert min(days) == FIRST_DAY
    assert {day: daily(day) for day in days} == days


def test_every_released_id_is_still_in_the_catalogue():
    names = {name for line in released("released-ids.txt") for name in line.split()}
    assert len(names) >= 4426
    assert names <= set(shipped().entries)


def test_coming_dailies_are_right_whether_or_not_piles_may_be_split():
    for day in range((date(2026, 12, 31) - FIRST_DAY).days, 800):
        easy, *others = map(shipped().find, daily(FIRST_DAY + timedelta(day)))
        assert not easy.foresight
        for puzzle in (easy, *others):
            whole = replace(puzzle.view, rules=replace(puzzle.view.rules, stacks="whole"))
            line = puzzle.solution if puzzle.kind is PuzzleKind.COMBINATION else puzzle.best
            assert puzzle.view.rules.stacks == "any" and is_open(whole, line), puzzle.id


def test_drills_prefer_combinations_that_carry_to_a_real_table(combinations):
    for puzzle in sample(combinations, 200, 30):
        assert puzzle.foresight == ("only because you can see" in explain(puzzle))
    entries, random = shipped().select(PuzzleKind.COMBINATION), Random(0)
    served = [entry for _ in range(30) for entry in draw(entries, 1300, {}, random)[:10]]
    assert 0 < sum(entry.foresight for entry in served) < 300 / 6
