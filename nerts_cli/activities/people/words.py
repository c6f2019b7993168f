"""Chances, handicaps and names, in a player's words. Nobody's gender is guessed."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted, nearest
from nerts_cli.people.evenings import Evenings, HeadToHead
from nerts_cli.people.fit import Comparison
from nerts_cli.people.names import ME, is_rival, key_of

_LONGEST_ODDS = 20


def _odds(chance: float, noun: str) -> str:
    """Words a chance as `1 in 8`, or with a noun, as `1 game in 8`."""
    rarer = min(chance, 1 - chance)
    if rarer < 0.28:
        out_of = round(1 / max(rarer, 1 / _LONGEST_ODDS))
        times = 1 if chance < 0.5 else out_of - 1
    else:
        shares = ((1, 3), (2, 5), (1, 2), (3, 5), (2, 3))
        times, out_of = min(shares, key=lambda share: abs(share[0] / share[1] - chance))
    return f"{counted(times, noun) if noun else times} in {out_of}"


def about(
    chance: float, noun: str = "", marks: Sequence[str] = ("under ", "about ", "over ")
) -> str:
    """Words a chance, as in `about 1 in 8`.

    `marks` lead a chance that is below, within or above the odds that are worth stating.
    """
    end = 0.8 / _LONGEST_ODDS
    return marks[(chance >= end) + (chance > 1 - end)] + _odds(chance, noun)


def times_ahead(evenings: Evenings, key: str) -> str:
    """Says on how many recent evenings the player finished ahead of that person."""
    ahead, of = evenings.times_ahead(key)
    if of == 1:
        return f"you {'finished' if ahead else 'did not finish'} ahead on your one evening"
    return f"you finished ahead on {ahead or 'none'} of your last {of} evenings"


def how_it_went(name: str, tally: HeadToHead) -> str:
    """Says how the player did against `name` in past rounds, with no full stop."""
    if tally.rules.first_out:
        mine, theirs = (tally.leads.count(lead) for lead in (1, -1))
        return f"you won {counted(mine, 'round')} and {name} won {theirs}"
    if not (lead := round(tally.level_lead, 1)):
        return f"you were level with {name}"
    points = counted(round(abs(lead)), "point") if abs(lead) >= 1 else "under a point"
    allowing = "" if tally.is_level else ", allowing for the piles"
    return f"you were {points} a round {'ahead of' if lead > 0 else 'behind'} {name}{allowing}"


def chance_today(versus: Comparison) -> str:
    if versus.tally.rules.first_out:
        return f"Today, when one of you two wins, it would be you {about(versus.chance, 'time')}."
    return f"Today you would finish ahead {about(versus.chance, 'game')}."


def even_game(name: str, versus: Comparison) -> str:
    if not versus.cards:
        return "It is an even game with equal piles."
    theirs, mine = versus.piles
    pile = counted(theirs, f"{versus.tally.rules.pile_name} card")
    return f"For an even game {name} takes {pile} to your {mine}."


def piles_in_words(piles: Mapping[str, int], rules: Rules) -> str:
    (first, cards), *others = piles.items()
    rest = (f"{name} {cards}" for name, cards in others)
    return ", ".join([f"{first} {counted(cards, f'{rules.pile_name} card')}", *rest])


def new_names(names: Sequence[str], known: Collection[str]) -> str:
    """Returns a warning if a new name may be a misspelling of somebody known who is absent."""
    absent = [name for name in known if name not in names and is_rival(name)]
    for name in names:
        if name not in (*known, ME) and (meant := nearest(key_of(name), absent)):
            return f"{name} is new. If that is {meant}, `nerts people rename` makes them one."
    return ""


def day_in_words(moment: datetime) -> str:
    day = moment.astimezone()
    return f"{day.day} {day:%B %Y}"
