from dataclasses import replace

import pytest

from nerts_cli.activities.play.play_on import play_on
from nerts_cli.activities.review.browser import ReviewBrowser
from nerts_cli.activities.review.last_round import lesson, lesson_of_last_round
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, rounds_to_review
from nerts_cli.coach.review.focus import Losses
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.weighing import Gap, finish
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.game import GameRecord
from nerts_cli.store.reviews.games import stored_review
from nerts_cli.store.saving import start_game
from nerts_cli.store.settings import Settings
from tests.benchmarks.review import play
from tests.contexts import context_at, enter, screen
from tests.reviews import idle_out, neglected

pytestmark = pytest.mark.many_playouts


@pytest.fixture(scope="module")
def game():
    record = GameRecord(STANDARD, 4, 0, rounds=play("no-merge", 0, rounds=3))
    subjects = rounds_to_review(record, 7, 0)
    rounds = [
        ReviewedRound(s, finish(review_round(s.played, 0, playouts=12_000))) for s in subjects
    ]
    return GameReview(7, STANDARD, rounds)


def test_enter_visits_every_mistake_costliest_first_and_each_fits_the_screen(game):
    browser, total = ReviewBrowser(context_at(), game, play_on), len(game.findings)
    assert f"the 5 costliest of {total} mistakes" in screen(browser)
    assert "Practise with" in screen(browser)
    costs = []
    for rank in range(1, total + 1):
        costs.append(float(enter(browser, "").split()[1]))
        assert f"{rank} of {total}: " in screen(browser)
    assert costs == sorted(costs, reverse=True)
    assert "last mistake" in enter(browser, "") and "Judgement" in screen(browser)


def test_stepping_crosses_rounds_and_stops_at_the_ends(game):
    browser = ReviewBrowser(context_at(), game, play_on)
    assert "first move" in enter(browser, ".", ",")
    enter(browser, "round 2")
    assert "round 2" in screen(browser) and "move 1 of" in screen(browser)
    enter(browser, "back")
    assert "round 1" in screen(browser)
    assert "last move" in enter(browser, "r3", *["."] * 200)


@pytest.mark.parametrize("line", ["0", "999", "round 9", "play", "plya", "\x1b[2J", "9" * 5000])
def test_a_bad_line_is_refused_in_words(game, line):
    browser = ReviewBrowser(context_at(), game, play_on)
    assert not browser.submit(line) and not browser.done
    assert browser.frame().notes and "\x1b" not in screen(browser)


def test_the_sheets_lesson_is_short_and_about_what_cost_most(game):
    for subject, review in game.rounds:
        said = lesson(review, subject.played)
        assert len(said) <= 200
        assert words.why(max(review.findings, key=lambda each: each.gap.loss)) in said
        clean = replace(review, findings=(), skills={})
        assert lesson(clean, subject.played) == "No single move was a clear mistake."
        slow = replace(clean, speed=replace(review.speed, pace_ms=5000, cost=Gap(6, 1)))
        assert "5 s a move against 3 s" in lesson(slow, subject.played)


@pytest.mark.parametrize("on_screen", [True, False])
def test_the_sheets_lesson_is_that_of_the_stored_review(quick_reviews, on_screen):
    context = context_at(on_screen=on_screen)
    saved = start_game(context.store, idle_out(neglected()).record)
    thinking = lesson_of_last_round(context, saved)
    for _ in range(10):  # it works in slices
        next(thinking)
    said, (subject,) = finish(thinking), rounds_to_review(saved.record, saved.id, 0)
    assert "Your 6♠ pile fits on 7♥" in said
    assert said == lesson(stored_review(context.store, subject), subject.played)


def test_playing_on_is_against_that_games_rivals_and_not_those_of_the_settings(game):
    context = replace(context_at(), settings=Settings(against=["Mum=easy@9"], handicap=3))
    browser = ReviewBrowser(context, game, play_on)
    enter(browser, "1", "play")
    assert browser.child.game.record.seats == ()


@pytest.mark.parametrize(("pace_ms", "is_slow"), [(3100, False), (3600, True)])
def test_a_tenth_of_a_second_is_never_the_lesson(game, pace_ms, is_slow):
    review = game.rounds[0].review
    speed = replace(review.speed, pace_ms=pace_ms, rivals_pace_ms=3000, cost=Gap(1.5, 0.1))
    assert (Losses.of(replace(review, skills={}, speed=speed)).focus() == "speed") == is_slow
