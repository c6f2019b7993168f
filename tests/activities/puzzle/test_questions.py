from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.activities.puzzle.series import Series
from nerts_cli.coach.steps import practice_table
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.solver import solve
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import PuzzleKind, shipped
from nerts_cli.training.puzzles.combinations.solving import Solving
from tests.contexts import combination, context_at, enter, judgement, screen
from tests.tables import moves_of, view_of

WHY = "Why: 6♠ merges onto 7♥, and your K♦ gets the space."


def start(puzzle, on_screen=True):
    received = []

    class Listening(Series):
        def record(self, outcome):
            received.append(outcome)
            super().record(outcome)

    return Listening(context_at(on_screen=on_screen), "test", [puzzle]), received


def sample(kind, count):
    entries = shipped().select(kind)
    return [entry.load() for entry in Random(1).sample(entries, min(count, len(entries)))]


def test_the_shortest_line_solves_it_and_the_reason_follows():
    activity, received = start(combination())
    assert "Clear 2 Nerts cards. Par is 3 moves." in enter(activity)
    said = enter(activity, "14", "n1", "n1")
    assert "Solved! 3 moves" in said
    assert WHY in said
    assert received == [Outcome(Grade.SOLVED, True)]


def test_a_longer_line_solves_it_too():
    activity, received = start(combination())
    assert "Solved! 4 moves. Par is 3: 14, n1, n1." in enter(activity, "14, 21, n2, n2")
    assert received == [Outcome(Grade.SOLVED, True)]


def test_another_way_to_par_is_shown_the_line_that_the_reason_tells_of():
    view = view_of("nerts: KD +5; piles: 6S / 7H / 7D / 2C")
    puzzle = replace(combination(), view=view, goal=1, solution=moves_of("12, n1", view))
    assert "2 moves, and none is shorter. Why: 6♠" in enter(start(puzzle)[0], "12, n1")
    assert "2 moves, which is par. So is 12, n1. Why: 6♠" in enter(start(puzzle)[0], "13, n1")


def test_a_losing_move_is_reported_at_once_with_its_cost_and_stops_the_chain():
    activity, received = start(combination())
    said = enter(activity, "14, w1, 12")
    assert "none of the 2 can go now, which strands K♦ and Q♠" in said
    assert "4♥ took a space that you needed. Type u" in said
    assert received == [Outcome(Grade.MISSED, False)]
    assert "Solved!" in enter(activity, "u", "n1, n1")
    assert received[-1] == Outcome(Grade.MISSED, True)


def test_a_lost_goal_of_one_card_names_the_card_and_gives_no_count():
    puzzle = combination()
    activity, _ = start(replace(puzzle, goal=1, solution=puzzle.solution[:2]))
    assert "Out of reach: your K♦ can no longer go. 4♥ took a space" in enter(activity, "14, w1")


@pytest.mark.parametrize("line", ["", "turn", "wait", "stuck", "nerts", "n", "99", "\x1b[2J", "u"])
def test_the_stock_is_not_turned_and_a_refusal_is_no_mistake(line):
    activity, received = start(combination())
    assert not activity.submit(line)
    assert activity.question.solving.now.view == combination().view
    assert not received


def test_hints_come_in_steps_and_follow_the_players_own_line():
    activity, received = start(combination())
    assert f"The idea: {Theme.MERGE.lesson}" in enter(activity, "?")
    assert not activity.frame().body.hinted
    assert enter(activity, "?").endswith("The card: move 6♠ next.")
    assert "Type 14." in enter(activity, "?")
    assert "Type n2." in enter(activity, "14, 21", "?", "?")
    assert received == [Outcome(Grade.HINTED, False)]


def test_giving_up_is_a_miss_and_steps_through_the_solution():
    activity, received = start(combination())
    assert "Move 1 of 3: 6♠-5♦ onto 7♥" in enter(activity, "solution")
    assert received == [Outcome(Grade.MISSED, True)]
    assert "Move 2 of 3" in enter(activity, "", "", "u")
    assert WHY in enter(activity, "", "")
    assert len(activity.frame().body.view.me.nerts) == 8
    assert WHY in enter(activity, "", "") and "Type next" in screen(activity)
    enter(activity, "next")
    assert activity.done


def test_help_covers_the_table_until_enter():
    activity, _ = start(combination())
    enter(activity, "help")
    assert "What to type" in screen(activity)
    assert enter(activity, "") == enter(start(combination())[0])


def test_shipped_puzzles_can_be_solved_by_their_hints_and_fit_the_screen():
    for puzzle in sample(PuzzleKind.COMBINATION, 10):
        activity, received = start(puzzle)
        for _ in range(puzzle.par):
            line = enter(activity, "?", "?", "?").rpartition("Type ")[2].rstrip(".")
            enter(activity, line)
        assert "Solved!" in screen(activity)
        assert received[-1] == Outcome(Grade.HINTED, True)


@given(st.data())
def test_the_goal_is_called_lost_exactly_when_it_is(data):
    puzzle = data.draw(st.sampled_from(shipped().select(PuzzleKind.COMBINATION))).load()
    solving = Solving(puzzle)
    for _ in range(6):
        table = practice_table(solving.now.view)
        moves = table.seats[0].layout.card_moves(table.foundations)
        if solving.solved or not moves:
            break
        solving.play(data.draw(st.sampled_from(moves)))
        best = solving.now.cleared + solve(solving.now.view, turns=False).cleared
        assert solving.lost == (best < puzzle.goal)
    if solving.moves:
        solving.undo()
        assert not solving.lost


def test_a_goal_below_the_most_that_can_go_ends_there():
    whole = combination()
    activity, _ = start(replace(whole, goal=1, solution=whole.solution[:2]))
    assert "Solved!" in enter(activity, "14, 21, n2")


def test_a_typo_is_told_how_to_move_only_while_a_move_is_wanted():
    assert "Moves look like" in enter(start(combination())[0], "zz")
    assert "Moves look like" in enter(start(judgement())[0], "zz")
    assert "Press Enter" in enter(start(combination())[0], "14, n1, n1", "zz")
