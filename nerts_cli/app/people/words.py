"""Chances, handicaps and names, in a player's words. Nobody's gender is guessed."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from math import exp, log

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import counted, nearest
from nerts_cli.people.fit import Comparison
from nerts_cli.people.names import ME, is_rival, key_of

_FASTER = {
    1.1: "a tenth faster",
    1.25: "a quarter faster",
    1.5: "half as fast again",
    2: "twice as fast",
    3: "three times as fast",
    4: "at least four times as fast",
}
_LONGEST_ODDS = 20
# The most doubt for each, in strength: a tenth is two points a round.
_SURENESS = {0.125: "sure", 0.2: "fairly sure"}


def _odds(chance: float, noun: str) -> str:
    """`1 in 8`, or with a noun, `1 game in 8`."""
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
    """`marks` say that it is beyond the longest odds that are worth stating, or is not."""
    end = 0.8 / _LONGEST_ODDS
    return marks[(chance >= end) + (chance > 1 - end)] + _odds(chance, noun)


def sureness(versus: Comparison) -> str:
    return next((words for most, words in _SURENESS.items() if versus.doubt <= most), "rough")


def record(name: str, versus: Comparison) -> str:
    rounds = counted(len(versus.leads), "round")
    if versus.rules.first_out:
        mine, theirs = (versus.leads.count(lead) for lead in (1, -1))
        return f"Of {rounds} with {name}, you won {mine} and {name} won {theirs}."
    points = counted(abs(round(versus.lead)), "point")
    result = f"{'win' if versus.lead > 0 else 'lose'} by {points} a round"
    return f"Against {name} you {result if round(versus.lead) else 'are level'}, over {rounds}."


def chance_today(versus: Comparison) -> str:
    if versus.rules.first_out:
        return f"Today, when one of you two wins, it would be you {about(versus.chance, 'time')}."
    return f"Today you would finish ahead {about(versus.chance, 'game')}."


def even_game(name: str, versus: Comparison) -> str:
    if not versus.cards:
        return "It is an even game as it is."
    theirs, mine = versus.handicap, versus.own_handicap
    terms = f"{name} takes {_more(theirs, versus.rules)}" if theirs else ""
    if mine:
        terms += f"{' and ' if theirs else ''}you take {_more(mine, versus.rules)}"
    faster = _FASTER[min(_FASTER, key=lambda ratio: abs(log(ratio / exp(min(versus.gap, 9)))))]
    return f"For an even game {terms}{f', or you play {faster}' if versus.cards > 0 else ''}."


def piles_in_words(piles: Mapping[str, int], rules: Rules) -> str:
    (first, cards), *others = piles.items()
    rest = (f"{name} {cards}" for name, cards in others)
    return ", ".join([f"{first} {counted(cards, f'{rules.pile_name} card')}", *rest])


def new_names(names: Sequence[str], known: Collection[str]) -> str:
    """A remark on a new name that may be a slip for that of somebody who is not there."""
    absent = [name for name in known if name not in names and is_rival(name)]
    for name in names:
        if name not in (*known, ME) and (meant := nearest(key_of(name), absent)):
            return f"{name} is new. If that is {meant}, `nerts people rename` makes them one."
    return ""


def day_in_words(moment: datetime) -> str:
    day = moment.astimezone()
    return f"{day.day} {day:%B %Y}"


def _more(cards: int, rules: Rules) -> str:
    return counted(abs(cards), f"{'more' if cards > 0 else 'fewer'} {rules.pile_name} card")
