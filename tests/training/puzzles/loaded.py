"""The puzzles that ship, parsed once for all the tests that go through them."""

from functools import cache
from random import Random

from nerts_cli.engine import COMPILED
from nerts_cli.training.puzzles import shipped


@cache
def all_of(kind):
    """The retired ones too."""
    return tuple(entry.load() for entry in shipped().entries.values() if entry.kind is kind)


def in_use_of(kind):
    return [puzzle for puzzle in all_of(kind) if not puzzle.retired]


def sample(puzzles, compiled, interpreted):
    return Random(0).sample(puzzles, compiled if COMPILED else interpreted)
