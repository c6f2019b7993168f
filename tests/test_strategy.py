"""The strategy guide, the `guide` style and the coach agree."""

import re
from importlib.resources import files

import pytest

from nerts_cli.coach.advice import deliberate
from nerts_cli.coach.plans import habit_move
from nerts_cli.coach.weighing import finish
from nerts_cli.notation.positions import parse_position
from tests.store.commands import nerts
from tests.tables import moves_of

GUIDE = files("nerts_cli.docs").joinpath("strategy.md").read_text(encoding="utf-8")
RULES = re.findall(r"^## (\d+\. .*?)\n.*?```\n(.*?)```", GUIDE, re.MULTILINE | re.DOTALL)


def test_there_are_ten_rules_and_the_command_shows_them():
    shown = nerts("learn", "strategy").words
    assert len(RULES) == 10
    assert all(title in shown for title, _ in RULES)


@pytest.mark.many_playouts
@pytest.mark.parametrize(("title", "example"), RULES, ids=[title for title, _ in RULES])
def test_each_example_is_what_the_guide_plays_and_the_coach_accepts(title, example):
    view = parse_position(example).view
    first, *_ = moves_of(re.search(r"# play (\w+(?:, \w+)*)", example)[1].rstrip(), view)
    assert habit_move(view, "guide") == first
    assert not finish(deliberate(view, 2000, also=[first])).option_for(first).gap.is_clear(0.1)
