"""Which patterns a drill asks for, and which one a wrong move counts against."""

from nerts_cli.coach.patterns import Pattern
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.notation.commands.requests import Place, Request
from nerts_cli.notation.words import did_you_mean, hyphenated, listed, quote
from nerts_cli.training.seeing.clips import PatternMix
from nerts_cli.training.seeing.drills import drill_for
from nerts_cli.training.seeing.drills.drill import SeeingDrill
from nerts_cli.training.seeing.progress import SeeingProgress, need

# To a foundation, and to a work pile.
_TRIED: dict[object, tuple[Pattern, Pattern]] = {
    Place.NERTS: (Pattern.NERTS_UP, Pattern.NERTS_PILE),
    Place.WASTE: (Pattern.WASTE_UP, Pattern.BRIDGE),
}


def find_pattern(name: str, drill: SeeingDrill) -> Pattern:
    """Reads `--pattern`."""
    wanted = hyphenated(name)
    names = [pattern.value for pattern in Pattern]
    if wanted not in names:
        raise InputError(
            f"There is no pattern {quote(name)}.{did_you_mean(wanted, names)}\n"
            f"The patterns are {listed(names)}."
        )
    if (pattern := Pattern(wanted)) not in drill.aims:
        raise InputError(
            f"{drill.name} works on {listed(drill.aims, 'or')}. For {pattern}, "
            f"use `nerts puzzle {drill_for(pattern).name} --pattern {pattern}`."
        )
    return pattern


def choose_mix(drill: SeeingDrill, seeing: SeeingProgress, focus: Pattern | None) -> PatternMix:
    """With no `focus` given, it takes the player's, or else the weakest of the drill's aims."""
    neediest = max((seeing.patterns[each] for each in drill.aims), key=need).pattern
    focus = focus or (seeing.focus if seeing.focus in drill.aims else neediest)
    return PatternMix([each for each in Pattern if each in (*seeing.open, focus)], focus)


def pattern_tried(request: Request, view: View) -> Pattern:
    """The pattern that a player thought they saw, when they typed a move that does not fit."""
    named = {view.me.nerts_top: Place.NERTS, view.me.waste_top: Place.WASTE}
    source = named.get(request.card) if request.source is None else request.source
    up, across = _TRIED.get(source, (Pattern.PILE_UP, Pattern.MERGE))
    return up if request.target in (None, Place.FOUNDATION) and not request.onto else across
