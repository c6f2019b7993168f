"""Keys as a terminal sends them, through the keyboard to every activity that has a screen."""

import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser

from nerts_cli.activities.deck.activity import DeckActivity
from nerts_cli.activities.hint.activity import TableForm
from nerts_cli.activities.hint.answer import Budget
from nerts_cli.activities.home.activity import Home
from nerts_cli.activities.learn import LearnActivity
from nerts_cli.activities.play.play_on import play_on
from nerts_cli.activities.play.setup import Setup
from nerts_cli.activities.play.sheet_review import sum_up
from nerts_cli.activities.puzzle.daily import Daily
from nerts_cli.activities.puzzle.drill import Drill
from nerts_cli.activities.puzzle.rush import Rush
from nerts_cli.activities.puzzle.series import Series
from nerts_cli.activities.puzzle.show import OnePuzzle
from nerts_cli.activities.review.browser import ReviewBrowser
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, rounds_to_review
from nerts_cli.activities.seeing.activity import seeing_drill
from nerts_cli.activities.train.activity import WorkoutActivity
from nerts_cli.engine.rules import STANDARD
from nerts_cli.notation.commands import Verb
from nerts_cli.terminal.drivers.keyboard import Keyboard
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.training.puzzles import coming
from nerts_cli.ui.frame import HEIGHT, read_page
from nerts_cli.ui.stack import Stack
from tests.contexts import Clock, combination, context_at, judgement, screen
from tests.players import MERGE, Player
from tests.reviews import neglected, review_of

RIVAL_GOES_OUT = "call: auto; nerts: QC +3; piles: KS / KC / 7H / 7D; [rival Ada]; nerts: AS"


class Typist:
    def __init__(self, activity):
        self.activity, self.stack = activity, Stack(activity)
        self.keyboard, self.now_ms = Keyboard(self.stack), 0
        self.stack.tick(0)

    @property
    def typed(self):
        return self.keyboard.typing.text

    def press(self, data, after_ms=1000):
        """All of `data` arrives in one read."""
        keys = []
        Vt100Parser(keys.append).feed_and_flush(data)
        self.now_ms += after_ms
        self.stack.tick(self.now_ms)
        self.keyboard.press(keys, self.now_ms)


def game(position=MERGE, **settings):
    player = Player(position, **settings)
    return player, Typist(player.activity)


def my_moves(player):
    return [event for event in player.round.record.events if event.seat == 0]


def review():
    played = neglected(turns=6)
    (subject,) = rounds_to_review(played.record, 1, 0)
    reviewed = ReviewedRound(subject, review_of(played, playouts=200))
    return ReviewBrowser(context_at(), GameReview(1, STANDARD, [reviewed]), play_on)


def workout():
    activity = WorkoutActivity(context_at())
    activity.submit("skip")
    return activity


def filling(*lines):
    activity = TableForm(context_at(), Budget(200, 0))
    for line in lines:
        activity.submit(line)
    return activity


ACTIVITIES = {
    "game": lambda: Player(RIVAL_GOES_OUT, deal=False, pace=2, setup={"rounds": 2}).activity,
    "quick": lambda: Player(MERGE, quick=True, coach="nudge").activity,
    "tutor": lambda: Player(MERGE, coach="tutor").activity,
    "lessons": lambda: LearnActivity(context_at()),
    "daily": lambda: Daily(context_at()),
    "drill": lambda: Drill(context_at()),
    "both kinds": lambda: Series(context_at(), "test", [judgement(), combination()]),
    "spoiler": lambda: OnePuzzle(context_at(), max(coming(Clock().now.date())), can_ask=True),
    "rush": lambda: Rush(context_at()),
    "spot": lambda: seeing_drill(context_at(), "spot"),
    "flip": lambda: seeing_drill(context_at(), "flip"),
    "watch": lambda: seeing_drill(context_at(), "watch"),
    "review": review,
    "home": lambda: Home(context_at()),
    "first workout": lambda: WorkoutActivity(context_at()),
    "deck": lambda: DeckActivity(context_at(), Setup(1)),
    "workout": workout,
    "sheet": lambda: Player(RIVAL_GOES_OUT, reviewer=sum_up, turns=True).activity,
    "empty table": filling,
    "filled table": lambda: filling("qc 9", "ks qh", "8s", "7h", "4c"),
}
KEYS = st.sampled_from(
    [*"\r\r\r\r??  upnw1234.,[]abysт\x1b\x7f\x11\x17", "\x1b[C", "\x1b[A", "\x1b[99;9u", "32\rw3\r"]
    + ["\t", "\x1b[Z", "7h", " 9", "-", "rivals 1\r"]
    + [f"{verb.words[0]}\r" for verb in Verb if verb not in (Verb.QUIT, Verb.CLOSE)]
)
# The time since the last read, its keys, and the slices of thought that were already arranged.
READS = st.tuples(
    st.sampled_from([0, 30, 400, 1500, 70_000]), st.lists(KEYS, max_size=6), st.integers(0, 40)
)


