"""The names of presets and switches, and their values as text: for positions, flags, settings."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nerts_cli.engine.rules import OTHER_NAMES, PRESETS, Rules, field_of
from nerts_cli.engine.rules import SWITCHES as SWITCHES
from nerts_cli.errors import InputError
from nerts_cli.notation.words import did_you_mean, listed, plain, quote


def find_preset(name: str) -> Rules:
    """The rules of that name, in any case and spacing."""
    known = PRESETS | OTHER_NAMES
    if (found := _find(name, list(known))) is None:
        raise InputError(
            f"There are no rules called {quote(name)}.{did_you_mean(name, known)} "
            f"Choose {listed(list(PRESETS), 'or')}."
        )
    return known[found]


def with_switches(rules: Rules, switches: Mapping[str, object]) -> Rules:
    """`rules` with some switches changed, as in `{"call-bonus": "10"}`. None changes nothing."""
    changes: dict[str, Any] = {}
    for name, value in switches.items():
        if (switch := _find(name, list(SWITCHES))) is None:
            raise InputError(
                f"There is no switch called {quote(name)}.{did_you_mean(name, SWITCHES)} "
                f"The switches are {listed(list(SWITCHES))}."
            )
        if value is not None:
            changes[field_of(switch)] = parse_switch(switch, str(value))
    return replace(rules, **changes) if changes else rules


def format_switches(rules: Rules, every: bool = False) -> dict[str, str]:
    """The switches that differ from the preset that `rules` is named for, or `every` switch.

    `with_switches(find_preset(rules.name), format_switches(rules))` gives `rules` back.
    """
    preset = find_preset(rules.name)
    return {
        switch: str(rules.value_of(switch))
        for switch in SWITCHES
        if every or rules.value_of(switch) != preset.value_of(switch)
    }


def parse_switch(switch: str, text: str) -> str | int:
    values = SWITCHES[switch].values
    if isinstance(values, range):
        return parse_number(switch, text, values[0], values[-1])
    if (word := _find(text, list(values))) is None:
        raise InputError(
            f"{switch} must be {listed(values, 'or')}, not {quote(text)}."
            + did_you_mean(text, values)
        )
    return word


def parse_number(name: str, text: str, least: int, most: int) -> int:
    """Reads a whole number within limits. `name` is what the error calls it."""
    digits = plain(text).strip()
    if not re.fullmatch(r"\+?[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise InputError(
            f"{name} must be a whole number from {least} to {most}, not {quote(text)}."
        )
    return int(digits)


def _find(text: str, names: list[str]) -> str | None:
    squeezed = re.sub(r"[\s_-]", "", plain(text).lower())
    return next((name for name in names if name.replace("-", "") == squeezed), None)
