"""`nerts play` and `nerts deck`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nerts_cli.cli.options import (
    RuleFlags,
    tell_unused,
    under_flags,
    under_rule_flags,
    with_rule_flags,
)
from nerts_cli.errors import InputError

if TYPE_CHECKING:
    from nerts_cli.activities.play.setup import Setup
    from nerts_cli.store.settings import Settings


def _choices(flag: str) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        from nerts_cli.store.settings import choices_of

        return [word for word in choices_of(flag) if word.startswith(incomplete)]

    return complete


def _value(metavar: str, meaning: str, heading: str | None = None, choices: str = "") -> Any:
    complete = _choices(choices) if choices else None
    return typer.Option(
        metavar=metavar, help=meaning, autocompletion=complete, rich_help_panel=heading
    )


def _switch(meaning: str, heading: str) -> Any:
    """A flag that is also a setting, and so can be switched off again."""
    return typer.Option(help=meaning, show_default=False, rich_help_panel=heading)


_RIVALS, _AIDS, _SCREEN = "Your rivals", "Help and time", "The screen and the keys"
_STUDY = "For study and scripts"

_Level = Annotated[
    str | None,
    _value(
        "NAME",
        "auto (follows your results), beginner, easy, medium, hard or expert.",
        _RIVALS,
        "level",
    ),
]
_Opponents = Annotated[str | None, _value("N", "Rivals, up to 7; 3 by default.", _RIVALS)]
_Against = Annotated[
    list[str] | None,
    _value(
        "[NAME=]KIND[@PACE][+N]",
        "A rival: a level or style, a pace, more Nerts cards. Repeat it.",
        _RIVALS,
    ),
]
_Pace = Annotated[
    str | None, _value("S", "Rivals' seconds a move, instead of the level's.", _RIVALS)
]
_Rounds = Annotated[int | None, _value("N", "End the game after this many rounds.")]
_Seed = Annotated[int | None, _value("N", "The same number gives the same deals.", _STUDY)]
_Json = Annotated[
    bool, typer.Option("--json", help="A JSON object for each line.", rich_help_panel=_STUDY)
]


@with_rule_flags
def play(
    flags: RuleFlags,
    resume: Annotated[bool, typer.Option("--resume", help="Take up the unfinished game.")] = False,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="A short match on the rung that suits you, of ten.")
    ] = False,
    rung: Annotated[int | None, _value("N", "Any rung. Winning it wins those below.")] = None,
    rounds: _Rounds = None,
    level: _Level = None,
    opponents: _Opponents = None,
    against: _Against = None,
    pace: _Pace = None,
    style: Annotated[
        str | None,
        _value("NAME", "Rivals' judgement, such as careless, steady or choosy.", _RIVALS, "style"),
    ] = None,
    coach: Annotated[
        str | None,
        _value(
            "off|nudge|tutor", "Point at missed chances, or stop at costly moves.", _AIDS, "coach"
        ),
    ] = None,
    turns: Annotated[bool | None, _switch("The clock moves only when you act.", _AIDS)] = None,
    my_pace: Annotated[
        str | None, _value("S", "Your seconds a move, in turn-based play.", _AIDS)
    ] = None,
    handicap: Annotated[
        str | None, _value("N", "More Nerts cards for you, or fewer.", _AIDS)
    ] = None,
    marks: Annotated[bool | None, _switch("Mark the cards that can be played.", _AIDS)] = None,
    recall: Annotated[
        bool | None, _switch("Let hints remember the order of your stock.", _AIDS)
    ] = None,
    table: Annotated[
        str | None,
        _value(
            "sorted|real", "A real table has no aids, and a misfit costs a beat.", _AIDS, "table"
        ),
    ] = None,
    quick: Annotated[
        bool | None, _switch("Two keys a move, Space to turn, no Enter.", _SCREEN)
    ] = None,
    mouse: Annotated[
        bool | None, _switch("Play by clicking, as well as by typing.", _SCREEN)
    ] = None,
    fold: Annotated[bool | None, _switch("Show rivals as a count and a top card.", _SCREEN)] = None,
    four_colour: Annotated[bool | None, _switch("A colour for each suit.", _SCREEN)] = None,
    ascii: Annotated[bool | None, _switch("Letters instead of suit symbols.", _SCREEN)] = None,
    plain: Annotated[
        bool | None, _switch("Line by line, in turns: for screen readers.", _SCREEN)
    ] = None,
    seed: _Seed = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="FILE", help="Start at this position.", rich_help_panel=_STUDY
        ),
    ] = None,
    as_json: _Json = False,
) -> None:
    """Race timed rivals through a scored game."""
    from dataclasses import replace

    from nerts_cli.activities.play.setup import Setup, with_flags, with_no_seats
    from nerts_cli.match.game import check_rounds, check_seed
    from nerts_cli.match.ladder import RUNGS
    from nerts_cli.match.record import SORTED
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import launch

    check_seed(seed or 0)
    if rung is not None and not 1 <= rung <= len(RUNGS):
        raise InputError(f"rung must be a whole number from 1 to {len(RUNGS)}.")
    ladder = ladder or rung is not None
    check_rounds(rounds)
    rivals = {"opponents": opponents, "level": level, "pace": pace, "style": style}
    seats = {"against": against or None, "handicap": handicap}
    aids = {"coach": coach, "recall": recall, "marks": marks, "turns": turns, "my-pace": my_pace}
    screen = {
        "quick": quick,
        "plain": plain,
        "fold": fold,
        "table": table,
        "mouse": mouse,
        "four-colour": four_colour,
        "ascii": ascii,
    }
    if ladder:
        unasked = None if coach == "off" else coach
        own = {"my-pace": my_pace, "coach": unasked, "rounds": rounds, "from": start}
        _refuse_on_ladder({**rivals, **seats, **own}, flags)
    if as_json and table is None:  # a program is not to be surprised by the player's setting
        screen["table"] = SORTED
    settings = load_settings() if start is None else with_no_seats(load_settings())
    settings = under_rule_flags(with_flags(settings, {**rivals, **seats, **aids, **screen}), flags)

    of_a_new_game = {**rivals, **seats, **flags, "seed": seed, "rounds": rounds, "from": start}
    of_a_new_game["table"] = table
    given = [f"--{name}" for name, value in of_a_new_game.items() if value is not None]
    setup = Setup(seed, rounds, ladder=ladder, resume=resume, new=bool(given), scripted=as_json)
    setup = replace(setup, rung=RUNGS[rung - 1] if rung else None)
    if resume and given:
        tell_unused("game", given)
    elif start is not None:
        settings, setup = _starting_at(start, settings, setup, flags, given)
    launch.play(settings, setup, as_json)


def _refuse_on_ladder(others: Mapping[str, object], flags: RuleFlags) -> None:
    from nerts_cli.match.ladder_match import FIXED_SWITCHES
    from nerts_cli.notation.words import listed

    fixed = {**others, **{name: flags.get(name) for name in FIXED_SWITCHES}}
    if given := [f"--{name}" for name, value in fixed.items() if value is not None]:
        raise InputError(
            f"--ladder does not go with {listed(given, 'or')}: each rung has its own rivals, "
            "paces and scoring, and is played without the coach."
        )


def _starting_at(
    path: str, settings: "Settings", setup: "Setup", flags: RuleFlags, given: list[str]
) -> tuple["Settings", "Setup"]:
    """Starts from a file's position, with its rules, rivals and paces unless a flag differs."""
    from dataclasses import replace

    from nerts_cli.activities.play.setup import read_start, with_rivals

    if path == "-":
        raise InputError("--from needs a file: standard input is for your moves.")
    position = read_start(path, settings)
    view = under_flags(flags, position.view)
    counted = bool({"--opponents", "--against"} & set(given))
    if counted or not position.rivals_stated:
        # Only a flag can leave too few: without one, the foundations' decks all stay.
        least = 0 if counted else len(view.rivals)
        view = with_rivals(view, max(least, settings.opponents), settings.against)
    if {"--style", "--level"} & set(given):
        view = view.out_of_game()
    return replace(settings, rules=view.rules), replace(
        setup,
        start=view,
        own_paces=position.paces_stated and not {"--pace", "--level"} & set(given),
        assumptions=position.assumptions,
    )


@with_rule_flags
def deck(
    flags: RuleFlags,
    rounds: _Rounds = None,
    level: _Level = None,
    opponents: _Opponents = None,
    against: _Against = None,
    pace: _Pace = None,
    seed: _Seed = None,
    as_json: _Json = False,
) -> None:
    """Race timed rivals with your own real cards."""
    from nerts_cli.activities.play.setup import Setup, with_flags
    from nerts_cli.match.game import check_rounds, check_seed
    from nerts_cli.store.settings import load_settings
    from nerts_cli.terminal import launch

    check_seed(seed or 0)
    check_rounds(rounds)
    rivals = {"opponents": opponents, "level": level, "pace": pace, "against": against or None}
    settings = under_rule_flags(with_flags(load_settings(), rivals), flags)
    is_bare = all(value is None for value in rivals.values())
    launch.deck(settings, Setup(seed, rounds, scripted=as_json), is_bare, as_json)
