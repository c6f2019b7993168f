"""A name has one meaning, and the files that the source and its docs name exist."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "nerts_cli").rglob("*.py"))
GUIDES = [ROOT / "docs/architecture.md", *sorted((ROOT / "docs/dev").glob("*.md"))]


def test_no_two_classes_share_a_name():
    tops = (node for path in SOURCES for node in ast.parse(path.read_text("utf-8")).body)
    names = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.fixture(scope="module")
def paths():
    tops = [ROOT / name for name in ("nerts_cli", "tests", "puzzles", "docs")]
    found = [*ROOT.glob("*.py"), *tops, *(path for top in tops for path in top.rglob("*"))]
    return [path.as_posix() + "/" * path.is_dir() for path in found]


def missing_in(text, paths):
    named = re.findall(r"`([\w/]+(?:/|\.py|\.js))`", text)
    return [name for name in named if not any(path.endswith(f"/{name}") for path in paths)]


def test_every_file_and_folder_that_is_named_exists(paths):
    missing = {each: missing_in(each.read_text("utf-8"), paths) for each in (*GUIDES, *SOURCES)}
    assert {each: names for each, names in missing.items() if names} == {}


def test_one_that_does_not_exist_is_noticed(paths):
    assert missing_in("`engine/`, `engine/rules.py`, `juggle/`, `ui/rules.py`", paths) == [
        "juggle/",
        "ui/rules.py",
    ]
