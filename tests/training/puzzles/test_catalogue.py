import pytest

from nerts_cli.coach.themes import Theme
from nerts_cli.errors import InputError
from nerts_cli.training.puzzles import Catalogue, PuzzleKind, lines
from nerts_cli.training.puzzles.export import as_json

POSITION = "nerts: QC +5; waste: 2D +2; pile 1: 8S; pile 2: 7H; pile 3: 3C; pile 4: 5S"
COMBINATIONS = f"""\
# a comment
caaaaa | live | 700 | merge | 1; 21, n2 | {POSITION}
cbbbbb | live | 1500 | split merge | 1; 21, n2 | {POSITION}
cccccc | retired | 900 | bridge | 1; 21, n2 | {POSITION}
"""
# The second is as the first release wrote it.
JUDGEMENTS = f"""\
jddddd | live | 1400 | keep-piles merge | keep: ; buries 8S; \
21, n2: 1.5 0.1 empties; turn: 0.0 0.0 leaves 7H | foundations: 6S; {POSITION}; \
[rival]; nerts: 7S +9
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
    assert ids(catalogue.select(PuzzleKind.COMBINATION)) == ["caaaaa", "cbbbbb"]
    assert ids(catalogue.select(theme=Theme.SPLIT)) == ["cbbbbb"]
    assert ids(catalogue.select(ratings=range(1500), without={"jddddd"})) == ["caaaaa", "jeeeee"]
    assert catalogue.themes() == [Theme.MERGE, Theme.SPLIT, Theme.KEEP_PILES]


def test_a_retired_puzzle_is_still_found(catalogue):
    assert catalogue.find(" CCCCCC").retired


def test_an_unknown_id_gets_the_nearest(catalogue):
    with pytest.raises(InputError, match=r"no puzzle 'cbbbbx'\. The nearest ids are cbbbbb"):
        catalogue.find("cbbbbx")


def test_exports(catalogue):
    combination = as_json(catalogue.find("caaaaa"))
    assert "pile 2: 7H\n" in combination.pop("position")
    assert combination == {
        "id": "caaaaa",
        "kind": "combination",
        "themes": ["merge"],
        "rating": 700,
        "goal": 1,
        "solution": ["21", "n2"],
        "explanation": "7♥ merges onto 8♠, and your Q♣ gets the space.",
    }
    judgement = as_json(catalogue.find("jddddd"))
    assert judgement["left_alone_s"] == 18
    assert judgement["choices"] == [
        {"plan": ["21", "n2"], "loss": 1.5, "error": 0.1, "empties": True, "left_alone": []},
        {"plan": ["turn"], "loss": 0, "error": 0, "empties": False, "left_alone": ["7H"]},
    ]


def test_a_judgement_exports_its_answer(catalogue):
    keep, empty = (as_json(catalogue.find(name)) for name in ("jddddd", "jeeeee"))
    assert (keep["best"], keep["lesson"], keep["retired"]) == ([], "keep", False)
    assert "7♠ is about to go up, and your 8♠ follows it" in keep["explanation"]
    assert (empty["best"], empty["lesson"]) == (["21", "n2"], "empty")
    assert empty["explanation"] == "Move 7♥ onto 8♠, and your Q♣ gets the space."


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
