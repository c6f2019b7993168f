import io
import json
import sys

import pytest

from nerts_cli.notation.positions import MAX_BYTES
from tests.pseudo_terminal import Terminal
from tests.store.commands import nerts
from tests.store.playing import stored_game

POSITION = """foundations: 2S 5H
nerts: QC +8
pile 1: KS QH
pile 2: 8S
pile 3: 7H
pile 4: 4C
"""
FLAGS = ["--nerts", "qc+8", "--pile", "ks qh", "--pile", "8s", "--pile", "7h", "--pile", "4c"]
QUICK = ["--playouts", "300"]


@pytest.fixture
def piped(monkeypatch):
    def pipe(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))

    pipe("")
    return pipe


def answer(*arguments):
    result = nerts("hint", "--json", *QUICK, *arguments)
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_a_file_standard_input_and_flags_get_one_answer(tmp_path, piped):
    file = tmp_path / "table.txt"
    file.write_text(POSITION, encoding="utf-16")
    expected = answer(file)
    assert (expected["move"], expected["plan"], expected["unit"]) == ("32", ["32", "n3"], "points")
    assert expected["options"][0] == {"plan": ["32", "n3"], "loss": 0, "error": 0}
    assert 0 < expected["playouts"] <= 300
    assert answer(*FLAGS, "--foundations", "2s 5h") == expected
    for dash in (["-"], []):
        piped(POSITION)
        assert answer(*dash) == expected


def test_the_seed_decides_the_worlds():
    assert answer(*FLAGS, "--seed", "1") == answer(*FLAGS, "--seed", "1") != answer(*FLAGS)


def test_it_draws_the_position_and_says_what_it_assumed():
    words = nerts("hint", *FLAGS, *QUICK, "--why").words
    for said in ("w waste", "Assumed 3 unseen rivals", "Type 32, n3:", "Or turn:"):
        assert said in words


def test_a_rule_flag_overrules_the_position(piped):
    piped("rules: peanuts\n" + POSITION)
    assert answer("--scoring", "first-out")["unit"] == "chance"


def test_a_bad_flag_is_named():
    result = nerts("hint", *FLAGS[:-1], "4x")
    assert result.code == 2
    assert "--pile 4" in result.err and "4X" in result.err


def test_two_sources_are_refused():
    result = nerts("hint", "table.txt", *FLAGS)
    assert result.code == 2 and "one way" in result.err


def test_a_stream_answers_each_position_and_outlives_bad_ones(piped):
    huge = "#\n" * MAX_BYTES
    piped("---\r\n".join([POSITION, POSITION.replace("4C", "8S"), huge, "", POSITION]))
    first, twice, large, empty, last = map(
        json.loads, nerts("hint", "--stream", *QUICK).out.splitlines()
    )
    assert first == last and first["move"] == "32"
    assert "line 6" in twice["error"] and "too large" in large["error"] and "error" in empty


def test_with_no_game_and_no_keyboard_it_shows_how_to_give_a_position(piped):
    result = nerts("hint")
    assert result.code == 2 and "--nerts" in result.err


def test_it_advises_on_a_game_that_is_running_elsewhere(tmp_path, piped):
    file = tmp_path / "table.txt"
    file.write_text(POSITION)
    with Terminal("play", "--turns", "--seed", "3", "--from", str(file)) as game:
        game.wait_for("to deal")
        game.enter()
        game.wait_for("w waste")
        game.enter("32")
        game.wait_until(lambda: not game.typing and "7♥ onto 8♠" in game.text)
        assert answer()["move"] == "n3"


def test_with_no_game_a_table_is_filled_in_and_its_position_stays_behind(tmp_path):
    flags = [*QUICK, "--seed", "4"]
    assert nerts("config", "set", "mouse", "on").code == 0
    with Terminal("hint", *flags, "--rules", "family", "--opponents", "2") as terminal:
        terminal.wait_for("how many are left")
        terminal.press("qc 9\rks qh\t8s\x1b[C7h\r4c\r\r2s 5h\r")
        terminal.wait_for("Advice:")
        assert b"\x1b[?1000h" not in terminal.output  # a click would be typed as a move
        terminal.enter("quit")
        assert terminal.wait_for_exit() == 0 and terminal.restored
        said, position = terminal.text.rpartition("Advice:")[2].split("\n\n", 1)
    assert "rules: family" in position and "rivals: 2" in position
    file = tmp_path / "table.txt"
    file.write_text(position)
    assert " ".join(said.split()) == json.loads(nerts("hint", file, "--json", *flags).out)["reason"]


