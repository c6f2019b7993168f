"""All that follows from a switch's declaration."""

import json
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from nerts_cli.engine.rules import PRESETS, STANDARD, SWITCHES, WORDS, field_of
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import parse_position
from nerts_cli.store.settings import load_settings
from tests.store.commands import nerts

each_switch = pytest.mark.parametrize("name", SWITCHES)


def unusual(name):
    return next(value for value in SWITCHES[name].values if value != STANDARD.value_of(name))


def test_the_table_in_the_docs_is_the_declaration():
    page = (Path(__file__).parents[1] / "docs/rules.md").read_text("utf-8")
    lines = page[page.index("| Switch |") :].split("\n\n")[0].splitlines()
    heading, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
    assert heading[1:-1] == list(PRESETS)

    def cell(rules, name):
        is_idle = rules.first_out and SWITCHES[name].meaning.startswith("points")
        return "" if is_idle else str(rules.value_of(name))

    assert rows == [
        [name, *(cell(rules, name) for rules in PRESETS.values()), switch.meaning]
        for name, switch in SWITCHES.items()
    ]


@each_switch
def test_its_meaning_uses_each_of_its_words(name):
    assert set(WORDS.get(field_of(name), ())) <= set(re.findall(r"[\w-]+", SWITCHES[name].meaning))


@each_switch
def test_it_is_a_flag(name):
    assert f"with {name} {unusual(name)}" in nerts("rules", f"--{name}", unusual(name)).words
    shown = nerts("play", "--help").words.lower().replace("- ", "-")
    assert SWITCHES[name].meaning.lower() in shown


@each_switch
def test_it_is_a_setting(name):
    assert SWITCHES[name].meaning in nerts("config").words
    nerts("config", name, unusual(name))
    assert load_settings().rules == replace(STANDARD, **{field_of(name): unusual(name)})


@each_switch
def test_it_is_a_position_key(name):
    rules = replace(STANDARD, **{field_of(name): unusual(name)})
    piles = "".join(f"pile {n + 1}: {n + 2}S\n" for n in range(rules.work_piles))
    assert parse_position(f"{name}: {unusual(name)}\nnerts: 7H\n{piles}").view.rules == rules


@each_switch
def test_no_rules_hold_another_value(name):
    with pytest.raises(InputError, match=f"{name} must be"):
        replace(STANDARD, **{field_of(name): -1})


def test_the_stored_names_are_those_released():
    released = """{"name": "standard", "stacks": "any", "call": "optional", "scoring": "points",
        "penalty": 2, "call_bonus": 0, "king_bonus": 0, "target": 100, "stuck": "rotate",
        "nerts_size": 13, "work_piles": 4}"""
    assert json.loads(released).items() <= asdict(STANDARD).items()
