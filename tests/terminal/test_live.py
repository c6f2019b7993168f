"""The real program, in a pseudo-terminal."""

import os
import re
import shlex
import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.players import MERGE
from tests.pseudo_terminal import NERTS, Terminal


@pytest.fixture
def merge(tmp_path):
    """Flags that start at `MERGE`, against rivals who all but stand still."""
    (tmp_path / "merge.txt").write_text(MERGE.replace("; ", "\n"))
    return "--from", str(tmp_path / "merge.txt"), "--pace", "600"


def deal(terminal):
    terminal.wait_for("to deal")
    terminal.enter()
    terminal.wait_for("w waste")


def band(terminal, whose):
    lines = terminal.lines
    names = next(y for y, line in enumerate(lines) if "w waste" in line)
    return "\n".join(lines[1:4] if whose == "RIVALS" else lines[names : names + 8])


def test_typing_stays_while_rivals_move_and_is_never_markup():
    with Terminal("play", "--seed", "3", "--pace", "0.5") as terminal:
        deal(terminal)
        terminal.press("n1")
        terminal.wait_for("needs a red 10")
        before = band(terminal, "RIVALS")
        terminal.wait_until(lambda: band(terminal, "RIVALS") != before)
        assert terminal.typing == "n1"
        terminal.press("\x15\x1b[200~[red]\x1b[2Jx\x1b[201~\r")  # Ctrl-U, and a paste
        terminal.wait_for("'[red][2jx' is not a command")


def test_a_hint_needs_no_enter_and_lights_its_cards(merge):
    with Terminal("play", *merge) as terminal:
        deal(terminal)
        unlit = terminal.cell("K♠").bg
        terminal.press("?\r")  # the Enter is habit, and must not turn the stock
        terminal.wait_for("Type 32, n3:")
        terminal.enter("32")
        terminal.wait_for("Now type n3")
        assert terminal.cell("Q♣").bg != unlit and "4♠" in band(terminal, "YOU")


def test_quick_keys_and_ascii_without_colour(merge):
    env = {"NO_COLOR": "1", "PYTHONIOENCODING": "ascii"}
    with Terminal("play", "--quick", *merge, env=env) as terminal:
        deal(terminal)
        assert terminal.cell("7h").reverse and not terminal.cell("8S").reverse
        terminal.press("32n3 ")
        terminal.wait_for("Turned up")
        assert "8 left" in terminal.text and terminal.output.isascii()
        assert not re.search(rb"\x1b\[[\d;]*[34]8;[25];", terminal.output)


def test_with_sixteen_colours_marks_and_hints_still_stand_out(merge):
    with Terminal("play", *merge, env={"TERM": "linux"}) as terminal:
        deal(terminal)

        def grounds():
            row = terminal.lines.index(band(terminal, "YOU").splitlines()[1])
            at = (terminal.lines[row].index(card) for card in ("K♠", "7♥", "Q♣"))
            return [terminal.screen.buffer[row][x].bg for x in at]

        assert grounds() == ["white", "cyan", "white"]
        terminal.press("?")
        terminal.wait_for("Type 32, n3:")
        assert grounds() == ["white", "cyan", "cyan"]


@pytest.mark.parametrize("size", [(80, 24), (131, 40)])
def test_clicks_and_drags_play_and_typing_still_does(merge, size):
    def mouse(*texts):
        """Down on the first and up on the last."""
        for text, end in ((texts[0], "M"), (texts[-1], "m")):
            below = next(y for y, line in enumerate(terminal.lines) if "w waste" in line)
            y, line = next((y, l) for y, l in enumerate(terminal.lines) if y >= below and text in l)  # noqa: E741
            terminal.press(f"\x1b[<0;{line.index(text) + 1};{y + 1}{end}")

    with Terminal("play", "--mouse", *merge, size=size) as terminal:
        deal(terminal)
        mouse("7♥")
        terminal.wait_until(lambda: re.search("7♥ +»", terminal.text))
        mouse("8♠")
        terminal.wait_for("7♥ onto 8♠")
        mouse("Q♣", "space")
        terminal.wait_for("Q♣ into the space")
        mouse("stock")
        terminal.wait_for("Turned up")
        terminal.enter("quit")
        assert terminal.wait_for_exit() == 0
        assert terminal.output.rfind(b"\x1b[?1000l") > terminal.output.rfind(b"\x1b[?1000h") > 0


@pytest.mark.parametrize("mouse", ["--mouse", "--no-mouse"])
def test_no_report_of_the_mouse_and_nothing_like_one_does_harm(merge, mouse):
    old_style = [f"\x1b[M{chr(button)}!!" for button in range(32, 127)]
    odd = ["\x1b[0m", "\x1b[1;31m", "\x1b[;;M", "\x1b[<0;1M", "\x1b[1;2;3;4m", "\x1b[<999;0;0M"]
    with Terminal("play", mouse, *merge) as terminal:
        deal(terminal)
        terminal.press("".join(["3", *old_style, *odd, "2\r"]))
        terminal.wait_for("7♥ onto 8♠")


def test_the_pointer_is_followed_while_it_drags(tmp_path):
    (tmp_path / "ace.txt").write_text("nerts: AC +8\npiles: KS / 8S / 7H / 9C")
    with Terminal("play", "--mouse", "--from", str(tmp_path / "ace.txt"), "--turns") as terminal:
        terminal.wait_for("to deal")
        terminal.go_on("w waste")
        y, line = [(y, line) for y, line in enumerate(terminal.lines, 1) if "A♣" in line][-1]
        at = f"{line.index('A♣') + 1};{y}"
        terminal.press(f"\x1b[<0;{at}M\x1b[<32;40;{y}M\x1b[<32;{at}M\x1b[<0;{at}m32\r")
        terminal.wait_for("7♥ onto 8♠")
        assert "9 left" in terminal.text


