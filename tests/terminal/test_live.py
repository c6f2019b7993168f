"""The real program, in a pseudo-terminal."""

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
        terminal.resize(80, 24)
        terminal.wait_for("Press Enter to play on")
        terminal.go_on("Q♣")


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


def test_ctrl_z_restores_the_terminal_and_stops_the_clock(merge):
    with Terminal(program=("sh", "-i"), env={"PS1": "shell$ ", "ENV": ""}) as terminal:
        terminal.wait_for("shell$")
        terminal.enter(shlex.join([*NERTS, "play", *merge]))
        deal(terminal)
        terminal.press("\x1a")
        terminal.wait_for("Stopped")
        assert terminal.output.rfind(b"\x1b[?1049l") > terminal.output.rfind(b"\x1b[?1049h")
        terminal.enter("fg")
        terminal.wait_for("Paused")
        terminal.enter("quit")
        terminal.wait_until(lambda: terminal.typing == "shell$ ")


def test_a_fault_in_an_activity_leaves_a_sound_terminal_and_its_traceback():
    script = """if True:
        from nerts_cli.app.activity import Activity
        from nerts_cli.app.frame import Frame, Page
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
