"""`nerts hint`."""

from typing import Annotated, Any

import typer

from nerts_cli.cli.options import RuleFlags, chosen_rules, under_flags, with_rule_flags
from nerts_cli.errors import InputError

_MOST_PLAYOUTS = 10_000_000


def _cards(meaning: str, metavar: str = "CARDS") -> Any:
    heading = "A table, given as flags"
    return typer.Option(metavar=metavar, help=meaning, show_default=False, rich_help_panel=heading)


@with_rule_flags
def hint(
    flags: RuleFlags,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A position, or - for standard input."),
    ] = None,
    nerts: Annotated[str | None, _cards("Your Nerts card and how many lie under it: 7h+8.")] = None,
    pile: Annotated[list[str] | None, _cards('A work pile, once for each: "ks qh", or -.')] = None,
    waste: Annotated[str | None, _cards("Your waste, top card first: 9d+5.")] = None,
    stock: Annotated[str | None, _cards("Your stock: +24.")] = None,
    foundations: Annotated[str | None, _cards('The top card of each: "2s 5h".')] = None,
    rival: Annotated[list[str] | None, _cards("A rival's Nerts pile, once for each: 6h+2.")] = None,
    opponents: Annotated[str | None, _cards("Rivals in all, from 0 to 7.", "N")] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Fill in an empty table, even with a game in progress.")
    ] = False,
    why: Annotated[bool, typer.Option("--why", help="Show the alternatives too.")] = False,
    recall: Annotated[
        bool | None,
        typer.Option(help="In the current game, remember the stock's order.", show_default=False),
    ] = None,
    playouts: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most trial rounds to play: more is surer and slower."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed repeats an answer.")] = 0,
    plain: Annotated[bool, typer.Option("--plain", help="Words instead of a picture.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    stream: Annotated[
        bool, typer.Option("--stream", help="Answer each position on standard input; --- ends one.")
    ] = False,
) -> None:
    """Say what to play and why, in your game or at a real table.

    \b
    nerts hint              your current game; with none, a table to fill in
    nerts hint --new        a table to fill in, whatever game is in progress
    nerts hint table.txt    a position, with lines such as "nerts: 7H +8"
    nerts hint --nerts qc+8 --pile "ks qh" --pile 8s --pile 7h --pile -
    """
    from dataclasses import replace

    from nerts_cli.activities.hint.answer import (
        NO_KEYBOARD,
        NO_POSITION,
        Budget,
        PositionReader,
        flag_lines,
    )
    from nerts_cli.coach.advice import DEFAULT_PLAYOUTS
    from nerts_cli.match.game import check_seed
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import hint as answers

    if playouts is not None and not 1 <= playouts <= _MOST_PLAYOUTS:
        raise InputError(f"playouts must be a whole number from 1 to {_MOST_PLAYOUTS}.")
    settings = load_settings()
    settings = replace(
        settings,
        rules=chosen_rules(flags, settings),
        recall=settings.recall if recall is None else recall,
        plain=plain or settings.plain,
    )
    reader = PositionReader(settings, lambda view: under_flags(flags, view), opponents)
    budget = Budget(playouts or DEFAULT_PLAYOUTS, check_seed(seed))
    rows = {"nerts": nerts, "waste": waste, "stock": stock, "foundations": foundations}
    typed = flag_lines(rows, pile or [], rival or [])
    if sum([file not in (None, "-" if stream else None), bool(typed), new, stream]) > 1:
        raise InputError(
            "Give the position one way: as a file, as flags, with --new or with --stream."
        )
    if stream:
        answers.stream(reader, budget)
        return
    position = reader.from_flags(typed) if typed else None
    if not typed and not new:
        position = answers.find_position(reader, file)
    if position is None:
        if as_json or not answers.at_keyboard():
            raise InputError(NO_KEYBOARD if new else NO_POSITION)
        answers.fill_in(reader, budget, why, offer=not new)
        return
    unused = [*flags, *(["opponents"] if opponents else [])]
    if reader.from_game and unused:
        typer.echo(f"nerts: your game stays as it is, without --{' --'.join(unused)}.", err=True)
    if as_json:
        answers.print_json(position, budget)
    else:
        answers.show(position, budget, settings, why)
