"""From rounds played in company to each person's strength, and what follows from it.

In a round, the lead of each player over each other is a noisy reading of the difference in their
strengths. The player's own is known from their `Form` at the time. Least squares gives the rest.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import hypot, log, sqrt
from statistics import NormalDist, fmean, geometric_mean, mode

from nerts_cli.engine.rules import RANGES, STANDARD, Rules
from nerts_cli.match.seating import Seating
from nerts_cli.people.entries import Entry
from nerts_cli.people.form import Form
from nerts_cli.people.names import ME, is_rival, key_of
from nerts_cli.people.sheet import SheetRound
from nerts_cli.people.worth import STAND_IN_STYLE, pace_of, strength_of, worth

MEMORY = 50  # of each person's rounds, since they change too
_ENOUGH, _ENOUGH_FIRST_OUT = 3, 10  # rounds, before anything is said
_SEEN_ROUNDS = 5
# All start as good as the player, as if they had tied for a round and a half.
_ASSUMED = 1.5 * worth(STANDARD, 4).evidence
_FEWEST_CARDS, _MOST_CARDS = RANGES["nerts_size"]


@dataclass(frozen=True)
class Comparison:
    """The player against one person, under the rules that they last played by."""

    rules: Rules
    leads: Sequence[int]  # the player's points less theirs in each round, the oldest first
    even_leads: Sequence[float]  # the latest of those, as if all piles had been equal
    gap: float  # their strength less the player's, today
    doubt: float  # of the gap, as a standard deviation
    gained: float  # strength, in nerts since they last played; 0 if luck could explain it
    spread: float  # of a game's result, from that doubt and from luck
    cards: int  # more for them, or fewer, for an even game

    @property
    def chance(self) -> float:
        """That the player would finish a game ahead, today."""
        return self.chance_at(1)

    def chance_at(self, slowness: float) -> float:
        """The same, if each of their moves took so many times as long."""
        return NormalDist(self.gap + log(slowness), self.spread).cdf(0)

    @property
    def lead(self) -> float:
        return fmean(self.leads)

    @property
    def own_handicap(self) -> int:
        """For the player, to make up what `handicap` cannot."""
        return _pile(self.rules.nerts_size + self.handicap - self.cards) - self.rules.nerts_size

    @property
    def handicap(self) -> int:
        """As much of `cards` as their pile can take."""
        return _pile(self.rules.nerts_size + self.cards) - self.rules.nerts_size


@dataclass(frozen=True)
class Person:
    name: str
    rounds: int  # played with the player
    stand_in: Seating  # the best guess, however little there is to go on
    is_seen: bool  # at a hosted table, so the stand-in has their own pace and style
    strength: float | None  # once they have played enough rounds, with anybody
    versus: Comparison | None  # once they have played enough with the player


def fit(rounds: Sequence[SheetRound], form: Form) -> dict[str, Person]:
    """By `key_of` their names, whoever played last coming first."""
    names = {name for played in rounds for name in played.entries}
    keys = {name: key_of(name) if is_rival(name) or name == ME else "" for name in names}
    spelled, theirs = dict[str, str](), defaultdict[str, list[SheetRound]](list)
    for played in sorted(rounds, key=lambda played: played.played, reverse=True):
        # Anybody else keeps a place, since the size of the table matters.
        keyed = {keys[name] or f"/{name}": entry for name, entry in played.entries.items()}
        by_key = replace(played, entries=keyed)
        for name in played.entries:
            if keys[name] not in ("", ME):
                spelled.setdefault(keys[name], name)
                theirs[keys[name]].append(by_key)
    strengths = _strengths({key: latest[:MEMORY] for key, latest in theirs.items()}, form)
    return {key: _person(key, spelled[key], theirs[key], strengths[key], form) for key in theirs}


def fair_piles(strengths: Mapping[str, float], rules: Rules, players: int) -> dict[str, int]:
    """Nerts cards for a close game. They average the rules' number, if a pile's limits allow."""
    each, middle = worth(rules, players), fmean(strengths.values())
    sizes = {
        name: rules.nerts_size + (strength - middle) * each.strength / each.card
        for name, strength in strengths.items()
    }
    over, under = max(sizes.values()) - _MOST_CARDS, _FEWEST_CARDS - min(sizes.values())
    shift = (under - over) / 2 if over + under > 0 else max(under, 0) - max(over, 0)
    return {name: _pile(round(size + shift)) for name, size in sizes.items()}


def _pile(cards: int) -> int:
    return max(_FEWEST_CARDS, min(cards, _MOST_CARDS))


def _even_lead(played: SheetRound, one: str, other: str) -> float:
    first, second = played.entries[one], played.entries[other]
    card = worth(played.rules, len(played.entries)).card
    return first.points - second.points + card * (first.dealt - second.dealt)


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
                lead = _even_lead(played, one, other) / each.strength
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
    """`rounds` have the latest first."""
    together = [played for played in rounds if ME in played.entries]
    seen = [played.entries[key] for played in rounds[:MEMORY] if played.entries[key].pace_ms]
    seen = seen if form.is_typed else []  # how fast they tap says little of their hands
    style, pace_ms = _as_seen(seen[:_SEEN_ROUNDS]) if seen else (STAND_IN_STYLE, pace_of(strength))
    return Person(
        name=name,
        rounds=len(together),
        stand_in=Seating(name, style, pace_ms, matched=True),
        is_seen=bool(seen),
        strength=strength if _is_enough(rounds) else None,
        versus=_compare(key, together, strength, form) if _is_enough(together) else None,
    )


def _as_seen(entries: Sequence[Entry]) -> tuple[str, int]:
    pace_ms = geometric_mean(entry.pace_ms for entry in entries if entry.pace_ms)
    style = mode([entry.style for entry in entries if entry.style] or [STAND_IN_STYLE])
    return style, pace_of(strength_of(STAND_IN_STYLE, pace_ms))


def _is_enough(rounds: Sequence[SheetRound]) -> bool:
    kinds = Counter(played.rules.first_out for played in rounds)
    return kinds[False] / _ENOUGH + kinds[True] / _ENOUGH_FIRST_OUT >= 1


def _compare(key: str, rounds: list[SheetRound], strength: float, form: Form) -> Comparison:
    # Points and wins cannot be added up, so the record is in whichever they have played for most.
    first_out = mode(played.rules.first_out for played in rounds[:MEMORY])
    alike = [played for played in rounds if played.rules.first_out == first_out]
    rules, last = alike[0].rules, rounds[0].played
    each, gap = worth(rules, len(alike[0].entries)), strength - form.strength()
    evidence = _ASSUMED + sum(worth(r.rules, len(r.entries)).evidence for r in rounds[:MEMORY])
    change, by_luck = form.strength() - form.strength(last), form.doubt_since(last)
    doubt = hypot(1 / sqrt(evidence), by_luck)
    return Comparison(
        rules=rules,
        leads=[r.entries[ME].points - r.entries[key].points for r in reversed(alike)],
        even_leads=[_even_lead(played, ME, key) for played in reversed(alike[:MEMORY])],
        gap=gap,
        doubt=doubt,
        gained=change if abs(change) > 1.5 * by_luck else 0,
        spread=hypot(doubt, 1 / sqrt(each.evidence * each.rounds)),
        cards=round(gap * each.strength / each.card),
    )
