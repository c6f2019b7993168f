import json
import os
import subprocess

import pytest
from typer.testing import CliRunner

from nerts_cli.cli import app
from nerts_cli.errors import InputError
from tests.pseudo_terminal import NERTS, Terminal

KEYS = {"ok", "message", "position", "scores", "round_over", "game_over"}
LAST_CARD = "nerts: AH\npiles: KS / 8S / 2C / 4C\n"


def run(*flags, lines=b""):
    result = CliRunner().invoke(app, ["play", *flags], input=lines, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def answers(*flags, lines=b""):
    return [json.loads(line) for line in run("--json", *flags, lines=lines).stdout.splitlines()]


@pytest.fixture
def position(tmp_path):
    def write(text):
        (tmp_path / "position.txt").write_text(text)
        return str(tmp_path / "position.txt")

    return write


def test_json_answers_every_line_whatever_it_is():
    lines = [b"", b"help", b"\xff\x00", b"n" * 100_000, b"p", b"turn\r", b"?", b"look", b"quit"]
    objects = answers("--seed", "1", lines=b"\n".join([*lines, b"never read"]))
    assert [set(each) for each in objects] == [KEYS] * 7 + [KEYS | {"hint"}] + [KEYS] * 2
    assert [each["ok"] for each in objects] == [True] * 3 + [False] * 2 + [True] * 5
    assert objects[1]["position"] == objects[5]["position"] != objects[6]["position"]
    assert objects[0]["scores"] == [-26] * 4


@pytest.mark.many_playouts
def test_the_hint_is_what_its_position_gets_from_the_hint_command():
    objects = answers("--seed", "3", "--level", "hard", lines=b"?\nturn\n" * 18 + b"?\nwhy\n")
    asked = [each for each in objects if "hint" in each]
    assert len(asked) == 20 and "style: choosy" in asked[0]["position"]
    assert "recall: no" in asked[-1]["position"]
    for each in asked:
        result = CliRunner().invoke(app, ["hint", "--json", "-"], input=each["position"])
        assert json.loads(result.stdout) | {"assumptions": []} == each["hint"]
        assert each["hint"]["reason"] in each["message"]


def test_a_game_from_a_position_keeps_its_styles_unless_a_flag_is_given(position):
    path = position("nerts: QC +8\npiles: KS / 8S / 7H / 4C\ntotal: 40\n[rival]\nstyle: sharp")
    (start,) = answers("--from", path)
    assert "style: sharp" in start["position"] and "every total starts at 0" in start["message"]
    assert "style: choosy" in answers("--from", path, "--level", "hard")[0]["position"]


def test_json_through_the_end_of_a_round_and_of_a_game(position):
    flags = ("--from", position(LAST_CARD), "--opponents", "0")
    start, out, refused, again, _, dealt = answers(*flags, lines="n,out\n1\nretry\nn,out\n\n")
    assert (out["scores"], out["round_over"], out["game_over"]) == ([1], True, False)
    assert not refused["ok"] and refused["position"] == out["position"]
    assert again["position"] == start["position"]
    assert dealt["scores"] == [-26] and "waste: -" in dealt["position"]
    *_, over, after = answers(*flags, "--rounds", "1", lines="n,out\n\n")
    assert over["game_over"] and after["game_over"] and not after["ok"]


def test_json_has_a_real_table_only_by_the_flag_and_says_one_part_when_asked(position):
    text = "nerts: QC +8\npiles: KS / 8S / 7H / 2C\n[rival Ada]\nnerts: 9D +1"
    flags, lines = ("--from", position(text), "--level", "medium"), "3\nlook foundations\n"
    CliRunner().invoke(app, ["config", "table", "real"])
    start, refused, looked = answers(*flags, lines=lines)
    assert "type 32" in refused["message"] and refused["position"] == start["position"]
    assert looked["ok"] and "Ada" in start["message"] and "Ada" not in looked["message"]
    _, refused, looked = answers(*flags, "--table", "real", lines=lines)
    assert not refused["ok"] and "cost you a beat" in refused["message"]
    assert looked["message"].startswith("Foundation") and "take" not in looked["message"]


def test_a_seed_repeats_a_game_and_only_resume_takes_one_up():
    first = answers("--seed", "9", "--level", "hard", lines="\n" * 6)
    assert answers("--seed", "9", "--level", "hard", lines="\n" * 3) == first[:4]
    assert "waste: -" in answers()[0]["position"]
    resumed = answers("--resume", lines="\n" * 3)
    assert [each["position"] for each in resumed] == [each["position"] for each in first[3:]]


def test_a_position_gives_rules_rivals_and_paces_unless_flags_do(position):
    path = position(f"rules: peanuts\npace: 2\n{LAST_CARD}[rival Zoe]\npace: 5\nnerts: 3D +4\n")
    own = answers("--from", path)[0]["position"]
    assert all(part in own for part in ("peanuts", "rivals: 1", "pace: 2.0", "Zoe]\npace: 5.0"))
    flags = ("--penalty", "7", "--opponents", "2", "--pace", "4")
    changed = answers("--from", path, *flags)[0]["position"]
    assert "penalty: 7" in changed and changed.count("pace: 4.0") == 3
    assert len(answers("--from", position(LAST_CARD))[0]["scores"]) == 4


def test_flags_override_settings(nerts_home):
    for key, value in (("opponents", "1"), ("pace", "9")):
        CliRunner().invoke(app, ["config", key, value], catch_exceptions=False)
    assert answers()[0]["position"].count("pace: 9.0") == 2
    assert answers("--level", "expert", "--opponents", "2")[0]["position"].count("pace: 1.0") == 3


@pytest.mark.parametrize(
    "flags",
    [
        *(f"--pace {value}" for value in ("nan", "inf", "-1", "0", "fast")),
        *("--my-pace 0", "--opponents 8", "--opponents -1", "--level hardest", "--style x"),
        *("--seed -1", f"--seed {2**62}", "--rounds 0", "--coach loud", "--rules chess"),
        *("--work-piles 9", "--from nowhere.txt", "--from -", "--resume"),
    ],
)
def test_a_bad_flag_is_named(flags):
    name = {"--from nowhere.txt": "nowhere"}.get(flags, flags.split()[0][2:])
    with pytest.raises(InputError, match=name):
        run(*flags.split())


def test_flags_that_a_position_cannot_take(position):
    two_aces = position(f"foundations: AS AS\n{LAST_CARD}")
    with pytest.raises(InputError, match="--opponents 0"):
        run("--from", two_aces, "--opponents", "0")
    with pytest.raises(InputError, match="--work-piles 5"):
        run("--from", two_aces, "--work-piles", "5")


def test_a_pipe_gets_plain_words_in_any_encoding():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    piped = subprocess.run(
        [*NERTS, "play"], input="\n♥é\nwhy\n".encode(), capture_output=True, env=env
    )
    assert piped.returncode == 0 and b"Turned up" in piped.stdout and b"\x1b" not in piped.stdout


def test_json_is_flushed_and_saved_before_it_is_shown():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen([*NERTS, "play", "--json"], bufsize=0, env=env, **pipes) as process:
        process.stdout.readline()
        process.stdin.write(b"turn\n")
        shown = json.loads(process.stdout.readline())
        process.kill()
    assert answers("--resume")[0]["position"] == shown["position"]


def test_rivals_that_a_position_does_not_mention_are_dealt_unless_they_have_played(position):
    assert answers("--from", position(LAST_CARD))[0]["scores"] == [-2, -26, -26, -26]
    under_way = answers("--from", position(f"foundations: 9D 9D\n{LAST_CARD}"))[0]["scores"]
    assert len(under_way) == 4 and min(under_way) > -26
    CliRunner().invoke(app, ["config", "opponents", "0"], catch_exceptions=False)
    assert len(answers("--from", position(f"foundations: 9D 9D\n{LAST_CARD}"))[0]["scores"]) == 2


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (LAST_CARD.replace("AH", "-") + "rivals: 1", [1, 0]),
        (f"{LAST_CARD}[rival]\nnerts: -", [0, 1]),
    ],
)
def test_an_empty_nerts_pile_has_ended_a_round_where_calling_is_automatic(position, text, scores):
    for answer in answers("--from", position(text), "--rules", "family", lines="u\nretry\n"):
        assert (answer["scores"], answer["game_over"]) == (scores, True)