@pytest.mark.slow(except_first=2)
@pytest.mark.many_playouts
@pytest.mark.parametrize("name", ACTIVITIES)
@settings(max_examples=15)
@given(reads=st.lists(READS, min_size=8, max_size=20))
def test_no_bursts_of_keys_break_any_screen(name, reads):
    with TemporaryDirectory() as home, patch.dict(os.environ, NERTS_HOME=home):
        activity = ACTIVITIES[name]()
        typist = Typist(activity)
        for after_ms, keys, slices in reads:
            typist.press("".join(keys), after_ms)
            if activity.done:
                break
            for _ in range(slices):
                typist.stack.think()
            typist.stack.top.preview(typist.typed)
            assert len(draw_frame(typist.stack.frame(), Look(), HEIGHT)) < HEIGHT
            assert typist.typed.isprintable()
        typist.stack.close()
        activity.store.close()


@pytest.mark.parametrize("name", ACTIVITIES)
def test_help_fits_the_screen_and_lists_every_command_that_is_taken(name):
    activity = Stack(ACTIVITIES[name]()).top
    activity.submit("y")
    activity.submit("help")
    page = activity.frame().body
    listed = {word for row in page.blocks[-1].rows for word in row[0].split()}
    assert {verb.words[0] for verb in activity.verbs()} <= listed
    drawn = " ".join(screen(activity).split())
    assert all(" ".join(" ".join(row).split()) in drawn for row in page.blocks[-1].rows)
    assert read_page(page)[0] in drawn


@pytest.mark.parametrize(
    ("keys", "settings", "moves"),
    [
        (["?turn\r"], {}, 1),
        (["? "], {"quick": True}, 1),
        (["\r", "u\r"], {"coach": "tutor"}, 0),
    ],
)
def test_thought_that_a_move_has_called_off_is_harmless(keys, settings, moves):
    player, typist = game(**settings)
    typist.press("".join(keys))
    assert not player.activity.think() and len(my_moves(player)) == moves


@pytest.mark.parametrize("gap_ms", [30, 333, 600])
@pytest.mark.parametrize(("key", "quick"), [("\r", False), (" ", True)])
def test_the_score_sheet_stays_until_the_tapping_has_stopped(gap_ms, key, quick):
    player, typist = game(RIVAL_GOES_OUT, pace=2, quick=quick)
    for _ in range(12_000 // gap_ms):
        typist.press(key, gap_ms)
    assert "Ada went out." in player.words
    typist.press(key)
    assert "round 2" in player.words


def test_an_enter_meant_for_the_stock_does_not_skip_the_score_sheet():
    player, typist = game(RIVAL_GOES_OUT)
    while not player.round.over:
        typist.press("", 100)
    typist.press("\r", 100)
    typist.press("turn\r")
    assert "Ada went out." in player.words
    typist.press("\r")
    assert "round 2" in player.words


def test_a_held_enter_deals_and_no_more_but_taps_turn_the_stock():
    player, typist = game(deal=False)
    for _ in range(90):
        typist.press("\r", 30)
    assert not my_moves(player)
    for _ in range(5):
        typist.press("\r", 200)
    assert len(my_moves(player)) == 5


@pytest.mark.parametrize("gap_ms", [33, 333])
def test_a_held_enter_gives_one_answer_in_spot(gap_ms):
    spotting = seeing_drill(context_at(), "spot")
    typist = Typist(spotting)
    typist.press("\r")
    typist.press("\r")
    for _ in range(30):
        typist.press("\r", gap_ms)
    assert " of 1 right" in spotting.frame().corner


@pytest.mark.parametrize("stray", ["b", "т", "s", "qu", "15", "/"])
def test_a_stray_key_does_not_swallow_quick_moves(stray):
    player, typist = game(quick=True)
    for key in f"{stray}32n3 ":
        typist.press(key, 150)
    assert len(my_moves(player)) == 3 and typist.typed == ""


def test_a_letter_that_begins_nothing_is_refused_at_once():
    player, typist = game(quick=True)
    typist.press("b")
    assert "'b' is not a command" in player.words and typist.typed == ""


@pytest.mark.parametrize(
    "noise",
    [
        "\x1b[15~",
        "\x1b[57399;9u",
        "\x1b[I",
        "\x1bOz",
        "\x1b]11;rgb:0/0/0\x07",
        "\x1bx",
        "\x11",
        "\x00",
    ],
)
def test_keys_without_a_meaning_leave_the_line_as_it_was(noise):
    _, typist = game()
    for keys in ("3", noise, "2"):
        typist.press(keys)
    assert typist.typed == "32"


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("\x7f", "31, n"),
        ("\x1b", ""),
        ("\x15", ""),
        ("\x17", "31, "),
        ("\x1b[D\x7fw", "31, w3"),
        ("\x01\x0b", ""),
    ],
)
def test_the_line_can_be_edited(keys, left):
    _, typist = game()
    typist.press("31, n3")
    typist.press(keys)
    assert typist.typed == left


@pytest.mark.parametrize("marked", [True, False])
def test_a_huge_paste_is_ignored_whole_and_a_small_one_is_played(marked):
    player, typist = game(pace=600)
    text = "turn\n" * 4000
    reads = [f"\x1b[200~{text}\x1b[201~"] if marked else [text[:1024]] * 20 + ["turn\n"]
    for data in reads:
        typist.press(data, 5)
    assert not my_moves(player) and "too long" in player.words
    typist.press("\x1b[200~32\r\nn3\r\n\x1b[201~")
    assert len(my_moves(player)) == 2
