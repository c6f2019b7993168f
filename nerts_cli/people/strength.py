"""What speed, judgement and a Nerts card are worth, under any scoring and at any size of table.

A player's *strength* is the logarithm of the speed at which a `steady` rival would match them.
A lead over another player is close to a straight line in strength and in Nerts cards. The figures
are from the arena: `python -m tests.benchmarks people` prints them beside what they predict.
"""

from dataclasses import replace
from functools import cache
from math import exp, hypot, log
from typing import NamedTuple

from nerts_cli.engine.rules import STANDARD, Rules
from nerts_cli.notation.paces import FASTEST_PACE_MS, SLOWEST_PACE_MS

STAND_IN_STYLE = "steady"
# Strength beyond `steady` at the same pace.
_JUDGEMENT = {
    "waste-filler": -0.8,
    "careless": -0.38,
    "no-merge": -0.23,
    "casual": -0.1,
    "pouncer": 0.05,
    "choosy": 0.06,
    "guide": 0.14,
    "sharp": 0.17,
}
# Speed counts for less at a small table, where a quick player more often has nothing to play.
_SPEED_TELLS = {2: 0.64, 3: 0.9}


class Worth(NamedTuple):
    """What strength, a card and luck are worth, in a round's points of lead over one other player.

    Under first-out, going out is one point.
    """

    strength: float  # the points for one unit of strength
    card: float  # the points for one Nerts card fewer
    luck: float  # the standard deviation
    rounds: float  # in a game, which is how far its luck evens out
    best_score: float = 0  # what the winner of a game makes in a round

    @property
    def evidence(self) -> float:
        """How much one round tells of a difference in strength: one over the variance."""
        return (self.strength / self.luck) ** 2


@cache
def worth(rules: Rules, players: int) -> Worth:
    """Returns what each thing is worth under those rules, at a table of that size."""
    size, crowd = rules.nerts_size / STANDARD.nerts_size, (4 / players) ** (1 / 3)
    if rules.first_out:
        # A game is one round, but a win for one of the two says more than a round does.
        return Worth(0.55, 0.08, 0.72 * crowd**1.4, players)
    penalty, out, king = rules.penalty, rules.call_bonus, rules.king_bonus
    strength = size * _SPEED_TELLS.get(players, 1) * (11.3 + 4.4 * penalty + 0.2 * king)
    luck = 1.08 * crowd * hypot(4.1 * size**0.7 + 0.2 * king, 5 * size**0.7 * penalty + 0.6 * out)
    best_score = max(4, size * (22 - 4 * penalty + 0.6 * king) + 0.45 * out)
    card = 0.1 + 0.93 * penalty + 0.08 * out
    return Worth(strength + 0.55 * out, card, luck, max(1, rules.target / best_score), best_score)


def cards_a_strength(rules: Rules, players: int) -> float:
    """The Nerts cards that make up for one unit of strength, in who finishes a round ahead."""
    if rules.first_out:  # which is by the cards left, as if only those scored
        rules = replace(STANDARD, nerts_size=rules.nerts_size, penalty=100)
    each = worth(rules, players)
    return each.strength / each.card


def strength_of(style: str, pace_ms: float) -> float:
    """Returns the strength of a style at a pace."""
    return _JUDGEMENT.get(style, 0) - log(pace_ms / 1000)


def pace_of(strength: float) -> int:
    """Returns the pace in ms, to three figures, of a stand-in with that strength."""
    pace_ms = max(FASTEST_PACE_MS, min(1000 * exp(-max(strength, -20)), SLOWEST_PACE_MS))
    return round(float(f"{pace_ms:.3g}"))
