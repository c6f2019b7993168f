import subprocess
import sys

import pytest

from nerts_cli.app.home import SHORTCUTS, Home
from tests.app.contexts import screen
from tests.benchmarks.trainee import Trainee
from tests.pseudo_terminal import Terminal
from tests.store.commands import nerts
from tests.terminal.test_keyboard import Typist


def home_of(trainee):
    """What it shows, and what Enter starts."""
    with trainee.visit() as context:
        home = Home(context)
    shown = " ".join(screen(home).split())
    home.submit("")
    return shown, home.chosen.command


def test_it_follows_the_player_from_day_to_day(quick_reviews):
    trainee = Trainee("no-merge", solves=0)
    shown, command = home_of(trainee)
    assert "Learn Nerts" in shown and "Streak" not in shown and command == "train"
    trainee.train()
    trainee.next_day()
    assert "Do today's workout" in home_of(trainee)[0]
    trainee.train(2)
    shown, command = home_of(trainee)
    assert "Step 3 is next" in shown and "1 day, counting today" in shown and command == "train"
    trainee.train()
    shown, command = home_of(trainee)
    assert "Try rung 1" in shown and command == "play --ladder"
    trainee.next_day()
    shown, _ = home_of(trainee)
    assert "puzzles make it 2" in shown and "3 missed puzzles" in shown and "Seeing" in shown


@pytest.mark.parametrize("shortcut", SHORTCUTS, ids=lambda shortcut: shortcut.command)
def test_one_key_picks_a_real_command(shortcut):
    with Trainee().visit() as context:
        home = Home(context)
    assert f"{shortcut.key} {shortcut.does}" in " ".join(screen(home).split())
    Typist(home).press(shortcut.key.upper())
    assert home.done and home.chosen == shortcut
    assert nerts(*shortcut.command.split(), "--help").code == 0


@pytest.mark.parametrize(("keys", "leaves"), [("q", True), ("help\r", False), ("z\r", False)])
def test_other_keys_start_nothing(keys, leaves):
    with Trainee().visit() as context:
        home = Home(context)
    Typist(home).press(keys)
    assert (home.done, home.chosen) == (leaves, None)


def test_piped_it_prints_the_commands_and_exits():
    result = nerts()
    assert result.code == 0 and not result.err and "Start with `nerts train`" in result.words
    assert all(f"nerts {name}" in result.words for name in ("learn", "play", "puzzle", "--help"))


def test_on_a_terminal_enter_starts_the_next_thing():
    with Terminal() as terminal:
        terminal.wait_for("Learn Nerts")
        terminal.go_on("Today's workout")
        terminal.go_on("lesson 1 of 8")
        terminal.enter("quit")
        assert terminal.wait_for_exit() == 0 and terminal.restored
        assert "Your place is kept" in terminal.text


def test_it_loads_neither_the_coach_nor_the_catalogue():
    code = "import sys, nerts_cli.app.home; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "nerts_cli.app.home" in loaded
    assert "coach.plans" not in loaded and "training.puzzles" not in loaded