def test_cards_that_a_position_leaves_out_are_not_counted_as_played(position):
    flags = ("--from", position(f"{LAST_CARD}stock: -"), "--opponents", "0")
    sheet = answers(*flags, lines="n, out\n")[1]["message"]
    assert "You scored 1: 1 for a card up. Total: 1 of 100." in sheet


def test_earlier_results_move_the_default_level_and_no_other():
    flags, lines = ("--seed", "4", "--nerts-size", "2", "--rounds", "1"), "stuck\n" * 200
    fixed = answers(*flags, "--level", "beginner", lines=lines)
    assert answers(*flags, lines=lines)[-1]["game_over"]
    assert "To keep it close" in answers(*flags)[0]["message"]
    assert answers(*flags, "--level", "beginner", lines=lines) == fixed


def test_the_end_of_input_at_a_prompt_leaves_the_cursor_on_a_new_line():
    with Terminal("play", "--plain", "--opponents", "0") as terminal:
        terminal.wait_for("Stock: 35")
        terminal.enter()
        terminal.wait_for("Stock: 32")
        terminal.press("\x04")
        terminal.wait_for("Saved.")
        assert "> Saved" not in terminal.text


def test_a_lone_t_is_pointed_to_turn():
    assert "type turn" in answers(lines="t\n")[1]["message"]
