from tests.store.commands import nerts


def listed(*command):
    """The names under each heading of its help."""
    parts = (part.splitlines() for part in nerts(*command, "--help").out.split("\n\n"))
    return {heading: [row.split("  ")[1] for row in rows] for heading, *rows in parts}


def test_the_tools_have_a_heading_of_their_own():
    top, puzzle, tools = listed(), listed("puzzle"), "Tools for studying the game:"
    assert top[tools] == ["solve", "arena", "puzzle mine"] and puzzle[tools] == ["mine"]
    assert {"train", "play", "puzzle"} <= set(top["Commands:"]) and "drill" in puzzle["Commands:"]
    assert not {"solve", "arena", "mine"} & {*top["Commands:"], *puzzle["Commands:"]}
