import pytest

from tests.store.commands import nerts

TOOLS = "Tools for studying the game:"


def listed(*command):
    """The names under each heading of its help."""
    parts = (part.splitlines() for part in nerts(*command, "--help").out.split("\n\n"))
    return {
        heading: [row.split()[0] for row in rows if row[2] != " "]
        for heading, *rows in parts
        if heading.endswith(":") and not heading.startswith(" ")
    }


def test_the_usual_commands_come_first_and_the_tools_last():
    top, puzzle = listed(), listed("puzzle")
    assert [*top][1] == "Play:" and top["Play:"][:2] == ["play", "hint"]
    assert {"train", "puzzle"} <= set(top["Train:"]) and "drill" in puzzle["Puzzles:"]
    assert top[TOOLS] == ["solve", "arena"] and puzzle[TOOLS] == ["export", "mine"]


@pytest.mark.parametrize("command", [(), ("puzzle",)])
def test_every_command_has_one_heading(command):
    headings = listed(*command)
    names = [name for names in headings.values() for name in names]
    assert [*headings][-1] == TOOLS and len(names) == len(set(names))


def test_the_flags_of_play_come_in_short_groups():
    flags = listed("play")
    assert [*flags][:2] == ["Options:", "Your rivals:"] and flags["Your rivals:"][0] == "--level"
    assert flags.pop("House rules:")[0] == "--rules"
    assert max(map(len, flags.values())) <= 7
