"""`nerts puzzle` and `nerts learn` as whole programs."""

import json
import re
import subprocess
from datetime import date

import pytest

from nerts_cli.training.puzzles import PuzzleKind, daily, shipped
from tests.contexts import answer
from tests.pseudo_terminal import NERTS, Terminal
from tests.store.commands import nerts


def piped(*arguments, lines=(), program=NERTS):
    typed = "".join(f"{line}\n" for line in lines)
    return subprocess.run(
        [*program, *arguments], input=typed, capture_output=True, encoding="utf-8", check=True
    )


def test_export_of_a_day_has_the_promised_keys():
    easy, hard, judgement = map(
        json.loads, nerts("puzzle", "export", "--date", "2031-07-04").out.splitlines()
    )
    assert (easy["id"], hard["id"], judgement["id"]) == daily(date(2031, 7, 4))
    assert easy.keys() >= {"id", "kind", "themes", "rating", "position", "goal", "solution"}
    assert judgement["choices"][0].keys() >= {"plan", "loss", "error", "empties"}


@pytest.mark.slow
def test_export_has_every_puzzle():
    lines = nerts("puzzle", "export").out.splitlines()
    assert [json.loads(line)["id"] for line in lines] == list(shipped().entries)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("puzzle drill --theme mrege", "Did you mean 'merge'?"),
        ("puzzle show c", "The nearest ids are"),
        ("puzzle daily --date 9999-01-01", "not out yet"),
        ("puzzle --date 2027-02-30", "The nearest is 2027-02-28"),
        ("puzzle export --date 2026-11-30", "The first are those of 2026-12-01"),
        ("puzzle export --date someday", "YYYY-MM-DD"),
        ("puzzle --plain drill", "after the command"),
        ("learn spces", "Did you mean 'spaces'?"),
        ("learn 10", "from 1 to 9"),
    ],
)
def test_bad_input_names_the_nearest_choices(arguments, words):
    result = nerts(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert words in result.err


def test_learn_strategy_prints_the_guide():
    result = nerts("learn", "Strategy")
    assert result.code == 0
    assert "space" in result.words
    assert not re.search(r"```|\*\*|\]\(|\|| $|.{81}", result.out, re.MULTILINE)
    assert "With two players, or six" in nerts("learn", "strategy", "--plain").words


def test_a_pipe_gets_plain_mode():
    puzzle = shipped().select(PuzzleKind.COMBINATION)[0].load()
    out = piped("puzzle", "show", puzzle.id, lines=["", answer(puzzle), ""]).stdout
    assert "The stock is not turned here" in out
    assert out.count("Solved!") == out.count("Why:") == 1
    assert "You solved that puzzle" in out
    assert "\x1b" not in out


def test_the_first_frame_does_not_wait_for_the_miner():
    program = (NERTS[0], "-X", "importtime", *NERTS[1:])
    for arguments in (["puzzle"], ["puzzle", "drill"]):
        result = piped(*arguments, program=program)
        assert "Pile 4:" in result.stdout
        assert "nerts_cli.store" in result.stderr
        assert "mining" not in result.stderr


def test_plain_mode_times_spot():
    out = piped("puzzle", "spot", lines=["", "", "quit"]).stdout
    assert "You spotted" in out


def test_todays_puzzles_on_a_terminal():
    with Terminal("puzzle") as terminal:
        terminal.wait_for("1 of 3")
        day = date.fromisoformat(terminal.lines[0].split()[2])
        for name, coming in zip(daily(day), ("2 of 3", "3 of 3", "streak 1"), strict=True):
            terminal.enter(answer(shipped().find(name)))
            terminal.wait_for("Why:" if name.startswith("c") else "Right!")
            terminal.go_on(coming)
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert "streak 1" in terminal.text


def test_a_lesson_on_a_terminal():
    with Terminal("learn", "1") as terminal:
        terminal.wait_for("Type n and press Enter")
        terminal.enter("n")
        terminal.wait_for("Yes.")
        terminal.press("\x03")
        assert terminal.wait_for_exit() == 0
    assert "Type 3 to send it up" in piped("learn", lines=[""]).stdout