def test_json_at_a_keyboard_opens_no_table():
    with Terminal("hint", "--json") as terminal:
        assert terminal.wait_for_exit() == 2 and "No round is in progress" in terminal.text


def test_plain_mode_asks_for_the_cards_and_again_after_a_slip():
    with Terminal("hint", "--plain", *QUICK, "--work-piles", "5", size=(80, 40)) as terminal:
        for asked, typed in [
            ("real table?", ""),
            ("Your Nerts card", "qc +8"),
            ("pile 1", "ks qh"),
            ("pile 2", "ks"),
            ("twice, in pile 2 and in pile 1.", "8s"),
            ("pile 3", "7h"),
            ("pile 4", "4c"),
            ("pile 5", "2d"),
            ("waste", ""),
            ("each foundation", "2s 5h"),
        ]:
            terminal.wait_for(asked)
            terminal.enter(typed)
        terminal.wait_for("Type 32, n3:")


def test_opponents_overrules_the_position(piped):
    for text in ("", "rivals: 0\n", "[rival]\nnerts: 6H +2\n"):
        piped(POSITION + text)
        assert "rival 5" in nerts("hint", *QUICK, "--opponents", 5).out


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (FLAGS[:-2], "--pile for each"),
        (FLAGS[2:], "Give --nerts"),
        ([*FLAGS, "--work-piles", "5"], "--work-piles 5 does not fit"),
        ([*FLAGS, "--rival", "6h+2", "--opponents", "0"], "--opponents 0 does not fit"),
        ([*FLAGS, "--playouts", "0"], "playouts must be"),
    ],
)
def test_flags_that_make_no_position_are_answered_in_terms_of_flags(flags, said):
    result = nerts("hint", *flags)
    assert result.code == 2 and said in result.err


def test_it_says_when_flags_do_not_apply_to_the_current_game(piped):
    stored_game(moves=1)
    assert "without --rules" in nerts("hint", *QUICK, "--rules", "family").err
    assert nerts("hint", *QUICK).err == ""


def test_it_says_when_the_round_is_already_over():
    for rules, over in (("family", True), ("standard", False)):
        assumed = answer(*FLAGS, "--rival", "-", "--rules", rules)["assumptions"]
        assert any("already over" in each for each in assumed) == over


def test_a_closed_stream_is_an_empty_one(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert nerts("hint", "--stream") == (0, "", "")


def test_away_from_a_game_there_is_no_key_to_press():
    assert "Type turn:" in nerts("hint", *FLAGS[:-3], "2c", "--pile", "4c", *QUICK).words


def test_a_score_is_not_skipped_in_silence(piped):
    piped(POSITION + "score: 14")
    assert any("score: 14" in each for each in answer()["assumptions"])


def test_new_opens_the_empty_table_and_leaves_the_game_in_progress_alone():
    stored_game(moves=1)
    before = nerts("export").out
    with Terminal("hint", "--new", *QUICK) as terminal:
        terminal.wait_for("how many are left")
        terminal.enter("quit")
        assert terminal.wait_for_exit() == 0
    with Terminal("hint", "--new", "--plain", *QUICK) as terminal:
        terminal.wait_for("Your Nerts card, and how many")
        terminal.press("qc+8\rks qh\r8s\r7h\r4c\r\r2s 5h\r")
        assert terminal.wait_for_exit() == 0
        assert "32, n3" in terminal.text and "No round" not in terminal.text
    assert nerts("export").out == before


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "at a keyboard"), (FLAGS, "one way"), (["--stream"], "one way")]
)
def test_new_needs_a_keyboard_and_no_other_position(piped, flags, cause):
    stored_game(moves=1)
    result = nerts("hint", "--new", *flags)
    assert result.code == 2 and cause in result.err
