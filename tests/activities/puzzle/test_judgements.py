"""Answering a judgement by playing it."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from nerts_cli.coach.steps import practice_table
from nerts_cli.engine.moves import WAIT, moved_card
from nerts_cli.notation.commands import format_move, format_plan
from nerts_cli.training.attempts import Grade, Outcome
from nerts_cli.training.puzzles import PuzzleKind, RightPlay, shipped
from nerts_cli.training.puzzles.wrong_moves import Buries, Delays, Misses, Opens, Spoils
from tests.activities.puzzle.test_questions import sample, start
from tests.contexts import answer, enter, judgement, screen
from tests.tables import cards, moves_of, view_of

RIVAL = "[rival]; nerts: {} +5; piles: KS / KC / KH / QD"


def made(position, best, lesson, *wrong_moves):
    view = view_of(position)
    line = tuple(moves_of(best, view)) if best else ()
    return replace(
        judgement(), view=view, best=line, lesson=lesson, wrong_moves=wrong_moves, choices=()
    )


def wrong_plans(puzzle):
    """The wrong plans that were measured, as they are typed."""
    wrong = (c.plan for c in puzzle.choices if c.is_wrong and WAIT not in c.plan)
    return [", ".join([*format_plan(plan, puzzle.view), "turn"]) for plan in wrong]


def race():
    position = "foundations: 2S; nerts: KD +8; piles: 9H / TC / 4D 3S / 6C; " + RIVAL.format("3S")
    return made(position, "3, 12, n1", RightPlay.ORDER, Misses(), Spoils(), Delays(*cards("3S")))


@pytest.mark.parametrize("on_screen", [True, False])
def test_it_looks_the_same_whichever_answer_is_right(on_screen):
    one, other = (start(judgement(empty), on_screen)[0] for empty in (True, False))
    assert one.frame() == other.frame()
    assert enter(one, "?") == enter(other, "?")
    assert enter(one, "") == enter(other, "")


@pytest.mark.parametrize(
    ("empty", "lines", "grade"),
    [
        (True, ["14, n1"], Grade.SOLVED),
        (True, ["14", "n1"], Grade.SOLVED),
        (True, ["14", "u", "14", "n1"], Grade.SOLVED),
        (True, [" TURN "], Grade.MISSED),
        (True, ["14", "turn"], Grade.MISSED),
        (True, ["14", "w1"], Grade.MISSED),
        (True, ["14", "21", "12"], Grade.MISSED),
        (False, ["14"], Grade.MISSED),
        (False, ["turn"], Grade.SOLVED),
        (False, ["s"], Grade.MISSED),
    ],
)
def test_it_is_graded_by_its_last_move_and_no_sooner(empty, lines, grade):
    activity, received = start(judgement(empty))
    enter(activity, *lines[:-1])
    assert not received
    enter(activity, lines[-1])
    assert received == [Outcome(grade, True)]


@pytest.mark.parametrize("line", ["", " ", "a", "b)", "c", "1", "n1", "wait", "call"])
def test_what_is_no_move_here_is_no_answer(line):
    activity, received = start(judgement())
    assert not activity.submit(line)
    assert not received


@pytest.mark.parametrize("lines", [["w, 34, n3"], ["w", "34", "n3"], ["34, w, n3"]])
def test_a_harmless_move_may_come_anywhere(lines):
    activity, received = start(shipped().find("j42v39"))
    assert "Right!" in enter(activity, *lines)
    assert received == [Outcome(Grade.SOLVED, True)]


def test_turning_with_a_space_to_be_had_is_said_to_miss_it():
    activity, _ = start(shipped().find("j42v39"))
    enter(activity, "w")
    assert activity.frame().body.view.me.waste == ()
    assert "3♦ was fine, but you turned with a space to be had" in enter(activity, "turn")
    assert [moved_card(move) for move in activity.frame().body.hinted] == list(cards("JD KH"))


def test_a_buried_card_is_shown_buried():
    activity, _ = start(judgement())
    assert enter(activity, "14").startswith(
        "Not this time: Do not move your 6♠ pile onto 7♥ for a space yet. A rival's Nerts card "
        "6♥ is about to go up, and your 7♥ follows it, for a point and the same space."
    )
    scene = activity.frame().body
    assert scene.pointed == ((0, *cards("7H")),)
    assert list(scene.view.me.piles[3]) == list(cards("7H 6S 5D"))


def test_a_card_that_was_needed_for_the_space_is_shown_covered():
    activity, _ = start(shipped().find("jdyr2w"))
    assert "3♥ covers 4♣" in enter(activity, "w2")
    assert (0, *cards("4C")) in activity.frame().body.pointed


def test_a_lost_race_is_shown_lost():
    activity, _ = start(race())
    assert "a rival's Nerts card 3♠ takes the one place" in enter(activity, "12, 3, n1")
    scene = activity.frame().body
    assert list(scene.view.foundations) == list(cards("3S"))
    assert scene.beaten_by.seat == 1 and scene.pointed == ((0, *cards("3S")),)
    assert scene.view.rivals[0].nerts == (0,) * 5


def test_the_race_is_only_half_of_the_answer():
    activity, received = start(race())
    enter(activity, "3")
    assert not received
    assert enter(activity, "12, n1") == (
        "Right! First send 3♠ up, before a rival's Nerts card 3♠ takes its place. "
        "Then move 9♥ onto 10♣, and your K♦ gets the space."
    )


def test_a_card_with_no_place_yet_is_not_said_to_be_racing():
    position = "foundations: 7H; nerts: KD +8; piles: QS JH / JC / 5D / 8H; " + RIVAL.format("9H")
    activity, _ = start(made(position, "", RightPlay.KEEP, Opens(*cards("8H"))))
    assert "8♥ up would open a place for a rival's Nerts card 9♥" in enter(activity, "4")
    assert list(activity.frame().body.view.foundations) == list(cards("9H"))


def test_a_card_that_goes_up_instead_of_being_buried_makes_the_point():
    position = "rivals: 3; foundations: 9C; nerts: KD +8; piles: 9H / JD TC / 4D / 6C"
    activity, _ = start(made(position, "2", RightPlay.KEEP, Buries(*cards("TC"))))
    assert re.match("Right! Send 10♣ up.*merging 9♥ would bury 10♣", enter(activity, "2"))


def test_the_third_hint_is_the_move_and_follows_the_players_own_line():
    activity, received = start(judgement(empty=True))
    assert enter(activity, "?", "?", "?").endswith("The move: 6♠-5♦ onto 7♥ (pile 4). Type 14.")
    assert activity.frame().body.hinted == judgement(empty=True).best[:1]
    enter(activity, "14")
    assert not activity.frame().body.hinted
    assert enter(activity, "?").endswith("Type n1.")
    enter(activity, "n1")
    assert received == [Outcome(Grade.HINTED, False), Outcome(Grade.HINTED, True)]
    assert enter(start(judgement())[0], "?", "?", "?").endswith("turn the stock. Type turn.")
    assert enter(start(shipped().find("j42v39"))[0], "w", "?", "?", "?").endswith("Type 34.")


def test_after_any_first_move_the_hints_lead_to_a_right_answer():
    went_back = 0
    for puzzle in sample(PuzzleKind.JUDGEMENT, 60):
        table = practice_table(puzzle.view)
        for move in table.seats[0].layout.card_moves(table.foundations):
            activity, received = start(puzzle)
            enter(activity, "?", "?", format_move(move, puzzle.view.me))
            for _ in range(0 if received[-1].finished else 8):
                typed = re.search(r"[Tt]ype (\w+)\.$", enter(activity, "?"))[1]
                went_back += typed == "u"
                assert activity.submit(typed)
                if received[-1].finished:
                    assert received[-1].grade is Grade.HINTED
                    break
            assert received[-1].finished
    assert went_back


def test_a_redraw_grades_nothing_again():
    activity, _ = start(judgement())
    said = enter(activity, "14")
    with patch(
        "nerts_cli.training.puzzles.judgements.grading._wrong_move", side_effect=AssertionError
    ):
        assert enter(activity) == said
        assert "That was the solution" in enter(activity, "s", "")


def test_a_retired_puzzle_whose_answer_is_to_wait_takes_that():
    assert "Right!" in enter(start(shipped().find("j3k72v"))[0], "wait")


def test_under_family_nothing_is_said_of_points():
    family = [p for p in sample(PuzzleKind.JUDGEMENT, 100) if p.view.rules.first_out]
    assert len(family) > 5
    for puzzle in family:
        for line in (answer(puzzle), *wrong_plans(puzzle)):
            activity, _ = start(puzzle)
            said = [enter(activity, each) for each in ("?", "?", "?", line, "why", "s")]
            assert "% of a win" in said[4]
            assert "point" not in " ".join(said).lower()


@pytest.mark.parametrize("empty", [True, False])
def test_figures_wait_under_why_and_stepping_ends_with_the_same_words(empty):
    activity, _ = start(judgement(empty))
    answered = enter(activity, "s")
    assert "1.5" not in answered and "about 1.5 points" in enter(activity, "why")
    stepped = enter(activity, "s", *[""] * len(activity.question.solution))
    assert stepped.endswith(answered.removeprefix("Answer:"))


def test_shipped_judgements_fit_the_screen_however_they_are_answered():
    entries = [entry for entry in shipped().entries.values() if entry.kind is PuzzleKind.JUDGEMENT]
    longest = sorted(entries, key=lambda entry: entry.body.partition(" | ")[0].count(","))[-15:]
    for puzzle in (entry.load() for entry in Random(0).sample(entries, 25) + longest):
        for number, line in enumerate((answer(puzzle), *wrong_plans(puzzle))):
            activity, _ = start(puzzle)
            enter(activity, "?", "?", "?")
            assert "│" in screen(activity).splitlines()[2] and "The move:" in screen(activity)
            enter(activity, line)
            assert ("Not this time" if number else "Right!") in screen(activity)
            enter(activity, "s", *[""] * 8)
            assert "Type next" in screen(activity)


@pytest.mark.parametrize(
    ("name", "line", "said"),
    [
        ("jcj8dq", "1, 31, n3", "cost you a move. Quicker: "),
        ("jfybwu", "w4, 2, n2", "Right! But J♣ cost you a move."),
        ("jv2ckn", "w4, 4", "Right! But 6♠ cost you a move."),
        ("j2yzun", "w, turn", "Right! Your way is as good"),
        ("j2yzun", "w, 2", "Winning the race with a rival's 6♥ is worth more"),
        ("j6d82g", "23, 7h2, 24", "Not this time: That is 3 moves with your"),
        ("jhsj2p", "32", "Not this time: 9♦ would bury 10♣"),
        ("jzut35", "w4, turn", "Not this time: You turned with a space"),
        ("jv2ckn", "w4, turn", "Not this time: You turned while 6♠ could go up."),
        ("jk3jv9", "w2", "6♠ could go straight up. While you build it, a rival's 6♠ takes"),
        ("j63xgv", "1", "10♦ is racing too, but the other race matters more"),
        ("j3qy6k", "2", "would open a place for a rival's Nerts card 8♦"),
        ("jf87rz", "1", "Winning the race with a rival's 8♣"),
        ("jpwcyw", "wait", "Nobody waits or calls here"),
        ("jmwa82", "32, n3", "Merging 7♣ would bury 8♥"),
        ("jnmvas", "s", "Send 2♥ up, then turn."),
    ],
)
def test_what_is_said_of_a_line_fits_that_line(name, line, said):
    activity, _ = start(shipped().find(name))
    assert said in enter(activity, line)
    screen(activity)


def test_nobody_is_told_to_turn_past_a_waste_card_that_they_have_not_seen():
    activity, _ = start(shipped().find("jv2ckn"))
    assert enter(activity, "w4, 14").endswith("Better: Send 6♠ up.")
