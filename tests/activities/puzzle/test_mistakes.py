from datetime import timedelta

import pytest

from nerts_cli.activities.puzzle.drill import Drill
from nerts_cli.activities.puzzle.mistakes import MistakeQuestion, Mistakes
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.stats.loading import load_recent_losses
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import Gap
from nerts_cli.engine.rules import PRESETS
from nerts_cli.store.progress import current_rating
from nerts_cli.training.mistakes import Mistake, as_puzzle, drill_odds, is_solved_by
from nerts_cli.training.rating import FIRST_RATING
from tests.contexts import Clock, answer, context_at, enter, farewell, screen
from tests.reviews import MERGE, WASTED_SPACE, keep, keep_a_habit, neglected, scripted
from tests.store.commands import nerts
from tests.tables import moves_of, view_of

pytestmark = pytest.mark.usefixtures("quick_reviews")


def test_with_no_mistakes_it_says_where_they_come_from():
    keep(scripted(MERGE, "14, n1"))
    mistakes = Mistakes(context_at())
    assert mistakes.done and "`nerts play`" in farewell(mistakes)


@pytest.mark.parametrize("series", [Mistakes, Drill])
@pytest.mark.parametrize(("solves", "days"), [(True, [0]), (False, [0, 1])])
def test_a_mistake_comes_back_once_or_twice_and_moves_no_rating(series, solves, days):
    nerts("review", keep(neglected()))
    clock, served = Clock(), []
    for day in range(4):
        activity = series(context_at(clock))
        if not activity.done and isinstance(puzzle := activity.question.puzzle, Mistake):
            served.append(day)
            assert "points" not in screen(activity)
            assert ("Right!" in enter(activity, answer(puzzle) if solves else "turn")) == solves
            assert "You kept flipping the stock" in " ".join(screen(activity).split()) or not solves
            assert "more" not in farewell(activity)
        clock.now += timedelta(days=1)
    assert served == days and current_rating(context_at().store) == FIRST_RATING


def test_mistakes_come_from_every_game_and_the_same_one_only_once():
    keep(neglected())
    keep(neglected())
    keep(scripted(WASTED_SPACE, "w1"))
    mistakes, themes = Mistakes(context_at()), []
    while not mistakes.done:
        themes += mistakes.question.puzzle.themes
        assert "The move: " in enter(mistakes, "?", "?", "?")
        assert "Answer:" in enter(mistakes, "s")
        enter(mistakes, "")
    assert themes == [Theme.SAVE_SPACE, Theme.MERGE]


def test_typing_the_move_of_the_game_is_the_wrong_answer():
    keep(neglected())
    assert "Not this time" in enter(Mistakes(context_at()), "turn")


def test_mistakes_steer_the_drill():
    assert drill_odds(load_recent_losses(context_at().store)) == {}
    keep_a_habit()
    assert drill_odds(load_recent_losses(context_at().store))[Theme.MERGE] > 2


def test_a_mistake_says_which_rules_it_was_made_under():
    keep(neglected(rules=PRESETS["family"]))
    mistakes = Mistakes(context_at())
    assert mistakes.frame().title == ("your mistake 1", "first out wins")
    assert "You kept flipping the stock" in enter(mistakes, "14, n1")
    assert "% of a win" in enter(mistakes, "why")


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["14"], "Your move."),
        (["", "14", ""], "Enter alone does not answer"),
        (["14", "n1"], "Right!"),
        (["14", "u", "14, n1"], "Right!"),
        (["14", "turn"], "Not this time"),
        (["14", "jc1", "turn"], "Not this time"),
    ],
)
def test_a_mistake_is_answered_by_playing(lines, verdict):
    keep(neglected())
    assert verdict in enter(Mistakes(context_at()), *lines)


@pytest.mark.parametrize(
    ("line", "solved"),
    [("3", None), ("3, n1", True), ("n1", True), ("w1", False), ("3, w1", False), ("turn", False)],
)
def test_a_line_that_the_review_did_not_weigh_is_graded_too(line, solved):
    view = view_of("rivals: 3; nerts: 9D +5; waste: 4S +20; piles: - / QH JC / 2S AH / 8C 7H")
    played, better = (plan_of(view, moves_of(each, view)) for each in ("w1", "n1"))
    finding = Finding(0, 0, view, played, better, Theme.SAVE_SPACE, Gap(2, 0.1), 1, 0)
    assert is_solved_by(as_puzzle("mine-1", finding), tuple(moves_of(line, view))) is solved


def asked(position, played, better):
    view = view_of(position, unseen_rivals=3)
    played, better = (plan_of(view, moves_of(line, view)) for line in (played, better))
    finding = Finding(0, 0, view, played, better, Theme.SCORE, Gap(2, 0), 1, 0)

    class One(Series):
        def present(self, puzzle):
            return MistakeQuestion(puzzle)

    return One(context_at(), "mistakes", [as_puzzle("mine-1", finding)], rated=False)


def test_a_wrong_answer_is_told_what_the_review_would_say_of_it():
    position = "foundations: 7D; nerts: 7S +5; waste: 8D +5; piles: KC / 9C / 2D / 2C"
    said = enter(asked(position, "w", "w2, n2"), "turn")
    assert "You flipped past 8♦. It fits on 9♣; your Nerts card 7♠ could then go on it." in said
    assert "You flipped the stock with 7♠ still to play." in enter(
        asked(position, "w", "w2, n2"), "w2, turn"
    )


def test_a_wait_has_its_card_for_a_hint_and_its_reason_once_it_is_found():
    position = "foundations: 6C; nerts: QS +4; waste: 8C +9; piles: TC / 6H / JS / 2D"
    activity = asked(f"{position}; [rival Ada]; nerts: 7C +4", "turn", "wait")
    assert "think of what becomes of 8♣" in enter(activity, "?", "?")
    assert "Ada's Nerts card 7♣ is about to go up" in enter(activity, "wait") and screen(activity)
