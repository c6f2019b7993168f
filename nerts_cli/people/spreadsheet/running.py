"""Whether columns of numbers are each round's scores, or totals so far."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import log
from statistics import fmean

from nerts_cli.engine.rules import Rules
from nerts_cli.people.strength import worth

# How many times better running totals must explain the numbers: of a whole sheet, and of one
# column among others that are plainly scores.
_OF_ALL, _OF_ONE = log(1.5), log(50)


def each_round(totals: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *totals])]


def suspects(columns: Mapping[str, Sequence[int]], rules: Rules) -> list[str]:
    """Those that look like running totals."""
    odds = {
        name: _likelihood(each_round(numbers), rules) - _likelihood(numbers, rules)
        for name, numbers in columns.items()
        if len(numbers) > 1
    }
    least = 0 if sum(odds.values()) > _OF_ALL else _OF_ONE
    return [name for name in odds if odds[name] > least]


def _likelihood(scores: Sequence[int], rules: Rules) -> float:
    """As a logarithm: scores lie round a player's mean, and that lies round the usual one."""
    each, mean = worth(rules, 4), fmean(scores)
    luck, usual, unlike = each.luck**2 / 2, each.best_score / 2, (each.strength / 2) ** 2
    spread = sum((score - mean) ** 2 for score in scores) / luck
    return -(spread + (mean - usual) ** 2 / (unlike + luck / len(scores))) / 2
