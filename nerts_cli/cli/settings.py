"""`nerts config` and `nerts rules`."""

from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, completions, with_rule_flags

_SHOW = ("show", "get", "list")
_UNSET = ("unset", "reset")


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    from nerts_cli.store.settings import KEYS, choices_of, tidy_key

    typed = [tidy_key(word) for word in ctx.params.get("words") or ()]
    if not typed:
        words = [*KEYS, "unset"]
    elif typed == ["set"] or typed[0] in (*_SHOW, *_UNSET):
        words = [*KEYS]
    else:
        words = [*choices_of(typed[-1])]
    return [word for word in words if word.startswith(incomplete)]


def _check_people(words: list[str]) -> None:
    """A rival who is only a name must be somebody whom the history knows."""
    from nerts_cli.activities.people.known import seat_rivals
    from nerts_cli.match.seating import check_rivals, named_person
    from nerts_cli.terminal.store import opened_store

    if people := [*filter(named_person, check_rivals(words))]:
        with opened_store() as store:
            seat_rivals(store, people)


def config(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="KEY VALUE", help="A setting, and its new value.", autocompletion=_complete
        ),
    ] = None,
) -> None:
    """Show or change your default settings.

    \b
    nerts config               every setting, and where they are kept
    nerts config level         one setting
    nerts config level easy    change it
    nerts config unset level   back to its default
    """
    from nerts_cli.errors import InputError
    from nerts_cli.store.settings import set_setting, tidy_key, unset_setting
    from nerts_cli.terminal.reports.config import show_change, show_setting, show_settings

    given: list[str] = []
    for word in words or []:
        is_rival = "against" in map(str.lower, given[:2])  # whose name ends at an = of its own
        given += [] if word == "=" else [word] if is_rival else word.split("=", 1)
    verb = given.pop(0).lower() if given and given[0].lower() in ("set", *_SHOW, *_UNSET) else ""
    if verb in _UNSET:
        if not given:
            raise InputError(f"Say which setting, as in `nerts config {verb} level`.")
        for name in given:
            show_change(unset_setting(name))
    elif verb not in _SHOW and len(given) > 1:
        if tidy_key(given[0]) == "against":
            _check_people(given[1:])
        show_change(set_setting(*given))
    elif verb == "set":
        raise InputError("Give a setting and its value, as in `nerts config set level easy`.")
    elif given:
        for name in given:
            show_setting(name)
    else:
        show_settings()


@with_rule_flags
def rules(
    flags: RuleFlags,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help="A set of rules; otherwise those in your settings.",
            autocompletion=completions("rules"),
        ),
    ] = None,
) -> None:
    """Explain the rules in force."""
    from nerts_cli.terminal.reports.guides import show_rules

    show_rules(chosen_rules(flags if name is None else {**flags, "rules": name}))
