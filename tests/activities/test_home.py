import re
import subprocess
import sys
from datetime import timedelta
from unittest.mock import patch

import pytest

from nerts_cli.activities.home.activity import Home
from nerts_cli.activities.home.menu import MENU
from nerts_cli.activities.train.activity import WorkoutActivity
from nerts_cli.store.saving import unfinished_game
from nerts_cli.ui.frame import read_page
from nerts_cli.ui.stack import Stack
from tests.benchmarks.trainee import Trainee
from tests.contexts import Clock, context_at, farewell, screen
from tests.pseudo_terminal import Terminal
from tests.reviews import idle_out, keep, neglected
from tests.store.commands import nerts
from tests.terminal.test_keyboard import Typist


def words(stack):
    return " ".join(screen(stack).split())


def type_in(stack, *lines):
    for line in lines:
        stack.submit(line)
        while stack.top.thinking:
            stack.think()
    return words(stack)


def home_of(trainee):
    """What it shows, and what Enter starts."""
    with trainee.visit() as context:
        stack = Stack(Home(context))
        shown = words(stack)
        type_in(stack, "")
        opened = stack.first.child
        started = "train" if isinstance(opened, WorkoutActivity) else opened.command
        stack.close()
    return shown, started.removeprefix("nerts ")


@pytest.mark.slow
def test_it_follows_the_player_from_day_to_day(quick_reviews):
    trainee = Trainee("no-merge", rating=0)
    shown, command = home_of(trainee)
    assert "Learn Nerts" in shown and "Streak" not in shown and command == "train"
    trainee.train()
    trainee.next_day()
    shown, _ = home_of(trainee)
    assert "Do today's workout" in shown and "1 day, and today's workout makes it 2" in shown
    trainee.train(2)
    shown, command = home_of(trainee)
    assert "Step 3 is next" in shown and command == "train"
    trainee.train()
    shown, command = home_of(trainee)
    assert (
        "Try rung 1" in shown and "2 days, counting today" in shown and command == "play --ladder"
    )
    trainee.next_day()
    shown, _ = home_of(trainee)
    assert "makes it 3" in shown and "Seeing" in shown
    assert "Due" not in shown and "missed" not in shown and "mistakes" not in shown


OPENS = {
    "t": "How does your family play?",
    "p": "unfinished game",
    "c": "Shuffle a real deck",
    "f": "Nobody yet",
    "k": "Who is playing?",
    "r": "Game 1, 1 round",
    "s": "getting better",
    "d": "1 of 3: easy",
}


@pytest.mark.parametrize(
    "item", [each for each in MENU if each.start], ids=lambda item: item.command
)
def test_one_key_opens_a_real_command_which_comes_back(item, quick_reviews):
    keep(idle_out(neglected()))
    typist = Typist(Home(context_at()))
    stack = typist.stack
    assert f"{item.key} {item.does}" in words(stack)
    typist.press(item.key.upper())
    while stack.top.thinking:
        assert "Reviewing 1 round" in words(stack)
        stack.think()
    assert OPENS[item.key] in words(stack)
    typist.press("quit\r")
    assert stack.top is stack.first and not stack.done and item.does in words(stack)
    assert nerts(*item.command.split(), "--help").code == 0


def test_hosting_runs_by_itself_and_then_the_home_screen_comes_back():
    home = Home(context_at())
    Typist(home).press("o")
    assert (home.done, home.command) == (True, "host")
    with (
        patch("nerts_cli.terminal.launch.home", side_effect=["host", ""]) as shown,
        patch("nerts_cli.terminal.shared_table.host") as hosted,
    ):
        assert nerts().code == 0
    assert (shown.call_count, hosted.call_count) == (2, 1)


def test_a_player_who_has_people_is_not_sent_up_the_ladder(quick_reviews):
    trainee = Trainee()
    trainee.keep_score(Mum=5)
    ending = " ".join(read_page(trainee.train()[1]))
    with trainee.visit() as context:
        shown = words(Stack(Home(context)))
    assert "Play with real cards" in shown and "To catch Mum" in shown
    assert not re.search("(?i)ladder|rung", shown + ending) and len(MENU) <= 9


def test_results_are_shown_and_then_fresh_figures_and_they_stay_in_the_terminal():
    stack = Stack(Home(context_at()))
    assert "To share" in type_in(stack, "d", *["s, skip"] * 3)
    assert "1 day, counting today" in type_in(stack, "")
    type_in(stack, "s", "", "q")
    assert stack.done and "To share" in farewell(stack.first)


def test_it_notices_midnight_with_no_key_pressed():
    clock = Clock()
    stack = Stack(Home(context_at(clock)))
    stack.tick(0)
    before = type_in(stack, "d", *["s, skip"] * 3, "")
    clock.now += timedelta(hours=12)
    stack.tick(stack.top.wake_ms())
    assert f"{clock.now:%A}" not in before and f"{clock.now:%A}" in words(stack)
    assert "today's workout makes it 2" in words(stack)


def test_what_cannot_be_opened_says_why():
    stack = Stack(Home(context_at()))
    assert "There is no game to review yet" in type_in(stack, "r") and stack.top is stack.first


@pytest.mark.parametrize(
    ("lines", "parting"),
    [
        (["p", "", "turn"], "Saved."),
        (["t", "", *["skip"] * 3, "", "", "", "turn"], "Your place is kept"),
    ],
)
@pytest.mark.parametrize("interrupted", [True, False])
def test_however_a_game_is_left_it_is_saved_and_free(lines, parting, interrupted):
    stack = Stack(Home(context_at()))
    type_in(stack, *lines)
    record = stack.top.game.record
    assert not unfinished_game(stack.first.store)
    if interrupted:
        stack.close()
    else:
        assert parting in type_in(stack, "quit")
    assert stack.top is stack.first and parting in farewell(stack.first)
    assert unfinished_game(stack.first.store).record.rounds[0].events == record.rounds[0].events


@pytest.mark.parametrize(("keys", "leaves"), [("q", True), ("help\r", False), ("z\r", False)])
def test_other_keys_start_nothing(keys, leaves):
    with Trainee().visit() as context:
        home = Home(context)
    Typist(home).press(keys)
    assert (home.done, home.child) == (leaves, None)


def test_piped_it_prints_the_commands_and_exits():
    result = nerts()
    assert result.code == 0 and not result.err and "Start with `nerts train`" in result.words
    assert all(
        f"nerts {name}" in result.words
        for name in ("deck", "people", "host", "play", "puzzle", "--help")
    )


def test_on_a_terminal_enter_starts_the_next_thing():
    with Terminal() as terminal:
        terminal.wait_for("Learn Nerts")
        terminal.go_on("How does your family play?")
        terminal.go_on("Today's workout")
        terminal.go_on("lesson 1 of 9")
        terminal.enter("quit")
        terminal.wait_for("Go on with today's workout")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0 and terminal.restored
        assert "Your place is kept" in terminal.text


def test_it_loads_neither_the_coach_nor_the_catalogue():
    code = "import sys, nerts_cli.activities.home.activity; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "nerts_cli.activities.home.activity" in loaded
    assert "coach.plans" not in loaded and "training.puzzles" not in loaded
