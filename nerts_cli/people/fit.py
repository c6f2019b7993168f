"""Estimates each person's strength from rounds played in company, and what follows from it.

In a round, the lead of each player over each other is a noisy reading of the difference in their
strengths. The player's own is known from their `Form` at the time. Least squares gives the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import hypot, sqrt
from statistics import NormalDist, fmean, geometric_mean, median_low, mode

from nerts_cli.engine.rules import RANGES, STANDARD, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.people.entries import Entry
from nerts_cli.people.evenings import MEMORY, Evenings, HeadToHead, is_enough, level_lead
from nerts_cli.people.form import Form
from nerts_cli.people.names import ME
from nerts_cli.people.sheet import SheetRound
from nerts_cli.people.strength import STAND_IN_STYLE, pace_of, strength_of, worth

_SEEN_ROUNDS = 5
# All start as good as the player, as if they had tied for a round and a half.
_ASSUMED = 1.5 * worth(STANDARD, 4).evidence
_USUAL_GAIN = 0.3  # in strength: a gain is believed as far as luck is small beside this
_FEWEST_CARDS, _MOST_CARDS = RANGES["nerts_size"]


@dataclass(frozen=True)
class Comparison:
    """The player against one person. It rests on one tally, so that its figures agree."""

    lead: float  # the player's mean lead in a round, as written, over all of their rounds
    tally: HeadToHead  # of their latest rounds
    chance: float  # that the player would finish a game ahead, today
    cards: int  # more for them, or fewer, for an even game

    @property
    def piles(self) -> tuple[int, int]:
        """Their Nerts pile and the player's for an even game. The player's makes up any rest."""
        theirs = pile_of(self.tally.rules.nerts_size + self.cards)
        return theirs, pile_of(theirs - self.cards)


@dataclass(frozen=True)
class Person:
    """What is known of one person, and the virtual rival who stands in for them."""

    name: str
    rounds: int  # played with the player
    stand_in: Seating  # the best guess, however little there is to go on
    is_seen: bool  # at a hosted table, so the stand-in has their own pace and style
    strength: float | None  # once they have played enough rounds, with anybody
    versus: Comparison | None  # once they have played enough with the player


def fit(evenings: Evenings, form: Form) -> dict[str, Person]:
    """Estimates every person. They are keyed by `key_of` their names, the latest to play first."""
    names = evenings.names
    theirs = {key: [r for r in reversed(evenings.rounds) if key in r.entries] for key in names}
    strengths = _strengths({key: latest[:MEMORY] for key, latest in theirs.items()}, form)
    return {key: _person(key, names[key], theirs[key], strengths[key], form) for key in names}


def fair_piles(strengths: Mapping[str, float], rules: Rules, players: int) -> dict[str, int]:
    """Returns Nerts piles for a close game. They average the rules' size, if the limits allow."""
    each, middle = worth(rules, players), fmean(strengths.values())
    sizes = {
        name: rules.nerts_size + (strength - middle) * each.strength / each.card
        for name, strength in strengths.items()
    }
    over, under = max(sizes.values()) - _MOST_CARDS, _FEWEST_CARDS - min(sizes.values())
    shift = (under - over) / 2 if over + under > 0 else max(under, 0) - max(over, 0)
    return {name: pile_of(round(size + shift)) for name, size in sizes.items()}


def pile_of(cards: int) -> int:
    """Returns the nearest size that a Nerts pile can have."""
    return max(_FEWEST_CARDS, min(cards, _MOST_CARDS))


def _strengths(theirs: Mapping[str, Sequence[SheetRound]], form: Form) -> dict[str, float]:
    # Each person's equation: the weight of each strength in it, and under `ME` what they sum to.
    rows = {key: dict.fromkeys([*theirs, ME], 0.0) for key in theirs}

    def read(one: str, other: str, lead: float, weight: float, mine: float) -> None:
        rows[one][one] += weight
        rows[one][ME] += weight * (lead + (mine if other == ME else 0))
        if other != ME:
            rows[one][other] -= weight

    for played in {id(each): each for rounds in theirs.values() for each in rounds}.values():
        each, mine = worth(played.rules, len(played.entries)), form.strength(played.played)
        known = [key for key in played.entries if key in rows or key == ME]
        for one, other in permutations(known, 2):
            if one != ME:
                lead = level_lead(played, one, other) / each.strength
                read(one, other, lead, 2 * each.evidence / len(known), mine)
    then = {key: form.strength(rounds[0].played) for key, rounds in theirs.items()}
    for one, other in permutations([*theirs, ME], 2):
        if one != ME:
            lead = then[one] - then.get(other, then[one])
            read(one, other, lead, 2 * _ASSUMED / (len(theirs) + 1), then[one])
    for key, pivot in rows.items():  # Gauss-Jordan elimination
        for row in rows.values():
            if row is not pivot and (share := row[key] / pivot[key]):
                row.update({column: row[column] - share * pivot[column] for column in row})
    return {key: row[ME] / row[key] for key, row in rows.items()}


def _person(key: str, name: str, rounds: list[SheetRound], strength: float, form: Form) -> Person:
    """Sums up one person. `rounds` has the latest first."""
    together = [played for played in rounds if ME in played.entries]
    seen = [played.entries[key] for played in rounds[:MEMORY] if played.entries[key].pace_ms]
    seen = seen if form.is_typed else []  # how fast they tap says little of their hands
    style, pace_ms = _as_seen(seen[:_SEEN_ROUNDS]) if seen else (STAND_IN_STYLE, pace_of(strength))
    return Person(
        name=name,
        rounds=len(together),
        stand_in=Seating(name, style, pace_ms, matched=True),
        is_seen=bool(seen),
        strength=strength if is_enough(rounds) else None,
        versus=_compare(key, together[::-1], form) if is_enough(together) else None,
    )


def _as_seen(entries: Sequence[Entry]) -> tuple[str, int]:
    pace_ms = geometric_mean(entry.pace_ms for entry in entries if entry.pace_ms)
    style = mode([entry.style for entry in entries if entry.style] or [STAND_IN_STYLE])
    return style, pace_of(strength_of(STAND_IN_STYLE, pace_ms))


def _compare(key: str, rounds: list[SheetRound], form: Form) -> Comparison:
    """Compares the player with one person. `rounds` has the oldest first."""
    tally = HeadToHead.of(key, rounds[-MEMORY:])
    each = tally.worth
    evidence = each.evidence * len(tally.rounds)
    gained = form.strength() - fmean(form.strength(played.played) for played in tally.rounds)
    by_luck = form.doubt_since(median_low(played.played for played in tally.rounds))
    believed = _USUAL_GAIN**2 / (_USUAL_GAIN**2 + by_luck**2)
    gap = -tally.strength_ahead * evidence / (evidence + _ASSUMED) - believed * gained
    doubt = hypot(1 / sqrt(evidence + _ASSUMED), sqrt(believed) * by_luck)
    luck = 1 / sqrt(each.evidence * each.rounds)
    return Comparison(
        lead=fmean(HeadToHead.of(key, rounds).leads),
        tally=tally,
        chance=NormalDist(gap, hypot(doubt, luck)).cdf(0),
        cards=round(gap * each.strength / each.card),
    )
