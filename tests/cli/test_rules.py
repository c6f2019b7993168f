from dataclasses import replace

import pytest

from nerts_cli.cli.options import chosen_rules, completions
from nerts_cli.engine.rules import PRESETS, RANGES, STANDARD, WORDS
from nerts_cli.notation.rules import SWITCHES
from nerts_cli.store.settings import Settings
from nerts_cli.ui.words.rules import explain
from tests.store.commands import nerts


def test_flags_beat_the_input_which_beats_the_settings():
    settings = Settings(rules=replace(STANDARD, target=50))
    family = PRESETS["family"]
    assert chosen_rules({"penalty": "1"}, settings) == replace(settings.rules, penalty=1)
    assert chosen_rules({"penalty": "1"}, settings, family) == replace(family, penalty=1)
    assert chosen_rules({"rules": "nertz"}, settings, family) == STANDARD


def test_a_named_preset_ignores_the_switches_in_the_settings():
    nerts("config", "target", "50")
    assert "has 50 points" in nerts("rules").words
    assert "has 100 points" in nerts("rules", "standard").words
    assert "has 150 points" in nerts("rules", "--rules", "peanuts").words


@pytest.mark.parametrize("switch", SWITCHES)
def test_every_switch_is_a_flag_and_changes_the_explanation(switch):
    field = switch.replace("-", "_")
    values = WORDS.get(field) or RANGES[field]
    told = {str(explain(replace(STANDARD, **{field: value}))) for value in values}
    assert len(told) == len(values)
    assert f"with {switch} {values[-1]}" in nerts("rules", f"--{switch}", values[-1]).words


def test_each_preset_is_told_in_its_own_terms():
    demon, family = nerts("rules", "racing-demon").words, nerts("rules", "family").words
    assert "off-pile costs 1" in demon and "Nerts pile" not in demon
    assert "first to go out wins" in family and "pile costs" not in family


@pytest.mark.parametrize(
    ("typed", "said"),
    [("penuts", "'peanuts'"), ("--work-piles 9", "4 to 6"), ("--call no", "auto")],
)
def test_bad_rules_exit_2(typed, said):
    result = nerts("rules", *typed.split())
    assert result.code == 2
    assert said in result.err


def test_values_are_completed():
    assert completions("rules")("p") == ["peanuts"]
    assert completions("stuck")("s") == ["single", "shuffle", "score"]


@pytest.mark.parametrize(
    ("preset", "pile"), [("standard", "Nerts pile"), ("racing-demon", "off-pile")]
)
def test_the_pile_is_called_a_pile_once(preset, pile):
    assert f"empty your {pile} of" in explain(PRESETS[preset])["The race"]
