"""`--rules` and a flag for every rule switch, for each command that takes rules.

@with_rule_flags
def play(flags: RuleFlags, seed: int = 0) -> None:
    rules = chosen_rules(flags)
"""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from nerts_cli.engine.rules import PRESETS, SWITCHES, WORDS, Rules, field_of
from nerts_cli.errors import InputError
from nerts_cli.notation.words import capitalised

if TYPE_CHECKING:
    from nerts_cli.engine.view import View
    from nerts_cli.store.settings import Settings

# The flags that were given, as typed, by name: {"rules": "family", "call-bonus": "10"}.
RuleFlags: TypeAlias = dict[str, str]


def with_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer every rule flag in place of the command's `RuleFlags` parameter, `flags`."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "flags"]
    added = {flag: _parameter(flag) for flag in ("rules", *SWITCHES)}

    @functools.wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {flag: arguments.pop(parameter.name, None) for flag, parameter in added.items()}
        command(flags={flag: text for flag, text in given.items() if text is not None}, **arguments)

    parameters = [*own, *added.values()]
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags


def chosen_rules(
    flags: RuleFlags, settings: "Settings | None" = None, base: Rules | None = None
) -> Rules:
    """The preset that `--rules` names, else `base`, else the settings'; then the other flags.

    `base` is for rules that come with the input, such as a position's.
    """
    from nerts_cli.notation.rules import find_preset, with_switches

    switches = dict(flags)
    if "rules" in switches:
        base = find_preset(switches.pop("rules"))
    elif base is None:
        from nerts_cli.store.settings import load_settings

        base = (settings or load_settings()).rules
    return with_switches(base, switches)


def under_rule_flags(settings: "Settings", flags: RuleFlags) -> "Settings":
    return replace(settings, rules=chosen_rules(flags, settings), chosen=settings.chosen | {*flags})


def tell_unused(resumed: str, flags: Sequence[str]) -> None:
    """Says that `--resume` ignores these flags, which describe a new game or table."""
    typer.echo(f"nerts: a resumed {resumed} stays as it was, without {' '.join(flags)}.", err=True)


def completions(flag: str) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        words = PRESETS if flag == "rules" else WORDS.get(field_of(flag), ())
        return [word for word in words if word.startswith(incomplete)]

    return complete


@functools.cache
def _parameter(flag: str) -> inspect.Parameter:
    if flag == "rules":
        metavar, meaning = "NAME", f"One of {', '.join(PRESETS)}; see `nerts rules`"
    else:
        metavar, meaning = "|".join(WORDS.get(field_of(flag), ["N"])), SWITCHES[flag].meaning
    option = typer.Option(
        f"--{flag}",
        metavar=metavar,
        help=f"{capitalised(meaning)}.",
        autocompletion=None if metavar == "N" else completions(flag),
        rich_help_panel="House rules",
    )
    return inspect.Parameter(
        f"rule_{field_of(flag)}",
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[str | None, option],
    )


def under_flags(flags: RuleFlags, view: "View") -> "View":
    """The position with the rule flags applied. They cannot change its number of work piles."""
    piles, rules = len(view.me.piles), chosen_rules(flags, base=view.rules)
    if "work-piles" in flags and rules.work_piles != piles:
        raise InputError(f"--work-piles {rules.work_piles} does not fit a position with {piles}.")
    return replace(view, rules=replace(rules, work_piles=piles))
