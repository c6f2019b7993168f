"""Proves the puzzles that ship."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from random import Random

import pytest

from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.steps import Source, after, practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import rank_of
from nerts_cli.engine.moves import TURN, moved_card
from nerts_cli.engine.solver import solve
from nerts_cli.engine.worlds import Worlds
from nerts_cli.training.mining.choosing import Seen
from nerts_cli.training.mining.combinations import steady_clears
from nerts_cli.training.mining.confirming import measure
from nerts_cli.training.mining.ideas import themes_of
from nerts_cli.training.mining.rounds import id_of
from nerts_cli.training.puzzles import Kind, coming, daily, shipped
from nerts_cli.training.puzzles.lines import entry_of
from nerts_cli.training.puzzles.proofs import Line
from nerts_cli.training.puzzles.verdicts import explain_answer, lesson_of

FIRST_DAY = date(2026, 12, 1)


@pytest.fixture(scope="module")
def combinations():
    return [entry.load() for entry in shipped().select(Kind.COMBINATION)]


@pytest.fixture(scope="module")
def judgements():
    return [entry.load() for entry in shipped().select(Kind.JUDGEMENT)]


def sample(puzzles, compiled, interpreted):
    return Random(0).sample(puzzles, compiled if COMPILED else interpreted)


def test_there_are_enough_and_none_is_nearly_another(combinations, judgements):
    assert len(combinations) >= 1500
    assert len(judgements) >= 750
    seen = Seen()
    assert [puzzle.id for puzzle in combinations + judgements if not seen.admit(puzzle)] == []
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
        assert puzzle.themes == themes_of(Line(puzzle.view, puzzle.goal, puzzle.solution))


def test_steady_play_falls_short_in_most_combinations(combinations):
    short = sum(steady_clears(puzzle.view) < puzzle.goal for puzzle in combinations)
    assert short >= len(combinations) / 2


def test_every_judgement_asks_a_fair_question_and_has_a_clear_answer(judgements):
    for puzzle in judgements:
        table = practice_table(puzzle.view)
        layout = table.seats[0].layout
        assert layout.nerts not in map(moved_card, layout.card_moves(table.foundations))
        assert 2 <= len({choice.plan for choice in puzzle.choices}) == len(puzzle.choices) <= 4
        assert {choice.empties for choice in puzzle.choices} == {True, False}
        plans = [plan_of(puzzle.view, choice.plan) for choice in puzzle.choices]
        chance = sum({plan.emptying.card for plan in plans if plan.emptying})
        for choice, plan in zip(puzzle.choices, plans, strict=True):
            assert choice.empties == bool(plan.emptying) == plan.makes_space_for_nerts
            assert choice.empties or choice.left_alone & chance == chance
            assert choice is puzzle.best or choice.loss >= max(0.75, 4 * choice.error)
        assert puzzle.left_alone_ms >= 5 * puzzle.view.me.pace_ms
        assert "usually right" in lesson_of(puzzle) and "playout" not in explain_answer(puzzle)


def test_a_sample_of_judgements_holds_in_fresh_worlds(judgements):
    """If a change of playout style fails this, run `nerts puzzle mine puzzles --recheck`."""
    for puzzle in sample(judgements, 30, 2):
        again = measure(puzzle, seed=20261201, worlds=2000 if COMPILED else 600)
        assert again.best.plan == puzzle.best.plan
        for was, now in zip(puzzle.choices, again.choices, strict=True):
            assert abs(was.loss - now.loss) <= 4 * (was.error**2 + now.error**2) ** 0.5


def test_emptying_is_right_about_half_the_time_in_every_theme(judgements):
    groups = {theme: [p for p in judgements if theme in p.themes] for theme in Theme}
    groups["plain merges"] = [
        puzzle
        for puzzle in groups[Theme.MERGE]
        if all(len(choice.plan) == 2 for choice in puzzle.choices if choice.empties)
    ]
    assert groups[Theme.KEEP_PILES] == judgements
    assert len(groups["plain merges"]) >= 100
    for name, group in groups.items():
        if len(group) >= 50:
            assert 0.4 <= sum(puzzle.best.empties for puzzle in group) / len(group) <= 0.6, name


def uses_waste(puzzle, choice):
    return any(step.source is Source.WASTE for step in plan_of(puzzle.view, choice.plan).steps)


FEATURES = {
    "order": lambda p: tuple(choice.empties for choice in p.choices),
    "lengths": lambda p: tuple(len(choice.plan) for choice in p.choices),
    "choices": lambda p: len(p.choices),
    "waste": lambda p: tuple(uses_waste(p, choice) for choice in p.choices),
    "themes": lambda p: p.themes,
    "rating": lambda p: p.rating // 100,
    "rules": lambda p: p.view.rules,
    "Nerts card": lambda p: rank_of(p.view.me.nerts_top),
    "Nerts cards left": lambda p: len(p.view.me.nerts),
    "the leading rival": lambda p: min(len(rival.nerts) for rival in p.view.rivals),
}


@pytest.mark.parametrize("feature", FEATURES)
def test_no_single_feature_predicts_the_answer(judgements, feature):
    """Not even with the best guess for each of its values."""
    for answer in (lambda p: p.best.empties, lambda p: p.choices.index(p.best)):
        answers = defaultdict(Counter)
        for puzzle in judgements:
            answers[FEATURES[feature](puzzle)][answer(puzzle)] += 1
        assert sum(max(counts.values()) for counts in answers.values()) <= 0.65 * len(judgements)


def test_400_days_are_pinned_with_no_repeat():
    entries = shipped().entries
    days = [[entries[name] for name in daily(FIRST_DAY + timedelta(n))] for n in range(400)]
    assert len({entry.id for day in days for entry in day}) == 1200
    for easy, hard, judgement in days:
        assert easy.kind is hard.kind is Kind.COMBINATION
        assert judgement.kind is Kind.JUDGEMENT
        assert easy.rating < 1200 < 1350 <= hard.rating
    for slot in (0, 1):
        same = sum(a[slot].themes[0] == b[slot].themes[0] for a, b in pairwise(days))
        assert same <= 20


def test_the_daily_answer_cannot_be_guessed(judgements):
    empties = {puzzle.id: puzzle.best.empties for puzzle in judgements}
    answers = [
        empties[day.judgement] for day in shipped().schedule.days if day.judgement in empties
    ]
    assert 0.4 <= sum(answers) / len(answers) <= 0.6
    assert 0.4 <= sum(a == b for a, b in pairwise(answers)) / len(answers) <= 0.6


def test_drills_keep_plenty_of_every_theme_and_rating():
    free = shipped().select(without=coming(FIRST_DAY))
    themes = Counter(theme for entry in free for theme in entry.themes)
    assert len(themes) >= 10
    assert set(themes) == set(shipped().themes())
    assert min(themes.values()) >= 50
    bands = Counter(entry.rating // 200 * 200 for entry in free)
    assert min(bands[rating] for rating in range(600, 2000, 200)) >= 50