@pytest.mark.parametrize(
    ("term", "many"), [("xterm", True), ("screen", True), ("xterm-16color", False)]
)
def test_what_is_printed_and_what_is_live_have_the_same_colours(merge, term, many):
    env, grounds = {"TERM": term, "COLORTERM": ""}, []
    with Terminal("hint", merge[1], env=env, size=(80, 40)) as printed:
        assert printed.wait_for_exit() == 0
    with Terminal("play", *merge, env=env) as live:
        deal(live)
        live.press("?")
        live.wait_for("Type 32, n3:")
    for terminal in (printed, live):
        row = terminal.lines.index(band(terminal, "YOU").splitlines()[1])
        at = (terminal.lines[row].index(card) for card in ("K♠", "8♠"))
        grounds.append([terminal.screen.buffer[row][x].bg for x in at])
        assert (b"48;5;" in terminal.output) == many
    assert grounds[0] == grounds[1] and len(set(grounds[0])) == 2


def test_no_key_is_left_to_the_librarys_own_editing(merge):
    with Terminal("play", *merge) as terminal:
        deal(terminal)
        # Ctrl-Q, Ctrl-R, Ctrl-X, F5 and a key that has no name; and a hint with a move in one read.
        terminal.press("3\x11\x12\x18\x1b[15~\x1b[57399;9u2\r?n3\r")
        terminal.wait_for("Q♣ into the space")
        assert terminal.typing == ""


def test_resizing(merge):
    with Terminal("play", *merge) as terminal:
        deal(terminal)
        terminal.resize(100, 45)
        terminal.wait_until(lambda: "quit" in terminal.lines[30] + "".join(terminal.lines[31:]))
        terminal.resize(50, 10)
        terminal.wait_for("80×24")
        assert "--plain" in terminal.text
        terminal.resize(80, 24)
        terminal.wait_for("Press Enter to play on")
        terminal.go_on("Q♣")


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize("ending", ["quit\r", "\x03", "SIGTERM", "SIGHUP", "SIGKILL", "closed"])
def test_nothing_is_lost_however_it_ends(merge, ending):
    with Terminal("play", *merge) as terminal:
        deal(terminal)
        terminal.enter("32, n3")
        terminal.wait_for("8 left")
        shown = re.findall(r"\w+[♠♣♥♦]", band(terminal, "YOU"))
        if ending == "closed":
            terminal.process.ptyproc.fileobj.close()
            terminal.process.wait()
        else:
            if ending.startswith("SIG"):
                terminal.process.kill(getattr(signal, ending))
            else:
                terminal.press(ending)
            status = terminal.wait_for_exit()
            assert ending == "SIGKILL" or (status == 0 and terminal.restored)
    with Terminal("play") as terminal:
        terminal.wait_for("unfinished game")
        terminal.enter()
        terminal.wait_for("Paused")
        terminal.go_on("Q♣")
        assert re.findall(r"\w+[♠♣♥♦]", band(terminal, "YOU")) == shown


def is_on(terminal, mode):
    return terminal.output.rfind(b"\x1b[?%dh" % mode) > terminal.output.rfind(b"\x1b[?%dl" % mode)


@pytest.mark.parametrize("how", ["Ctrl-Z", "SIGTSTP", "SIGSTOP"])
def test_stopping_gives_the_terminal_back_and_fg_brings_the_screen_back(merge, how):
    with Terminal(program=("sh", "-i"), env={"PS1": "shell$ ", "ENV": ""}) as terminal:
        terminal.wait_for("shell$")
        terminal.enter(shlex.join([*NERTS, "play", "--mouse", *merge]))
        deal(terminal)
        for _ in range(2):
            if how == "Ctrl-Z":
                terminal.press("\x1a")
            else:
                os.kill(os.tcgetpgrp(terminal.process.child_fd), getattr(signal, how))
            terminal.wait_for("Stopped")
            if how != "SIGSTOP":  # which no program can hear
                assert not is_on(terminal, 1049) and not is_on(terminal, 1000)
            terminal.press("stty sane; fg\n")
            terminal.wait_until(
                lambda: "Paused" in terminal.text and "Stopped" not in terminal.text
            )
            terminal.wait_until(lambda: is_on(terminal, 1049) and is_on(terminal, 1000))
            assert not terminal.process.getecho()
            assert b"\x1b[2J" not in terminal.output  # which would wipe the shell's screen
        terminal.enter("quit")
        terminal.wait_until(lambda: terminal.typing == "shell$ ")


def test_a_fault_in_an_activity_leaves_a_sound_terminal_and_its_traceback():
    script = """if True:
        from nerts_cli.ui.activity import Activity
        from nerts_cli.ui.frame import Frame, Page
        from nerts_cli.terminal.launch import practise
        class Faulty(Activity):
            shown = lambda self: Frame(Page("Ready"))
            enter = lambda self: 1 / 0
        practise(Faulty, plain=False)"""
    with Terminal(program=(sys.executable, "-c", script)) as terminal:
        terminal.wait_for("Ready")
        terminal.enter()
        assert terminal.wait_for_exit() == 1 and terminal.restored
        assert b"ZeroDivisionError" in terminal.output


def test_ctrl_c_ends_plain_play_in_good_order():
    with Terminal("play", "--plain") as terminal:
        terminal.wait_for("Stock: 35")
        terminal.enter()
        terminal.wait_for("Stock: 32")
        terminal.press("\x03")
        assert terminal.wait_for_exit() == 0 and "Saved." in terminal.text
        assert b"\x1b" not in terminal.output
