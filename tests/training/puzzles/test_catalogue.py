import pytest

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.training.puzzles import Catalogue, Kind, lines
from nerts_cli.training.puzzles.verdicts import describe_choice, explain_answer

POSITION = "nerts: QC +5; waste: 2D +2; pile 1: 8S; pile 2: 7H; pile 3: 3C; pile 4: 5S"
COMBINATIONS = f"""\
# a comment
caaaaa | live | 700 | merge | 1; 21, n2 | {POSITION}
cbbbbb | live | 1500 | split merge | 1; 21, n2 | {POSITION}
cccccc | retired | 900 | bridge | 1; 21, n2 | {POSITION}
"""
JUDGEMENTS = f"""\
jddddd | live | 1400 | keep-piles merge | 18000; 0.1 8S 20 70; \
21, n2: 1.5 0.1 empties; turn: 0.0 0.0 leaves 7H | {POSITION}
jeeeee | live | 1400 | keep-piles merge | 18000; 0.8 8S 20 22; \
21, n2: 0.0 0.0 empties; turn: 3.1 0.1 leaves 7H | {POSITION}
"""


@pytest.fixture
def catalogue(tmp_path):
    (tmp_path / "combinations.txt").write_text(COMBINATIONS, newline="\r\n")
    (tmp_path / "judgements.txt").write_text(JUDGEMENTS)
    return Catalogue(tmp_path)


def ids(entries):
    return [entry.id for entry in entries]


def test_selecting_parses_no_position_and_skips_the_retired(catalogue, monkeypatch):
    monkeypatch.delattr(lines, "parse_position")
    assert ids(catalogue.select(Kind.COMBINATION)) == ["caaaaa", "cbbbbb"]
    assert ids(catalogue.select(theme=Theme.SPLIT)) == ["cbbbbb"]
    assert ids(catalogue.select(ratings=range(1500), without={"jddddd"})) == ["caaaaa", "jeeeee"]
    assert catalogue.themes() == [Theme.MERGE, Theme.SPLIT, Theme.KEEP_PILES]


def test_a_retired_puzzle_is_still_found(catalogue):
    assert catalogue.find(" CCCCCC").retired


def test_an_unknown_id_gets_the_nearest(catalogue):
    with pytest.raises(InputError, match=r"no puzzle 'cbbbbx'\. The nearest ids are cbbbbb"):
        catalogue.find("cbbbbx")


def test_exports(catalogue):
    combination = catalogue.find("caaaaa").export()
    assert "pile 2: 7H\n" in combination.pop("position")
    assert combination == {
        "id": "caaaaa",
        "kind": "combination",
        "themes": ["merge"],
        "rating": 700,
        "goal": 1,
        "solution": ["21", "n2"],
    }
    judgement = catalogue.find("jddddd").export()
    assert judgement["left_alone_s"] == 18
    assert judgement["choices"] == [
        {"plan": ["21", "n2"], "loss": 1.5, "error": 0.1, "empties": True, "left_alone": []},
        {"plan": ["turn"], "loss": 0, "error": 0, "empties": False, "left_alone": ["7H"]},
    ]


def test_a_judgement_in_words(catalogue):
    exception, usual = catalogue.find("jddddd"), catalogue.find("jeeeee")
    assert describe_choice(usual, usual.choices[1]) == "turn, and leave 7♥ alone for 18 s"
    assert "1.5 points worse" in explain_answer(exception)
    assert "buries 8♠, which then scores in 20% of rounds" in explain_answer(exception)
    assert "3.1 points better" in explain_answer(usual)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("combinations.txt", b"\ncaaaaa | live | hard", "line 2"),
        ("combinations.txt", b"caaaaa | live | 700 | juggling | x", "line 1"),
        ("combinations.txt", b"\xff", "Cannot read"),
        ("combinations.txt", COMBINATIONS.replace("21, n2", "n2").encode(), "caaaaa is damaged"),
        ("schedule.txt", b"2026-12-01 a b", "line 1"),
        ("schedule.txt", b"2026-12-01 a b c\n2026-12-03 d e f", "not the next day"),
    ],
)
def test_a_damaged_file_is_named(catalogue, name, text, cause):
    (catalogue.folder / name).write_bytes(text)
    with pytest.raises(InputError, match=cause):
        catalogue.schedule or catalogue.find("caaaaa")
