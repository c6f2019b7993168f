"""Compares plans by playouts, within a budget.

Hopeless plans drop out, and close ones get the rest.
"""

from collections.abc import Collection, Generator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TypeVar

from nerts_cli.coach.plans import Plan
from nerts_cli.coach.themes import Theme
from nerts_cli.engine import COMPILED
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.trial import Candidate, Trial
from nerts_cli.engine.view import View

T = TypeVar("T")
# Work that pauses every few milliseconds, so that a screen can stay alive around it.
Thinking = Generator[None, None, T]

# Work is counted in moves. A usual playout makes this many, and setting one up costs a few more.
USUAL_MOVES = 150
_SETUP_MOVES = 20
# Each playout of a budget pays for this many moves, so where they run longer there are fewer.
PAID_MOVES = 5 * USUAL_MOVES
SLICE_PLAYOUTS = 160 if COMPILED else 4
SLICE_MOVES = SLICE_PLAYOUTS * USUAL_MOVES
# One world has no error to judge its result by.
LEAST_WORLDS = 2
# All plans share this part of the budget before any drops out.
_FIRST_SHARE = 1 / 3
# Rare, large swings make the error of fewer worlds than this too small.
_FEWEST_WORLDS = 50
# A larger budget than this tightens each rule for dropping out, so that it buys accuracy.
USUAL_PLAYOUTS = 5000
_GROWTH = 1.3
# A plan drops out this many errors behind the leader.
_HOPELESS_ERRORS = 3.0
# A plan whose loss will be quoted plays on until its error is this share of the loss.
_QUOTED_ERROR_SHARE = 0.2
# A gap that is surely under this many points is not worth settling.
_TRIFLE_POINTS = 0.05
# In four-player arena rounds, a point of margin goes with this much chance of going out first.
_CHANCE_PER_POINT = 0.04


@dataclass(frozen=True)
class Gap:
    """How much worse one plan did than another, and the standard error of that."""

    loss: float
    error: float

    @staticmethod
    def of(candidate: Candidate, other: Candidate) -> "Gap":
        return Gap(*candidate.loss_to(other))

    def is_clear(self, at_least: float = 0.0, errors: float = 2.0) -> bool:
        """Whether the loss is over `at_least`, and at least `errors` standard errors."""
        return self.loss > at_least and self.loss >= errors * self.error


@dataclass(frozen=True)
class Option:
    """A plan, and how far it fell short of the best one."""

    plan: Plan
    theme: Theme
    gap: Gap

    @property
    def loss(self) -> float:
        return self.gap.loss

    @property
    def error(self) -> float:
        return self.gap.error


def point(rules: Rules) -> float:
    """One point, in the unit of the rules in force, so that thresholds serve both units."""
    return _CHANCE_PER_POINT if rules.first_out else 1.0


def finish(thinking: Thinking[T]) -> T:
    """Thinks to the end without pausing."""
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        result: T = done.value
        return result


def play_out(trial: Trial, candidates: list[Candidate], worlds: int) -> Thinking[int]:
    """Plays `worlds` more, or as many as their moves pay for. Returns the cost in playouts."""
    playouts = worlds * len(candidates)
    moves = in_slice = 0
    for done in range(worlds):
        if moves >= playouts * PAID_MOVES and done >= LEAST_WORLDS:
            break
        trial.next_world()
        for candidate in candidates:
            made = trial.play(candidate)
            moves += made
            in_slice += made + _SETUP_MOVES
            if in_slice >= SLICE_MOVES:
                in_slice = 0
                yield
    yield
    return max(playouts, moves // PAID_MOVES)


def weigh(
    view: View, plans: Sequence[Plan], playouts: int, seed: int, quoted: Collection[int] = ()
) -> Thinking[list[Candidate]]:
    """Plays the plans out, and returns a candidate for each with its outcomes.

    The plans whose indexes are in `quoted` get an accurate loss.
    """
    candidates = [plan.candidate(view) for plan in plans]
    trial = Trial(view, seed)
    running = candidates
    worlds = max(_FEWEST_WORLDS, int(playouts * _FIRST_SHARE / len(plans)))
    care = sqrt(max(1, playouts / USUAL_PLAYOUTS))
    while len(running) > 1 and (worlds := min(worlds, playouts // len(running))):
        playouts -= min(playouts, (yield from play_out(trial, running, worlds)))
        best = leader(running)
        running = [
            candidate
            for index, candidate in enumerate(candidates)
            if candidate is best
            or (candidate in running and _plays_on(view, candidate, best, index in quoted, care))
        ]
        worlds = round(best.worlds * (_GROWTH - 1))
    return candidates


def ranked(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Sorts the candidates, the best first."""
    return sorted(candidates, key=lambda candidate: candidate.loss_to(candidates[0])[0])


def leader(candidates: Sequence[Candidate]) -> Candidate:
    """The best of those that have played every world."""
    most = max(candidate.worlds for candidate in candidates)
    return ranked([candidate for candidate in candidates if candidate.worlds == most])[0]


def _plays_on(view: View, candidate: Candidate, best: Candidate, quoted: bool, care: float) -> bool:
    """Whether a candidate needs more playouts: it may yet be best, or its quoted loss is rough."""
    loss, error = candidate.loss_to(best)
    error *= care
    if quoted and error > _QUOTED_ERROR_SHARE * loss:
        return error > _TRIFLE_POINTS * point(view.rules) / 2
    may_be_better_by = _HOPELESS_ERRORS * error - loss
    return may_be_better_by > _TRIFLE_POINTS * point(view.rules)
