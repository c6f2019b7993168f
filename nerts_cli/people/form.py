"""How well the player was playing in nerts at any time, which gives a sheet's scores a pace."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from math import hypot, sqrt
from statistics import fmean, geometric_mean
from typing import NamedTuple

from nerts_cli.engine.rules import STANDARD
from nerts_cli.match.auto_level import AUTO
from nerts_cli.people.strength import STAND_IN_STYLE, strength_of, worth

# Pace is measured, so a few rounds give it. The rest of a result is mostly luck, and takes more.
_PACE_ROUNDS, _JUDGEMENT_ROUNDS = 5, 20
_ASSUMED_ROUNDS = 2  # judgement starts from that of a stand-in, which counts for so many
_SHORTEST = 5  # Nerts cards: a short round has a smaller margin, but a shorter one has only luck


class SeatSetup(NamedTuple):
    """How one seat was set up for a round."""

    style: str
    pace_ms: int
    cards: int  # dealt to the Nerts pile


class RoundEvidence(NamedTuple):
    """What one round against virtual rivals showed of the player."""

    ended: datetime
    pace_ms: int
    strength: float
    luck: float  # in that strength, as a standard deviation: a small table has far more

    @staticmethod
    def of(
        ended: datetime, pace_ms: int, margin: float, seats: Sequence[SeatSetup]
    ) -> "RoundEvidence":
        """Judges a round by its `margin` in standard scoring. The player has the first seat."""
        size = max(_SHORTEST, round(fmean(seat.cards for seat in seats)))
        each, (me, *rivals) = worth(replace(STANDARD, nerts_size=size), len(seats)), seats
        cards = me.cards - fmean(seat.cards for seat in rivals)
        theirs = fmean(strength_of(seat.style, seat.pace_ms) for seat in rivals)
        strength = theirs + (margin + cards * each.card) / each.strength
        return RoundEvidence(
            ended, pace_ms, strength, sqrt(len(seats) / len(rivals) / 2 / each.evidence)
        )


class Form:
    """The player's pace and strength over time.

    Each figure is from the rounds up to `when`, or else the first few. None means today.
    """

    is_typed = True
    _first_rounds = _PACE_ROUNDS

    def __init__(self, evidence: Sequence[RoundEvidence] = ()) -> None:
        self._evidence = sorted(evidence)

    def __bool__(self) -> bool:
        return bool(self._evidence)

    def pace_ms(self, when: datetime | None = None) -> int:
        rounds = self._latest(_PACE_ROUNDS, when)
        return round(geometric_mean(each.pace_ms for each in rounds)) if rounds else AUTO.pace_ms

    def strength(self, when: datetime | None = None) -> float:
        rounds = self._judged(when)
        beyond = sum(each.strength - strength_of(STAND_IN_STYLE, each.pace_ms) for each in rounds)
        judgement = beyond / (len(rounds) + _ASSUMED_ROUNDS)
        return strength_of(STAND_IN_STYLE, self.pace_ms(when)) + judgement

    def doubt_since(self, when: datetime) -> float:
        """Returns how far luck alone would have moved the strength, as a standard deviation."""
        then, now = (set(self._judged(each)) for each in (when, None))
        old, new = (1 / (len(rounds) + _ASSUMED_ROUNDS) for rounds in (then, now))
        return hypot(*(r.luck * (old * (r in then) - new * (r in now)) for r in then | now))

    def _judged(self, when: datetime | None) -> list[RoundEvidence]:
        return self._latest(_JUDGEMENT_ROUNDS, when)

    def _latest(self, rounds: int, when: datetime | None) -> list[RoundEvidence]:
        end = len(self._evidence)
        if when:
            end = max(self._first_rounds, bisect_right(self._evidence, when, key=lambda r: r.ended))
        return self._evidence[:end][-rounds:]
