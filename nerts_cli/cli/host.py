"""`nerts host` and `nerts join`."""

from typing import Annotated

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, tell_unused, with_rule_flags
from nerts_cli.errors import InputError

_Name = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="What the others see; your login name by default."),
]
_Plain = Annotated[bool, typer.Option("--plain", help="Line by line: for screen readers.")]
_Json = Annotated[bool, typer.Option("--json", help="A JSON object for each line.")]


@with_rule_flags
def host(
    flags: RuleFlags,
    name: _Name = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME=]KIND[@PACE][+N]", help="A virtual rival too. Repeat it."),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="End a game after this many rounds.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Bring back the last table.")] = False,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen here, and not on every address.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="6378 by default; 0 takes any free one.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="A tunnel's HTTPS address, for the link."),
    ] = None,
    plain: _Plain = False,
    as_json: _Json = False,
) -> None:
    """Open a table, for the family to join from their phones."""
    from dataclasses import replace

    from nerts_cli.match.game import check_rounds
    from nerts_cli.match.seating import check_rivals
    from nerts_cli.net.table_file import AddressFlags
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import shared_table

    check_rounds(rounds)
    of_a_new_table = {**flags, "name": name, "against": against or None, "rounds": rounds}
    given = [f"--{flag}" for flag, value in of_a_new_table.items() if value is not None]
    if resume and given:
        tell_unused("table", given)
    settings = load_settings()
    settings = replace(settings, rules=chosen_rules(flags, settings), plain=plain or settings.plain)
    rivals, where = check_rivals(against or []), AddressFlags(bind, port, url)
    shared_table.host(settings, where, _own_name(name, "Host"), rivals, rounds, resume, as_json)


def join(
    link: Annotated[str, typer.Argument(metavar="LINK", help="As the host's screen shows it.")],
    name: _Name = None,
    plain: _Plain = False,
    as_json: _Json = False,
) -> None:
    """Sit at somebody's table, in this terminal."""
    from dataclasses import replace

    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import shared_table

    settings = load_settings()
    settings = replace(settings, plain=plain or settings.plain)
    shared_table.join(settings, link, _own_name(name, "Guest"), as_json)


def _own_name(name: str | None, otherwise: str) -> str:
    from getpass import getuser

    from nerts_cli.notation.words import capitalised
    from nerts_cli.people.names import guest_name

    if name is not None:
        return guest_name(name)
    try:
        return guest_name(capitalised(getuser()))
    except (OSError, KeyError, InputError):
        return otherwise
