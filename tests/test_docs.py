import re
import shlex
from functools import cache
from pathlib import Path

import pytest
from typer.main import get_command

from nerts_cli.cli import app

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))
MANUAL = [page for page in PAGES if page.parent.name == "docs" and page.stem != "architecture"]
FLAG = r"(?<![\w-])--[a-z][a-z-]*"


def each_of(*pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def links(page):
    text = page.read_text("utf-8")
    pictures = [(name, "") for name in re.findall(r'<img src="([^"]*)"', text)]
    return re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", text) + pictures


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_of(README, ROOT / "CHANGELOG.md", *PAGES)
def test_every_link_leads_somewhere(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page_and_shows_every_picture():
    pictures = (ROOT / "docs/pictures").iterdir()
    assert {*PAGES, *pictures} <= {ROOT / name for name, _ in links(README)}


@cache
def program():
    return get_command(app)


def commands_under(command):
    return getattr(command, "commands", {})


def flags_of(command):
    named = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    return named | {"--help"}


def flags_under(command):
    return flags_of(command).union(*map(flags_under, commands_under(command).values()))


def code_in(text):
    """Each line of a block, and each span within the prose."""
    parts = re.split(r"```\w*\n", text)
    spans = re.findall(r"`([^`]+)`", " ".join(parts[::2]))
    return [*"".join(parts[1::2]).splitlines(), *(" ".join(span.split()) for span in spans)]


def unknown_in(text):
    """The commands and flags that it names and the program lacks."""
    for code in code_in(text):
        if code.startswith("--"):
            yield from set(re.findall(FLAG, code)) - flags_under(program())
        for typed in re.findall(r"(?:^|\| |bin/)nerts ([^#|&]*)", code):
            command, words = program(), shlex.split(typed)
            while commands_under(command) and words and not words[0].startswith("-"):
                if (name := words.pop(0)) not in commands_under(command):
                    yield name
                    break
                command = commands_under(command)[name]
            yield from set(re.findall(FLAG, typed)) - flags_of(command)


@each_of(README, *MANUAL)
def test_every_command_and_flag_that_it_names_exists(page):
    assert [*unknown_in(page.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("Type `nerts juggle`.", "juggle"),
        ("Type `nerts puzzle\njuggle`.", "juggle"),
        ("Add `--juggle 3`.", "--juggle"),
        ("```\nnerts stats --ladder    # another command's flag\n```\n", "--ladder"),
    ],
)
def test_one_that_does_not_exist_is_noticed(text, unknown):
    assert [*unknown_in(text)] == [unknown]
